zkgpu_shader(halve.comp VARIANTS ${ZKGPU_ONE_WORD_FIELDS})
