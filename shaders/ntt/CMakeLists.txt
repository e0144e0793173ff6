zkgpu_shader(pass.comp VARIANTS ${ZKGPU_FIELDS})
zkgpu_shader(factors.comp VARIANTS ${ZKGPU_FIELDS})
