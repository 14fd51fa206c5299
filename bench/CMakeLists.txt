add_subdirectory(baseline)

add_executable(edit_bench edit_bench.c)
target_link_libraries(edit_bench PRIVATE throng m)

if(TARGET throng_viewer)
  add_executable(draw_bench draw_bench.c)
  target_link_libraries(draw_bench PRIVATE throng_viewer)
endif()
