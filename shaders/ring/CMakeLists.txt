zkgpu_shader(product.comp VARIANTS goldilocks babybear koalabear)
