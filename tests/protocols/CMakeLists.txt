zkgpu_tests(protocols_tests zkgpu_protocols zkgpu_io PkgConfig::GMP)
target_compile_definitions(protocols_tests PRIVATE CIRCOM_FIXTURES="${PROJECT_SOURCE_DIR}/fixtures/circom")
