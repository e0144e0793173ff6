zkgpu_shader(rows.comp FLATTEN VARIANTS ${ZKGPU_SPONGES})
zkgpu_shader(digests.comp)
zkgpu_shader(layers.comp FLATTEN VARIANTS ${ZKGPU_COMPRESSIONS})
