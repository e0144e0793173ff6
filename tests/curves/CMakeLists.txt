zkgpu_tests(curves_tests zkgpu_reference PkgConfig::GMP)
