find_package(rapidcheck REQUIRED)
zkgpu_tests(runner_tests zkgpu_protocols rapidcheck)
