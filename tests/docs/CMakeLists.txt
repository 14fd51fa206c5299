# The manual describes the whole product, and its C examples link no sanitizer.
if(THRONG_CLI AND THRONG_SQLITE AND TARGET throng_viewer AND NOT THRONG_SANITIZE)
  throng_add_python_test(docs_coverage test_coverage.py)
  set_property(TEST docs_coverage APPEND PROPERTY ENVIRONMENT "THRONG=$<TARGET_FILE:throng_cli>")

  # ./dev docs runs the rest.
  throng_add_python_test(docs_examples test_examples.py --quick $<TARGET_FILE:throng_cli>)
endif()
