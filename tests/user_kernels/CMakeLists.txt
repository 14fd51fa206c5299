add_library(kernel_scenes STATIC kernel_scenes.c)
target_link_libraries(kernel_scenes PUBLIC validation_support)

function(throng_add_kernel_test name)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE kernel_scenes ${ARGN})
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endfunction()

throng_add_kernel_test(kernel_files)

if(THRONG_OPENCL)
  find_package(OpenCL REQUIRED)
  throng_add_kernel_test(kernel_maths)
  throng_add_kernel_test(kernel_validation)
  throng_add_kernel_test(kernel_worlds OpenCL::OpenCL)
  target_link_options(test_kernel_worlds PRIVATE LINKER:--wrap=clBuildProgram)
endif()

if(TARGET test_program)
  throng_add_kernel_test(kernel_commands test_program)
  target_compile_definitions(test_kernel_commands PRIVATE EXAMPLE_PATH="$<TARGET_FILE:vicsek>")
  add_dependencies(test_kernel_commands vicsek)
endif()
