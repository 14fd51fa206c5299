set(scene_tests scene_reading scene_errors scene_options scene_tables scene_forms scene_values scene_spawning)
if(THRONG_GEOS)
  list(APPEND scene_tests scene_walls)
endif()
foreach(name IN LISTS scene_tests)
  throng_add_test(${name} scene_testing.c)
endforeach()

# If this fails, build the target behaviour_docs.
add_test(NAME behaviour_page_is_current
         COMMAND sh -c "\"$0\" /dev/stdout | diff \"$1\" -" $<TARGET_FILE:behaviour_page>
                 "${PROJECT_SOURCE_DIR}/docs/behaviours.md")
