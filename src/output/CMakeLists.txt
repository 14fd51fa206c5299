# The files that the program writes. Like the program, it uses only the public API.
add_library(throng_output STATIC csv.c decimal.c file.c frame.c trajectory.c)
target_include_directories(throng_output PUBLIC ..)
target_link_libraries(throng_output PUBLIC throng m)
