find_package(Threads REQUIRED)
target_sources(throng PRIVATE cpu.c pool.c processor.c)
target_link_libraries(throng PRIVATE Threads::Threads)
set_source_files_properties(processor.c TARGET_DIRECTORY throng
                            PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

# The kernels, in 2D and 3D, for one instruction set. Only these objects get its flags, so the rest
# of the library runs on any processor.
function(throng_add_kernels name lanes)
  foreach(dims 2 3)
    set(objects kernels_${name}_${dims}d)
    add_library(${objects} OBJECT kernels.c)
    target_link_libraries(${objects} PRIVATE throng_internal)
    target_compile_definitions(${objects} PRIVATE DIMS=${dims} LANES=${lanes} KERNEL_SET=${objects})
    if(THRONG_SANITIZE) # which would take minutes over the kernels as one function each
      target_compile_definitions(${objects} PRIVATE NO_INLINING)
      target_compile_options(${objects} PRIVATE
                             $<$<C_COMPILER_ID:Clang>:-fsanitize-address-outline-instrumentation>)
    endif()
    target_compile_options(${objects} PRIVATE -Wdouble-promotion ${ARGN})
    target_sources(throng PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()

throng_add_kernels(portable 4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  throng_add_kernels(avx2 8 -mavx2 -mfma -mbmi2)
  if(THRONG_AVX512)
    throng_add_kernels(avx512 16 -mavx512f -mavx512dq -mavx512vl -mavx512bw -mfma -mbmi2)
    target_compile_definitions(throng PRIVATE THRONG_AVX512)
  endif()
endif()
