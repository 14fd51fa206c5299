add_library(fuzz_support STATIC readers.c samples.c trial.c)
target_link_libraries(fuzz_support PUBLIC test_support)
target_compile_definitions(fuzz_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

throng_add_test(fuzz_replay)
target_link_libraries(test_fuzz_replay PRIVATE fuzz_support)

# Every build compiles these, but only one with THRONG_FUZZ has libFuzzer to link them to.
add_library(fuzzer_parts OBJECT fuzzer.c mutate.c)
target_link_libraries(fuzzer_parts PUBLIC fuzz_support)

if(THRONG_FUZZ)
  # The cpu kernels are objects of their own, so they keep the sanitizers and get no counters.
  target_compile_options(throng PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_parts)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
