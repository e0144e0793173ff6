# The Python package and the Rust crates, on the library as it was built.
add_test(NAME python COMMAND ${PYTHON_WITH_NUMPY} -B -m unittest discover ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST python PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/engine/api/python
                                  ZKGPU_LIBRARY=$<TARGET_FILE:zkgpu_shared> ZKGPU_EXECUTABLE=$<TARGET_FILE:zkgpu>)

# cargo fetches crates, so the target is no part of the default build.
set(cargo_test ${CMAKE_COMMAND} -E env BUILD_FOLDER=${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/cargo.sh test --locked)
add_custom_target(rust_tests COMMAND ${cargo_test} --no-run --quiet DEPENDS zkgpu_shared)
add_test(NAME rust COMMAND ${cargo_test})
set_tests_properties(rust PROPERTIES SKIP_RETURN_CODE 77)
