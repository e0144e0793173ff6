add_library(zkgpu_harness STATIC harness.cpp)
target_compile_options(zkgpu_harness PRIVATE -O0)
target_link_libraries(zkgpu_harness PUBLIC zkgpu_kernels zkgpu_reference GTest::gtest)

# Shaders that only tests run. The harness knows them as "kernels/NAME" or "kernels/NAME.VARIANT".
zkgpu_shader(affine.comp)
zkgpu_shader(arithmetic.comp VARIANTS goldilocks babybear koalabear bn254 bls12_381)
zkgpu_shader(hash_steps.comp FLATTEN VARIANTS bn254_width2 babybear koalabear tip5)
zkgpu_embed_shaders(zkgpu_harness for_tests)

zkgpu_tests(kernels_tests zkgpu_harness PkgConfig::GMP)
get_target_property(sources kernels_tests SOURCES)
list(FILTER sources EXCLUDE REGEX "harness\\.cpp$")
set_target_properties(kernels_tests PROPERTIES SOURCES "${sources}")
