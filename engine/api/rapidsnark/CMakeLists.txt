# This is installed in a folder of its own, so that it never replaces rapidsnark's library unasked.
add_library(zkgpu_rapidsnark SHARED calls.cpp resident_keys.cpp)
zkgpu_compile_by_folder(zkgpu_rapidsnark)
target_compile_options(zkgpu_rapidsnark PRIVATE -Wall -Wextra -Wconversion)
target_include_directories(zkgpu_rapidsnark INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(zkgpu_rapidsnark PRIVATE zkgpu::zkgpu)
target_link_options(zkgpu_rapidsnark PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                             LINKER:-z,nodelete)
set_target_properties(
  zkgpu_rapidsnark
  PROPERTIES OUTPUT_NAME rapidsnark
             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
             INSTALL_RPATH "$ORIGIN/.."
             COMPILE_WARNING_AS_ERROR ${warnings_are_errors})
install(TARGETS zkgpu_rapidsnark DESTINATION ${CMAKE_INSTALL_LIBDIR}/zkgpu)
install(FILES prover.h verifier.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/zkgpu)
