# For find_package(Throng). Throng::throng is the shared library, and Throng::static the other.
include("${CMAKE_CURRENT_LIST_DIR}/ThrongTargets.cmake")

if(NOT TARGET Throng::throng)
  add_library(Throng::throng INTERFACE IMPORTED)
  set_target_properties(Throng::throng PROPERTIES INTERFACE_LINK_LIBRARIES Throng::shared)
endif()
