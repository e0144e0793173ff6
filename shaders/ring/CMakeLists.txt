zkgpu_shader(product.comp VARIANTS ${ZKGPU_ONE_WORD_FIELDS})
