function(add_place_test name)
  throng_add_test(${name} ${ARGN})
  # One OpenCL program serves every scene.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endfunction()

add_place_test(counting)
add_place_test(sources)
add_place_test(endings)
throng_add_test(place_keys ../scene/scene_testing.c)
