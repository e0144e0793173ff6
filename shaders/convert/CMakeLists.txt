zkgpu_shader(rearrange.comp VARIANTS goldilocks babybear koalabear bn254 bls12_381)
