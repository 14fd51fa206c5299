add_library(steering_support STATIC course.c film.c)
target_link_libraries(steering_support PUBLIC test_support)

foreach(name builtin_scenes chase_scenes group_scenes hard_obstacles nearest_target route_scenes
             sliding)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE steering_support)
  # One OpenCL program for each dimension then serves every scene.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endforeach()
