# The library with its insides open, for the tests. cmake/Libraries.cmake seals it for others.
add_library(throng STATIC)
set_target_properties(throng PROPERTIES OUTPUT_NAME throng_parts)
target_include_directories(throng PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(throng PRIVATE m)

# The library's own headers, for its parts and its tests.
add_library(throng_internal INTERFACE)
target_include_directories(throng_internal INTERFACE . "${PROJECT_SOURCE_DIR}/include"
                                                     "${PROJECT_SOURCE_DIR}/kernels")
target_link_libraries(throng PRIVATE throng_internal)

add_subdirectory(support)
add_subdirectory(scene)
add_subdirectory(routing)
add_subdirectory(backend)
add_subdirectory(validate)
add_subdirectory(world)
add_subdirectory(checkpoint)
