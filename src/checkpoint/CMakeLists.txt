target_sources(throng PRIVATE agreement.c bytes.c container.c restore.c save.c scene_sections.c
                              state_sections.c)

pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
target_link_libraries(throng PRIVATE PkgConfig::ZLIB)
