zkgpu_tests(curves_tests zkgpu_reference PkgConfig::GMP)
# The pairing's templates are instantiated here too, and the linker may take these copies.
target_compile_options(curves_tests PRIVATE -O1)
