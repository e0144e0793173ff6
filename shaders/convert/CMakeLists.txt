zkgpu_shader(rearrange.comp VARIANTS ${ZKGPU_FIELDS})
