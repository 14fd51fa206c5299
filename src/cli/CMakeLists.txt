pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
find_package(Threads REQUIRED)

add_executable(throng_cli
  calls.c
  destinations.c
  devices.c
  interrupt.c
  json.c
  main.c
  progress.c
  report.c
  scenes.c
  setup.c
  bench/bench.c
  bench/contest.c
  bench/contest_entry.c
  bench/plot.c
  bench/scoreboard.c
  run/checkpointing.c
  run/recording.c
  run/results.c
  run/results_json.c
  run/results_text.c
  run/run.c
  run/summary.c
  usage/help.c
  usage/manual_page.c
  usage/options.c
  usage/suggestion.c
  validate/checks.c
  validate/validate.c
  view/view.c)
set_target_properties(throng_cli PROPERTIES OUTPUT_NAME throng
                                            RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(throng_cli PRIVATE ..)
target_link_libraries(throng_cli PRIVATE throng throng_baseline throng_output PkgConfig::CJSON
                                         Threads::Threads m)

if(TARGET throng_viewer)
  target_sources(throng_cli PRIVATE view/view_run.c)
  target_link_libraries(throng_cli PRIVATE throng_viewer)
else()
  target_sources(throng_cli PRIVATE view/view_absent.c)
endif()
