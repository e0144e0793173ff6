zkgpu_shader(halve.comp VARIANTS goldilocks babybear koalabear)
