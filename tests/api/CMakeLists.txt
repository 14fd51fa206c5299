find_package(Threads REQUIRED)

foreach(name IN ITEMS agents arguments hooks memory random_edits)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE validation_support Threads::Threads)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endforeach()

target_link_libraries(test_memory PRIVATE counted_malloc)

if(THRONG_OPENCL)
  find_package(OpenCL REQUIRED)
  target_link_libraries(test_agents PRIVATE OpenCL::OpenCL)
endif()
