# Each example links the library as any host would, and runs as a test.

# throng_add_example(NAME SOURCE [ARGUMENT...])
function(throng_add_example name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE Throng::throng m)
  add_test(NAME example_${name} COMMAND ${name} ${ARGN})
endfunction()

throng_add_example(first_flock first_flock.c)
throng_add_example(game_loop game_loop.c)

# Python cannot load a library that needs the sanitizers' runtime.
if(NOT THRONG_SANITIZE)
  throng_add_python_test(example_from_python from_python.py $<TARGET_FILE:throng_shared>)
endif()

# tests/user_kernels runs this one, and checks its table.
add_executable(vicsek vicsek/vicsek.c)
target_link_libraries(vicsek PRIVATE Throng::throng m)
