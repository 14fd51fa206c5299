if(NOT TARGET throng_viewer)
  return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL GLX)
pkg_check_modules(VIEWER_TEST_LIBRARIES REQUIRED IMPORTED_TARGET libpng x11 xtst)

add_library(test_picture STATIC picture.c screen.c)
target_link_libraries(test_picture PUBLIC test_program PkgConfig::VIEWER_TEST_LIBRARIES)

set(layer_path "")
if(THRONG_OPENCL)
  find_package(OpenCL REQUIRED)
  add_library(sharing_layer MODULE sharing_layer.c)
  target_include_directories(sharing_layer PRIVATE .. ${OpenCL_INCLUDE_DIRS})
  target_link_libraries(sharing_layer PRIVATE OpenGL::OpenGL OpenGL::EGL OpenGL::GLX)
  add_dependencies(test_picture sharing_layer)
  set(layer_path "$<TARGET_FILE:sharing_layer>")
endif()
target_compile_definitions(test_picture PUBLIC SHARING_LAYER_PATH="${layer_path}")

foreach(name IN ITEMS pictures places_drawn sharing view_command window)
  throng_add_test(${name})
  target_link_libraries(test_${name} PRIVATE test_picture)
endforeach()

throng_add_test(camera_and_pace)
target_link_libraries(test_camera_and_pace PRIVATE throng_viewer)
