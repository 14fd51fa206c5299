# The real PedPy and VTK read what the program writes. `./dev test` installs them.
if(NOT THRONG_CLI OR NOT THRONG_SQLITE)
  return()
endif()

set(venv "${PROJECT_SOURCE_DIR}/build/venv")
add_test(NAME interchange
         COMMAND "${venv}/bin/python" "${CMAKE_CURRENT_SOURCE_DIR}/test_interchange.py")
set_tests_properties(interchange PROPERTIES ENVIRONMENT
  "THRONG=$<TARGET_FILE:throng_cli>;MPLCONFIGDIR=${venv}/matplotlib;PYTHONDONTWRITEBYTECODE=")
if(NOT EXISTS "${venv}/requirements.txt")
  set_tests_properties(interchange PROPERTIES DISABLED ON)
endif()
