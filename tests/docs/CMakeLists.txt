zkgpu_tests(docs_tests zkgpu_cli)
add_dependencies(docs_tests zkgpu)
target_compile_definitions(docs_tests PRIVATE ZKGPU_EXECUTABLE="$<TARGET_FILE:zkgpu>"
                                              ZKGPU_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
