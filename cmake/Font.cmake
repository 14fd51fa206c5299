# Makes the target throng_font, which holds the font of the viewer and the heat map and brings
# FreeType with it, unless one of the two is missing.

pkg_check_modules(FREETYPE QUIET IMPORTED_TARGET freetype2)
find_file(THRONG_FONT DejaVuSans.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF
          DOC "The TrueType font to build into the program")
if(NOT (FREETYPE_FOUND AND THRONG_FONT))
  return()
endif()

add_library(throng_font STATIC)
target_include_directories(throng_font PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(throng_font PUBLIC PkgConfig::FREETYPE)
cmake_path(GET THRONG_FONT PARENT_PATH font_folder)
cmake_path(GET THRONG_FONT FILENAME font_name)
throng_embed(throng_font builtin_fonts "${font_folder}" "${font_name}")
