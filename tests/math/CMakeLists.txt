zkgpu_tests(math_tests zkgpu_ops PkgConfig::GMP)
