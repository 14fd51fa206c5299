# throng_add_soak_test(NAME [SOURCE...]) is throng_add_test for a run that takes minutes. Every
# build compiles it, but ctest runs it only with `-C soak`, as `./dev soak runs` does.
function(throng_add_soak_test name)
  throng_add_test_program(${name} ${ARGN})
  add_test(NAME ${name} CONFIGURATIONS soak COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS soak RUN_SERIAL ON TIMEOUT 7200)
endfunction()

# Growth, the largest scenes, and the time that refusals take. It needs 4 GiB.
if(THRONG_CLI AND THRONG_GEOS)
  add_test(NAME loading CONFIGURATIONS soak
           COMMAND "${PROJECT_SOURCE_DIR}/bench/loading" --program $<TARGET_FILE:throng_cli>)
  set_tests_properties(loading PROPERTIES LABELS soak RUN_SERIAL ON TIMEOUT 7200)
endif()
foreach(name IN ITEMS absurd_scenes large_heaps long_flow)
  throng_add_soak_test(${name})
  target_link_libraries(test_${name} PRIVATE extremes_support)
  set_property(TEST ${name} PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endforeach()
