# Somebody else's project. It takes Throng from the git URL in THRONG_URL, or else as installed.
cmake_minimum_required(VERSION 3.20)
project(Consumer LANGUAGES C CXX)

if(THRONG_URL)
  include(FetchContent)
  FetchContent_Declare(Throng GIT_REPOSITORY "${THRONG_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Throng)
else()
  find_package(Throng 0.1 REQUIRED)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Werror)

add_executable(in_c first_flock.c)
set_target_properties(in_c PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_link_libraries(in_c PRIVATE Throng::throng)

add_executable(in_cpp flock.cpp)
set_target_properties(in_cpp PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
target_link_libraries(in_cpp PRIVATE Throng::static)
