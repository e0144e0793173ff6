file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(zkgpu_shared SHARED ${sources})
add_library(zkgpu::zkgpu ALIAS zkgpu_shared)
zkgpu_compile_by_folder(zkgpu_shared)
target_compile_options(zkgpu_shared PRIVATE -Wall -Wextra -Wconversion)
target_compile_definitions(zkgpu_shared PRIVATE ZKGPU_VERSION="${PROJECT_VERSION}")
target_include_directories(zkgpu_shared INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(zkgpu_shared PRIVATE zkgpu_protocols zkgpu_io)
# The interface only ever grows, so the number in the library's name stays as it is.
set_target_properties(
  zkgpu_shared
  PROPERTIES OUTPUT_NAME zkgpu
             EXPORT_NAME zkgpu
             VERSION ${PROJECT_VERSION}
             SOVERSION 0
             PUBLIC_HEADER zkgpu.h
             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
             COMPILE_WARNING_AS_ERROR ${warnings_are_errors})
# Hidden visibility alone would still export the standard library's templates.
if(NOT APPLE)
  target_link_options(zkgpu_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  # The library keeps the Vulkan drivers loaded, so it stays loaded itself.
  target_link_options(zkgpu_shared PRIVATE LINKER:-z,nodelete)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/zkgpu)
install(TARGETS zkgpu_shared EXPORT zkgpu INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT zkgpu NAMESPACE zkgpu:: FILE zkgpu-config.cmake DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(zkgpu-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zkgpu-config-version.cmake DESTINATION ${package_folder})

# The paths in zkgpu.pc start from its own place, so an installed tree can be moved.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(zkgpu.pc.in zkgpu.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zkgpu.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# With this folder on its path, pkg-config finds the library where it was built.
file(CONFIGURE OUTPUT zkgpu-uninstalled.pc CONTENT "Name: zkgpu
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Cflags: -I${CMAKE_CURRENT_SOURCE_DIR}
Libs: -L${PROJECT_BINARY_DIR} -lzkgpu
")

# Debian's Python looks here under /usr, whatever its version.
set(ZKGPU_INSTALL_PYTHONDIR lib/python3/dist-packages CACHE STRING "Where the Python package goes, under the prefix")
install(DIRECTORY python/zkgpu DESTINATION ${ZKGPU_INSTALL_PYTHONDIR} FILES_MATCHING PATTERN *.py PATTERN py.typed
        PATTERN __pycache__ EXCLUDE)

add_subdirectory(rapidsnark)
