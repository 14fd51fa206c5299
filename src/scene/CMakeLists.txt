option(THRONG_GEOS "Read WKT polygons through GEOS" ON)

target_sources(
  throng
  PRIVATE behaviour_table.c
          document.c
          doors.c
          file_set.c
          load.c
          origin.c
          parts.c
          population.c
          scene.c
          shapes.c
          timetable.c
          edit/carry_clock.c
          edit/carry_journeys.c
          edit/carry_over.c
          edit/claims.c
          edit/draft.c
          edit/draft_defs.c
          edit/revision.c
          geometry/box_tree.c
          geometry/crossings.c
          geometry/free_space.c
          geometry/grid_map.c
          geometry/outlines.c
          geometry/ring.c
          geometry/shape_index.c
          geometry/space.c
          input/cells.c
          input/csv.c
          input/messages.c
          input/names.c
          input/paths.c
          input/table.c
          input/text.c
          input/tree.c
          input/tree_edit.c
          input/tree_parse.c
          input/values.c
          kernel/kernel_file.c
          kernel/recursion.c
          kernel/tokens.c
          read/agent_table.c
          read/agents.c
          read/behaviours.c
          read/census.c
          read/doors.c
          read/groups.c
          read/journeys.c
          read/kernels.c
          read/layout.c
          read/named_files.c
          read/navigation.c
          read/parameters.c
          read/pedestrian.c
          read/places.c
          read/polygons.c
          read/reader.c
          read/row_owners.c
          read/scaling.c
          read/sources.c
          read/tables.c
          read/walls.c
          spawn/body_grid.c
          spawn/dice.c
          spawn/ground.c
          spawn/lattice.c
          spawn/packing_place.c
          spawn/packing_plan.c
          spawn/relax.c
          spawn/spawn.c
          spawn/spots.c)

pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
target_link_libraries(throng PRIVATE PkgConfig::YAML PkgConfig::UTF8PROC)

if(THRONG_GEOS)
  pkg_check_modules(GEOS REQUIRED IMPORTED_TARGET GLOBAL geos>=3.10)
  target_link_libraries(throng PRIVATE PkgConfig::GEOS)
  target_sources(throng PRIVATE geometry/wkt.c input/wkt_text.c)
else()
  target_sources(throng PRIVATE geometry/wkt_absent.c)
endif()

set(scene_folder "${PROJECT_SOURCE_DIR}/scenes")
file(GLOB scene_files CONFIGURE_DEPENDS RELATIVE "${scene_folder}" "${scene_folder}/*.yaml")
add_library(throng_builtin_scenes OBJECT)
throng_embed(throng_builtin_scenes builtin_scenes "${scene_folder}" ${scene_files})
target_link_libraries(throng_builtin_scenes PRIVATE throng_internal)
target_sources(throng PRIVATE $<TARGET_OBJECTS:throng_builtin_scenes>)

if(THRONG_TESTS)
  add_executable(behaviour_page tools/behaviour_page.c)
  target_link_libraries(behaviour_page PRIVATE throng throng_internal)
  add_custom_target(
    behaviour_docs
    COMMAND behaviour_page "${PROJECT_SOURCE_DIR}/docs/behaviours.md"
    COMMENT "Writing docs/behaviours.md")
endif()
