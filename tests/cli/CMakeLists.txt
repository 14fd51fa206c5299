if(NOT THRONG_CLI)
  return()
endif()

# The program again, with faults.c between it and the library, and mishaps.c between it and libc.
find_package(Threads REQUIRED)
add_executable(faulty_throng faults.c mishaps.c $<TARGET_OBJECTS:throng_cli>)
target_link_libraries(faulty_throng PRIVATE $<TARGET_PROPERTY:throng_cli,LINK_LIBRARIES>)
target_link_options(faulty_throng PRIVATE
                    LINKER:--wrap=throng_world_step,--wrap=throng_world_get_info)
foreach(call IN ITEMS throng_scene_load throng_world_create malloc calloc realloc strdup open fdopen
                      fflush fclose fsync posix_fallocate rename mkdir)
  target_link_options(faulty_throng PRIVATE LINKER:--wrap=${call})
endforeach()
add_dependencies(faulty_throng throng_cli)

# For tests that run the program itself.
add_library(test_program STATIC program.c)
target_compile_definitions(test_program PRIVATE
  PROGRAM_PATH="$<TARGET_FILE_DIR:throng_cli>:$<TARGET_FILE_DIR:faulty_throng>")
target_link_libraries(test_program PUBLIC test_support)
add_dependencies(test_program throng_cli faulty_throng)

foreach(name IN ITEMS bench checkpoint_command evacuation files heat_map run trajectories usage validate_command)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE test_program)
endforeach()

target_link_libraries(test_heat_map PRIVATE throng_output)
target_compile_definitions(test_trajectories PRIVATE HAS_SQLITE=$<BOOL:${THRONG_SQLITE}>)

foreach(name IN ITEMS baseline decimal)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE throng_baseline throng_output)
endforeach()

set(programs "THRONG=$<TARGET_FILE:throng_cli>" "FAULTY_THRONG=$<TARGET_FILE:faulty_throng>"
             "HAS_SQLITE=$<BOOL:${THRONG_SQLITE}>" "HAS_CAIRO=$<BOOL:${CAIRO_FOUND}>")
foreach(name IN ITEMS mishaps text_stays_text)
  throng_add_python_test(${name} test_${name}.py)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ${programs})
endforeach()

add_test(NAME every_mishap CONFIGURATIONS soak
         COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/test_mishaps.py")
set_tests_properties(every_mishap PROPERTIES LABELS soak ENVIRONMENT "${programs};EVERY_MISHAP=1")
