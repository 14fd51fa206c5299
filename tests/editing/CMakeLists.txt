add_library(editing_support STATIC fair.c ../scene/scene_testing.c)
target_link_libraries(editing_support PUBLIC test_support)

foreach(name IN ITEMS clock drafts live_edits)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE editing_support)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endforeach()
