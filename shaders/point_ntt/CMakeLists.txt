zkgpu_shader(butterflies.comp VARIANTS ${ZKGPU_CURVES})
