zkgpu_shader(search.comp VARIANTS bn254_width3 babybear koalabear)
