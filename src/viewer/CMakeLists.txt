# Makes the target throng_viewer, unless a package that it needs is missing.

find_package(OpenGL QUIET COMPONENTS OpenGL EGL GLX)
find_package(X11 QUIET)
pkg_check_modules(VIEWER_LIBRARIES QUIET IMPORTED_TARGET glfw3>=3.3 libpng)
find_program(THRONG_GLAD glad DOC "The generator of the OpenGL loader, glad 2")

if(NOT (OpenGL_EGL_FOUND AND OpenGL_GLX_FOUND AND X11_FOUND AND VIEWER_LIBRARIES_FOUND
        AND THRONG_GLAD AND TARGET throng_font))
  message(WARNING "Building without the viewer, which needs GLFW, EGL, GLX, glad 2, libpng, "
                  "FreeType and DejaVu Sans: see docs/installing.md. -DTHRONG_VIEWER=OFF hides this.")
  return()
endif()

set(glad_folder "${CMAKE_CURRENT_BINARY_DIR}/glad")
add_custom_command(
  OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/include/glad/gl.h"
  COMMAND "${THRONG_GLAD}" --quiet --reproducible --api gl:core=3.3
          --extensions GL_ARB_buffer_storage --out-path "${glad_folder}" c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(throng_glad STATIC "${glad_folder}/src/gl.c")
target_include_directories(throng_glad SYSTEM PUBLIC "${glad_folder}/include")
target_compile_options(throng_glad PRIVATE -w)

add_library(throng_viewer STATIC
  compose.c
  controls.c
  inspector.c
  pace.c
  playback.c
  sample.c
  video/staging.c
  video/video.c
  viewer.c
  watch.c
  camera/camera.c
  camera/director.c
  camera/framing.c
  draw/agents.c
  draw/places.c
  draw/renderer.c
  draw/scenery.c
  draw/shapes.c
  draw/sketch.c
  draw/theme.c
  draw/trails.c
  gl/batch.c
  gl/canvas.c
  gl/check.c
  gl/headless.c
  gl/program.c
  gl/window.c
  sharing/sharing.c
  text/font.c
  text/hud.c
  text/overlay.c
  text/panel.c)
target_include_directories(throng_viewer PUBLIC ..)
target_link_libraries(throng_viewer
  PUBLIC throng throng_glad m
  PRIVATE throng_font PkgConfig::VIEWER_LIBRARIES OpenGL::EGL X11::X11)

if(THRONG_OPENCL)
  find_package(OpenCL REQUIRED)
  target_sources(throng_viewer PRIVATE sharing/interop.c)
  target_link_libraries(throng_viewer PRIVATE OpenCL::OpenCL OpenGL::GLX)
else()
  target_sources(throng_viewer PRIVATE sharing/interop_absent.c)
endif()

set(shader_folder "${PROJECT_SOURCE_DIR}/shaders")
file(GLOB shaders RELATIVE "${shader_folder}" CONFIGURE_DEPENDS "${shader_folder}/*")
throng_embed(throng_viewer viewer_shaders "${shader_folder}" ${shaders})
