# The files that the program writes. Like the program, it uses only the public API.
add_library(throng_output STATIC
  csv.c
  decimal.c
  frame.c
  kernel_columns.c
  outline.c
  partial.c
  heat_map/density.c
  trajectory/frame_folder.c
  trajectory/leavers.c
  trajectory/paraview.c
  trajectory/pedpy.c
  trajectory/trajectory.c
  trajectory/vtp.c)
target_include_directories(throng_output PUBLIC ..)
target_link_libraries(throng_output PUBLIC throng m)

if(THRONG_SQLITE)
  pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
  target_sources(throng_output PRIVATE trajectory/jupedsim.c trajectory/walkable.c)
  target_link_libraries(throng_output PRIVATE PkgConfig::SQLITE PkgConfig::GEOS)
else()
  target_sources(throng_output PRIVATE trajectory/jupedsim_absent.c)
endif()

if(TARGET throng_font)
  pkg_check_modules(CAIRO QUIET IMPORTED_TARGET cairo-png cairo-ft)
endif()
if(CAIRO_FOUND)
  target_sources(throng_output PRIVATE heat_map/drawing.c heat_map/heat_map.c
                                       heat_map/typeface.c)
  target_link_libraries(throng_output PRIVATE throng_font PkgConfig::CAIRO)
else()
  message(STATUS "Building without --heat-map, which needs cairo, FreeType and DejaVu Sans")
  target_sources(throng_output PRIVATE heat_map/heat_map_absent.c)
endif()
