zkgpu_shader(pass.comp VARIANTS goldilocks babybear koalabear bn254 bls12_381)
zkgpu_shader(factors.comp VARIANTS goldilocks babybear koalabear bn254 bls12_381)
zkgpu_shader(combine.comp VARIANTS goldilocks babybear koalabear bn254 bls12_381)
