zkgpu_shader(rows.comp FLATTEN VARIANTS ${ZKGPU_PERMUTATIONS})
zkgpu_shader(trial.comp FLATTEN VARIANTS poseidon2_babybear poseidon2_babybear_doubles)
