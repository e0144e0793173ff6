add_library(zkgpu_harness STATIC harness.cpp)
target_compile_options(zkgpu_harness PRIVATE -O0)
target_link_libraries(zkgpu_harness PUBLIC zkgpu_protocols GTest::gtest)

# Shaders that only tests run. The harness knows them as "kernels/NAME" or "kernels/NAME.VARIANT".
zkgpu_shader(affine.comp)
zkgpu_shader(arithmetic.comp VARIANTS ${ZKGPU_FIELDS})
zkgpu_shader(totals.comp VARIANTS ${ZKGPU_ONE_WORD_FIELDS})
zkgpu_shader(hash_layers.comp FLATTEN VARIANTS poseidon2_babybear poseidon2_babybear_width24 poseidon2_koalabear
             poseidon2_koalabear_width24 poseidon2_bn254_width2 poseidon2_goldilocks_width12 tip5
             poseidon2_babybear_doubles
             poseidon2_babybear_width24_doubles poseidon2_koalabear_doubles poseidon2_koalabear_width24_doubles)
zkgpu_shader(coordinates.comp FLATTEN VARIANTS ${ZKGPU_GROUPS})
zkgpu_embed_shaders(zkgpu_harness for_tests)

zkgpu_tests(kernels_tests zkgpu_harness PkgConfig::GMP)

