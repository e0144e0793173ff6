zkgpu_shader(rows.comp FLATTEN VARIANTS bn254_width3 babybear koalabear tip5)
zkgpu_shader(digests.comp)
zkgpu_shader(layers.comp FLATTEN VARIANTS bn254_width2 babybear koalabear tip5)
