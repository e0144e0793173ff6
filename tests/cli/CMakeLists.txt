zkgpu_tests(cli_tests zkgpu_cli)
add_dependencies(cli_tests zkgpu)
target_compile_definitions(
  cli_tests PRIVATE ZKGPU_EXECUTABLE="$<TARGET_FILE:zkgpu>" ZKGPU_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                    PYTHON_WITH_NUMPY="${PYTHON_WITH_NUMPY}")
