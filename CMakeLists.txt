cmake_minimum_required(VERSION 3.20)
project(Throng VERSION 0.1.0 LANGUAGES C DESCRIPTION "A crowd and flock simulator")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(top_level ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
else()
  set(top_level OFF)
endif()

option(THRONG_OPENCL "Build the opencl back end" ON)
option(THRONG_AVX512 "Build the cpu back end for AVX-512 too" ON)
option(THRONG_CLI "Build the throng program" ${top_level})
option(THRONG_VIEWER "Build the viewer into the program" ON)
option(THRONG_TESTS "Build the tests" ${top_level})
option(THRONG_INSTALL "Add the rules to install and to package" ${top_level})
option(THRONG_WERROR "Treat compiler warnings as errors" OFF)
option(THRONG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(THRONG_FUZZ "Build the fuzzer, which needs clang and THRONG_SANITIZE" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF) # sealing the library needs machine code

if(NOT top_level)
  # A host's own flags must change no result, and one that names no build type still wants speed.
  add_compile_options(-fno-fast-math $<$<CONFIG:>:-O2>)
endif()
# A fused multiply-add rounds once where the kernels' text rounds twice, which changes the bits.
add_compile_options(-ffp-contract=off -fno-math-errno)
# GCC 12's block vectoriser turns (double)(float)x into x, which changes them too.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla)
add_compile_definitions(_XOPEN_SOURCE=700 CL_TARGET_OPENCL_VERSION=120)
if(THRONG_WERROR)
  add_compile_options(-Werror)
endif()
if(THRONG_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

find_package(PkgConfig REQUIRED)
include(GNUInstallDirs)
include(cmake/Embed.cmake)

add_subdirectory(src)
include(cmake/Libraries.cmake)

# A JuPedSim file holds the walkable area, which GEOS works out.
include(CMakeDependentOption)
cmake_dependent_option(THRONG_SQLITE "Write JuPedSim's SQLite trajectories" ON THRONG_GEOS OFF)

if(THRONG_CLI)
  include(cmake/Font.cmake)
  if(THRONG_VIEWER)
    add_subdirectory(src/viewer)
  endif()
  add_subdirectory(bench)
  add_subdirectory(src/output)
  add_subdirectory(src/cli)
  add_custom_target(throng_products)
  add_dependencies(throng_products throng_cli throng_shared throng_static)
endif()

if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

if(THRONG_INSTALL)
  include(cmake/Install.cmake)
endif()
