add_library(crowd_test_support STATIC floor_plan.c layouts.c watch.c)
target_link_libraries(crowd_test_support PUBLIC test_support)

function(add_crowd_test name)
  throng_add_test(${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE crowd_test_support)
  # One OpenCL program serves every scene.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
  set_property(TEST ${name} APPEND PROPERTY LABELS crowds)
endfunction()

add_crowd_test(solids)
add_crowd_test(driven)
add_crowd_test(open_ground)
add_crowd_test(rings)

if(THRONG_GEOS)
  add_crowd_test(corridors)
  add_crowd_test(random_rooms ../scene/scene_testing.c)
  add_crowd_test(real_plans)
  set_tests_properties(real_plans PROPERTIES SKIP_RETURN_CODE 77)
endif()
