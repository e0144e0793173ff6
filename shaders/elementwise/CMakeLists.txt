zkgpu_shader(combine.comp VARIANTS goldilocks babybear koalabear bn254 bls12_381)
zkgpu_shader(check_rows.comp VARIANTS goldilocks babybear koalabear bn254 bls12_381)
