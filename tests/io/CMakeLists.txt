find_package(rapidcheck REQUIRED)

zkgpu_tests(io_tests zkgpu_io rapidcheck)
target_compile_definitions(io_tests PRIVATE CIRCOM_FIXTURES="${PROJECT_SOURCE_DIR}/fixtures/circom")
