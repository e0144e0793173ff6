zkgpu_shader(combine.comp VARIANTS ${ZKGPU_FIELDS})
zkgpu_shader(check_rows.comp VARIANTS ${ZKGPU_FIELDS})
zkgpu_shader(clear.comp)
