throng_add_test(exact_sums)
throng_add_test(flocks flocks.c)
throng_add_test(grid flocks.c)
throng_add_test(launches)
throng_add_test(same_bits flocks.c)
throng_add_test(world flocks.c)
# One OpenCL program serves all their scenes. The others here test programs that are specialised.
set_property(TEST flocks same_bits world APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)

if(NOT THRONG_OPENCL)
  return()
endif()

find_package(OpenCL REQUIRED)
throng_add_test(opencl_shapes flocks.c)
throng_add_test(opencl flocks.c)
target_link_libraries(test_opencl PRIVATE OpenCL::OpenCL)

# Oclgrind preloads its library, and a sanitiser insists on coming first.
find_program(OCLGRIND oclgrind)
if(OCLGRIND AND NOT THRONG_SANITIZE)
  add_executable(test_every_kernel test_every_kernel.c flocks.c whole_writes.c)
  target_compile_definitions(test_every_kernel PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_every_kernel PRIVATE test_support OpenCL::OpenCL)
  target_link_options(test_every_kernel PRIVATE
    LINKER:--wrap=clEnqueueWriteBuffer,--wrap=clEnqueueFillBuffer,--wrap=clEnqueueCopyBuffer)
  add_test(NAME oclgrind
           COMMAND "${CMAKE_COMMAND}" "-DOCLGRIND=${OCLGRIND}"
                   "-DPROGRAM=$<TARGET_FILE:test_every_kernel>"
                   "-DLOG=${CMAKE_CURRENT_BINARY_DIR}/oclgrind.log"
                   -P "${CMAKE_CURRENT_SOURCE_DIR}/under_oclgrind.cmake")
  set_tests_properties(oclgrind PROPERTIES LABELS "long;slow" COST 100)
endif()
