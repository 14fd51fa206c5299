# The sanitizers add symbols of their own.
if(NOT THRONG_SANITIZE)
  add_test(NAME exports
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh" "${PROJECT_SOURCE_DIR}/include/throng.h"
                   $<TARGET_FILE:throng_shared> $<TARGET_FILE:throng_static> $<TARGET_FILE:throng>)
endif()
