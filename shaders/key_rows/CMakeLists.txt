zkgpu_shader(terms.comp VARIANTS ${ZKGPU_CURVES})
zkgpu_shader(rows.comp VARIANTS ${ZKGPU_CURVES})
