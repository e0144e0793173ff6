find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)
zkgpu_tests(math_tests zkgpu_ops PkgConfig::GMP)
