zkgpu_tests(protocols_tests zkgpu_protocols zkgpu_io)
target_compile_definitions(protocols_tests PRIVATE CIRCOM_FIXTURES="${PROJECT_SOURCE_DIR}/fixtures/circom")
