find_package(OpenMP REQUIRED COMPONENTS C)

add_library(throng_baseline STATIC baseline.c)
target_include_directories(throng_baseline PUBLIC . "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(throng_baseline PRIVATE OpenMP::OpenMP_C m)

# The baseline is stated as `cc -O3 -march=native -fopenmp`, so the project's own floating-point
# flags give way to the compiler's defaults.
set(contraction "$<IF:$<C_COMPILER_ID:GNU>,fast,on>")
set(stated_flags -O3 -ffp-contract=${contraction} -fmath-errno)

# add_baseline_step(NAME [FLAG...]) builds baseline_step_NAME.
function(add_baseline_step name)
  set(target baseline_step_${name})
  add_library(${target} OBJECT baseline_step.c)
  target_compile_definitions(${target} PRIVATE BASELINE_STEP=${target})
  target_compile_options(${target} PRIVATE ${stated_flags} ${ARGN})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${target} PRIVATE OpenMP::OpenMP_C)
  target_sources(throng_baseline PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

add_baseline_step(portable)

include(CheckCCompilerFlag)
check_c_compiler_flag(-march=x86-64-v4 THRONG_HAVE_X86_LEVELS)
if(THRONG_HAVE_X86_LEVELS)
  add_baseline_step(v3 -march=x86-64-v3)
  add_baseline_step(v4 -march=x86-64-v4)
  target_compile_definitions(throng_baseline PRIVATE BASELINE_X86_LEVELS)
endif()
