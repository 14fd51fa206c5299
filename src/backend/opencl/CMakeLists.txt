if(NOT THRONG_OPENCL)
  target_sources(throng PRIVATE absent.c)
  return()
endif()

find_package(OpenCL REQUIRED)
target_sources(throng PRIVATE discovery.c opencl.c program.c queue.c status.c user_program.c
                              user_source.c)
target_link_libraries(throng PRIVATE OpenCL::OpenCL)

set(folder "${PROJECT_SOURCE_DIR}/kernels")
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.cl" "${folder}/*.h")
throng_embed(throng kernel_sources "${folder}" ${files})
