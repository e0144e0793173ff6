zkgpu_shader(rows.comp FLATTEN VARIANTS bn254_width2 bn254_width3 babybear koalabear tip5)
