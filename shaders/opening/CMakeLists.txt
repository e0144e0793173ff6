zkgpu_shader(weights.comp VARIANTS ${ZKGPU_ONE_WORD_FIELDS})
zkgpu_shader(column_sums.comp VARIANTS ${ZKGPU_ONE_WORD_FIELDS})
zkgpu_shader(reduce.comp VARIANTS ${ZKGPU_ONE_WORD_FIELDS})
