# The real PedPy and VTK read what the program writes.
if(THRONG_CLI AND THRONG_SQLITE)
  throng_add_python_test(interchange test_interchange.py)
  set_property(TEST interchange APPEND PROPERTY ENVIRONMENT "THRONG=$<TARGET_FILE:throng_cli>")
endif()
