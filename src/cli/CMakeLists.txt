pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

add_executable(throng_cli
  bench.c
  checkpointing.c
  checks.c
  contest.c
  contest_entry.c
  devices.c
  help.c
  interrupt.c
  json.c
  main.c
  manual_page.c
  options.c
  plot.c
  progress.c
  recording.c
  report.c
  results.c
  run.c
  scenes.c
  scoreboard.c
  setup.c
  suggestion.c
  summary.c
  validate.c
  view.c)
set_target_properties(throng_cli PROPERTIES OUTPUT_NAME throng
                                            RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(throng_cli PRIVATE ..)
target_link_libraries(throng_cli PRIVATE throng throng_baseline throng_output PkgConfig::CJSON m)

if(TARGET throng_viewer)
  target_sources(throng_cli PRIVATE view_run.c)
  target_link_libraries(throng_cli PRIVATE throng_viewer)
else()
  target_sources(throng_cli PRIVATE view_absent.c)
endif()
