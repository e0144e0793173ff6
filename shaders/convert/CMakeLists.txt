zkgpu_shader(rearrange.comp VARIANTS ${ZKGPU_FIELDS})
zkgpu_shader(gather.comp)
