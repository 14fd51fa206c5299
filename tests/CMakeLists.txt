pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

# There are over a hundred programs to link, and gold takes a third of the usual linker's time.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=gold THRONG_HAVE_GOLD)
if(THRONG_HAVE_GOLD)
  add_link_options(-fuse-ld=gold)
endif()
add_compile_options($<$<CONFIG:Release>:-O1>) # the time goes in the library

# These take many steps through code that quicker tests reach too. They start first, and only the
# release build runs them.
set(long_tests builtin_scenes calibration chase_scenes corridors crowd_validation driven flocks
               hard_obstacles nearest_target open_ground random_rooms random_scenes real_plans
               real_routes rimea rings same_bits solids steering_program window)

# These are longer still, mostly for compiling OpenCL programs of their own. `./dev test` leaves
# them to `./dev slow`.
set(slow_tests grid kernel_commands opencl_shapes)

function(throng_add_test_program name)
  add_executable(test_${name} test_${name}.c ${ARGN})
  target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(test_${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE test_support)
endfunction()

# throng_add_test(NAME [SOURCE...]) builds test_NAME.c of the calling folder as the test NAME.
function(throng_add_test name)
  throng_add_test_program(${name} ${ARGN})
  add_test(NAME ${name} COMMAND test_${name})
  # Tests run side by side, where threads that spin while they wait starve each other.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
  if(name IN_LIST long_tests)
    set_tests_properties(${name} PROPERTIES LABELS long COST 10)
  elseif(name IN_LIST slow_tests)
    set_tests_properties(${name} PROPERTIES LABELS "long;slow" COST 50)
  endif()
endfunction()

# throng_add_python_test(NAME SCRIPT [ARGUMENT...]) runs a script of the calling folder in the
# environment that `./dev test` makes. Without that, the test is disabled.
function(throng_add_python_test name script)
  set(venv "${PROJECT_SOURCE_DIR}/build/venv")
  add_test(NAME ${name} COMMAND "${venv}/bin/python" "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  # The packages are installed uncompiled, and are slow to import until their bytecode is kept.
  set_property(TEST ${name} PROPERTY ENVIRONMENT PYTHONDONTWRITEBYTECODE=
               "MPLCONFIGDIR=${venv}/matplotlib")
  if(NOT EXISTS "${venv}/requirements.txt")
    set_tests_properties(${name} PROPERTIES DISABLED ON)
  endif()
endfunction()

add_subdirectory(support)
add_subdirectory(scene)
add_subdirectory(mathematics)
add_subdirectory(validation)
add_subdirectory(kernels)
add_subdirectory(api)
add_subdirectory(package)
add_subdirectory(extremes)
add_subdirectory(crowds)
add_subdirectory(pedestrians)
add_subdirectory(places)
add_subdirectory(routing)
add_subdirectory(steering)
add_subdirectory(editing)
add_subdirectory(checkpoints)
add_subdirectory(cli)
add_subdirectory(limits)
add_subdirectory(user_kernels)
add_subdirectory(interchange)
add_subdirectory(viewer)
add_subdirectory(failures)
add_subdirectory(docs)
add_subdirectory(fuzz)
add_subdirectory(soak)
