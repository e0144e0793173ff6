zkgpu_tests(docs_tests zkgpu_cli)
add_dependencies(docs_tests zkgpu zkgpu_shared zkgpu_rapidsnark write_completions)
target_compile_definitions(
  docs_tests
  PRIVATE ZKGPU_EXECUTABLE="$<TARGET_FILE:zkgpu>"
          ZKGPU_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
          WRITE_COMPLETIONS="$<TARGET_FILE:write_completions>"
          CMAKE="${CMAKE_COMMAND}"
          BUILD_FOLDER="${PROJECT_BINARY_DIR}"
          LIBRARY_FOLDER="${CMAKE_INSTALL_LIBDIR}"
          PYTHON_WITH_NUMPY="${PYTHON_WITH_NUMPY}")
