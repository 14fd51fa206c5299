# Numbers at their limits, heaps of agents and long runs. tests/soak has the same at full size.

add_library(extremes_support STATIC flow.c heap.c wild.c)
target_link_libraries(extremes_support PUBLIC validation_support)

foreach(name IN ITEMS containment endurance)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE extremes_support)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_GENERAL=1)
endforeach()
