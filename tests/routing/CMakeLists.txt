add_library(route_test_support STATIC journey.c)
target_link_libraries(route_test_support PUBLIC test_support)

function(add_route_test name)
  throng_add_test(${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE route_test_support)
  # One OpenCL program serves every scene.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endfunction()

if(THRONG_GEOS)
  add_route_test(shortest_routes)
  add_route_test(navigation ../scene/scene_testing.c)
  add_route_test(doors ../scene/scene_testing.c)
  add_route_test(real_routes)
  set_tests_properties(real_routes PROPERTIES SKIP_RETURN_CODE 77)
endif()
