add_library(pedestrian_test_support STATIC trial.c experiments.c)
target_link_libraries(pedestrian_test_support PUBLIC test_support)

function(add_pedestrian_test name)
  throng_add_test(${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE pedestrian_test_support)
  # One OpenCL program serves every scene.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
  set_property(TEST ${name} APPEND PROPERTY LABELS pedestrians)
endfunction()

if(THRONG_GEOS)
  add_pedestrian_test(pedestrians ../scene/scene_testing.c ../kernels/flocks.c)
  add_pedestrian_test(calibration)
  add_pedestrian_test(rimea)
  add_pedestrian_test(recorded_start)
  set_tests_properties(recorded_start PROPERTIES SKIP_RETURN_CODE 77)

  add_executable(measure_pedestrians measure.c)
  target_link_libraries(measure_pedestrians PRIVATE pedestrian_test_support)
endif()
