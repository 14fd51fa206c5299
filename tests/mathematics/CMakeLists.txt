# Every back end against cases that are worked out from the formulas, and against published vectors.

add_library(case_support STATIC expect.c json_lines.c kept_worlds.c vector_cases.c)
target_compile_definitions(case_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(case_support PUBLIC test_support)

foreach(name IN ITEMS behaviours contacts corrections orca orca_vectors steering_pitfalls
                      steering_program steering_vectors turnover vehicle walking wander)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE case_support)
  # These scenes use many sets of behaviours, and one OpenCL program for each would take minutes.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endforeach()

target_compile_definitions(test_steering_program PRIVATE PROGRAM="$<TARGET_FILE:throng_cli>")
add_dependencies(test_steering_program throng_cli)
