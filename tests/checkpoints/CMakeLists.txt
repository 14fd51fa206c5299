foreach(name IN ITEMS checkpoints damaged_checkpoints)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE editing_support PkgConfig::ZLIB)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endforeach()

# Only for a new version of the format: the file is there to show that old ones still open.
add_executable(keep_checkpoint keep_checkpoint.c)
target_link_libraries(keep_checkpoint PRIVATE editing_support)
add_custom_target(kept_checkpoint
                  COMMAND keep_checkpoint "${CMAKE_CURRENT_SOURCE_DIR}/version1.checkpoint")
