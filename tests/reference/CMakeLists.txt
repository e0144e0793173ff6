zkgpu_tests(reference_tests zkgpu_reference PkgConfig::GMP)
