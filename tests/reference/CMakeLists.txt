add_library(reference_test_support STATIC
  expect.c faulty_backend.c json_lines.c kept_worlds.c vector_cases.c verdict.c)
target_compile_definitions(reference_test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(reference_test_support PUBLIC test_support)

throng_add_test(steering_vectors)
throng_add_test(steering_program)
throng_add_test(corrections)
throng_add_test(behaviours)
throng_add_test(wander)
throng_add_test(vehicle)
throng_add_test(steering_field_cases)
throng_add_test(orca_vectors)
throng_add_test(orca)
throng_add_test(contacts)
throng_add_test(walking)
throng_add_test(turnover)
throng_add_test(validation)
throng_add_test(crowd_validation)
throng_add_test(shortcuts)
throng_add_test(site_validation random_site.c)
throng_add_test(random_scenes random_scene.c)

foreach(name steering_vectors steering_program corrections behaviours wander vehicle
             steering_field_cases orca_vectors orca contacts validation crowd_validation shortcuts
             walking turnover site_validation random_scenes)
  target_link_libraries(test_${name} PRIVATE reference_test_support)
  # These scenes use many sets of behaviours, and one OpenCL program for each would take minutes.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endforeach()

target_compile_definitions(test_steering_program PRIVATE PROGRAM="$<TARGET_FILE:throng_cli>")
add_dependencies(test_steering_program throng_cli)
