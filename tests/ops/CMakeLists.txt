zkgpu_tests(ops_tests zkgpu_ops)
