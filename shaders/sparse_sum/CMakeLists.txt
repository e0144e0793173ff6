zkgpu_shader(sort.comp VARIANTS ${ZKGPU_CURVES})
