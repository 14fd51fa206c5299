# The kernels against the reference in random scenes, and the checker against planted faults.

add_library(validation_support STATIC faulty_backend.c random_scene.c random_site.c verdict.c)
target_link_libraries(validation_support PUBLIC case_support)

foreach(name IN ITEMS crowd_validation random_scenes shortcuts site_validation validation)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE validation_support)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endforeach()
