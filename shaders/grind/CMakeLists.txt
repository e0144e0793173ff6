zkgpu_shader(search.comp FLATTEN VARIANTS bn254_width3 babybear koalabear)
