find_package(rapidcheck REQUIRED)

zkgpu_tests(io_tests zkgpu_io rapidcheck)

