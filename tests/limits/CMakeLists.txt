throng_add_test(limits ../scene/scene_testing.c)
throng_add_test(memory_room ../scene/scene_testing.c)

if(THRONG_CLI)
  throng_add_test(too_large)
  target_link_libraries(test_too_large PRIVATE test_program)
endif()

throng_add_python_test(stated_limits test_stated_limits.py)
