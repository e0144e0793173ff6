zkgpu_tests(base_tests)
