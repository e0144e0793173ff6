zkgpu_shader(product.comp VARIANTS ${ZKGPU_ONE_WORD_FIELDS})
zkgpu_shader(residues.comp VARIANTS goldilocks)
