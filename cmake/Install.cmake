# `cmake --install`, and a Debian package from `cpack`.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DOCDIR "${CMAKE_INSTALL_DATAROOTDIR}/doc/throng")
set(cmake_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Throng")
set(pkgconfig_folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(TARGETS throng_shared throng_static EXPORT ThrongTargets)
install(FILES include/throng.h TYPE INCLUDE)
install(EXPORT ThrongTargets NAMESPACE Throng:: DESTINATION "${cmake_folder}")
write_basic_package_version_file(ThrongConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ThrongConfig.cmake "${PROJECT_BINARY_DIR}/ThrongConfigVersion.cmake"
        DESTINATION "${cmake_folder}")

# The paths start from the file's own folder, so they hold under any prefix.
file(RELATIVE_PATH pkgconfig_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN THRONG_PRIVATE_LIBRARIES " -l" private_flags)
configure_file(cmake/throng.pc.in throng.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/throng.pc" DESTINATION "${pkgconfig_folder}")

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)

if(THRONG_CLI)
  install(TARGETS throng_cli)
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT throng.1 COMMAND throng_cli help --man > throng.1 DEPENDS throng_cli)
    add_custom_target(throng_manual ALL DEPENDS throng.1)
    install(FILES "${PROJECT_BINARY_DIR}/throng.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  endif()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME throng)
set(CPACK_PACKAGE_CONTACT "The Throng maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Steering behaviours, crowds and evacuations for 100,000 agents and more,
with the same results on every device. This holds the program, the libraries
and the header.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS opencl-icd)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
include(CPack)
