# The libraries that others link: Throng::shared, Throng::static, and Throng::throng for whichever
# of them BUILD_SHARED_LIBS chooses. Both come from one object in which only throng_* is global, so
# the library's own names cannot clash with a host's.

set(sealed "${PROJECT_BINARY_DIR}/throng.o")
add_custom_command(
  OUTPUT "${sealed}"
  COMMAND "${CMAKE_LINKER}" -r --whole-archive $<TARGET_FILE:throng> -o "${sealed}.whole"
  COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${sealed}.whole" "${sealed}"
  DEPENDS throng
  BYPRODUCTS "${sealed}.whole"
  COMMENT "Sealing the library"
  VERBATIM)
add_custom_target(throng_sealed DEPENDS "${sealed}")

# What the library needs: by name for an installed copy, and as found for this build.
set(THRONG_PRIVATE_LIBRARIES yaml utf8proc z m pthread)
set(found_libraries PkgConfig::YAML PkgConfig::UTF8PROC PkgConfig::ZLIB m pthread)
if(THRONG_GEOS)
  list(APPEND THRONG_PRIVATE_LIBRARIES geos_c)
  list(APPEND found_libraries PkgConfig::GEOS)
endif()
if(THRONG_OPENCL)
  list(APPEND THRONG_PRIVATE_LIBRARIES OpenCL)
  list(APPEND found_libraries ${OpenCL_LIBRARY})
endif()

foreach(kind IN ITEMS shared static)
  string(TOUPPER ${kind} type)
  add_library(throng_${kind} ${type} "${sealed}")
  add_library(Throng::${kind} ALIAS throng_${kind})
  add_dependencies(throng_${kind} throng_sealed)
  set_target_properties(throng_${kind} PROPERTIES OUTPUT_NAME throng EXPORT_NAME ${kind}
                                                  LINKER_LANGUAGE C)
  target_include_directories(throng_${kind} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()

# The soname changes only if a program built against an older header would break.
set_target_properties(throng_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_libraries(throng_shared PRIVATE ${found_libraries})
target_link_libraries(throng_static INTERFACE "$<BUILD_INTERFACE:${found_libraries}>"
                                              "$<INSTALL_INTERFACE:${THRONG_PRIVATE_LIBRARIES}>")

if(BUILD_SHARED_LIBS)
  add_library(Throng::throng ALIAS throng_shared)
else()
  add_library(Throng::throng ALIAS throng_static)
endif()
