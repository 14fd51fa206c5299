find_package(Threads REQUIRED)

add_library(injection STATIC injection.c)
target_link_libraries(injection PUBLIC test_support)

throng_add_test(threads)
target_link_libraries(test_threads PRIVATE injection Threads::Threads)
target_link_options(test_threads PRIVATE
                    LINKER:--wrap=pthread_create,--wrap=pthread_join,--wrap=usable_cores)

throng_add_test(each_failure errands.c)
target_link_libraries(test_each_failure PRIVATE injection)
target_link_libraries(test_each_failure PRIVATE counted_malloc)
add_test(NAME every_failure CONFIGURATIONS soak COMMAND test_each_failure --every-call)
set_tests_properties(every_failure PROPERTIES LABELS soak)

if(TARGET throng_viewer)
  throng_add_test(failing_viewer)
  target_link_libraries(test_failing_viewer PRIVATE injection throng_viewer)
  target_link_options(test_failing_viewer PRIVATE
                      LINKER:--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
endif()

# A sanitiser has a malloc of its own.
include(CheckFunctionExists)
check_function_exists(__libc_malloc THRONG_HAVE_GLIBC_MALLOC)
if(TARGET test_program AND THRONG_HAVE_GLIBC_MALLOC AND NOT THRONG_SANITIZE)
  add_library(starving_malloc MODULE starving_malloc.c)
  set_target_properties(starving_malloc PROPERTIES C_VISIBILITY_PRESET default)
  throng_add_test(starved_command)
  target_link_libraries(test_starved_command PRIVATE test_program)
  target_compile_definitions(test_starved_command PRIVATE
                             STARVING_MALLOC="$<TARGET_FILE:starving_malloc>")
  add_dependencies(test_starved_command starving_malloc)
  if(THRONG_SQLITE)
    add_test(NAME starved_geos CONFIGURATIONS soak COMMAND test_starved_command --with-geos)
    set_tests_properties(starved_geos PROPERTIES LABELS soak)
  endif()
endif()

if(NOT THRONG_OPENCL)
  return()
endif()

# Objects, so that their functions come before the OpenCL loader's.
find_package(OpenCL REQUIRED)
add_library(fake_driver OBJECT fake_commands.c fake_objects.c fake_platform.c)
target_link_libraries(fake_driver PUBLIC injection OpenCL::OpenCL)
target_link_libraries(test_each_failure PRIVATE fake_driver)
if(TARGET throng_viewer)
  target_link_libraries(test_failing_viewer PRIVATE fake_driver)
endif()

throng_add_test(drivers)
target_link_libraries(test_drivers PRIVATE fake_driver)
set_property(TEST drivers APPEND PROPERTY ENVIRONMENT THRONG_OPENCL_LANES=4)

if(TARGET test_program)
  add_executable(throng_on_fake_driver $<TARGET_OBJECTS:throng_cli>)
  target_link_libraries(throng_on_fake_driver
                        PRIVATE fake_driver $<TARGET_PROPERTY:throng_cli,LINK_LIBRARIES>)
  add_dependencies(throng_on_fake_driver throng_cli)

  throng_add_test(failing_command)
  target_link_libraries(test_failing_command PRIVATE test_program)
  target_compile_definitions(test_failing_command PRIVATE
    FAKE_PROGRAM="THRONG_OPENCL_LANES=4 '$<TARGET_FILE:throng_on_fake_driver>'")
  add_dependencies(test_failing_command throng_on_fake_driver)
endif()
