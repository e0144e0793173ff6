zkgpu_shader(list.comp VARIANTS ${ZKGPU_CURVES})
zkgpu_shader(multiply.comp FLATTEN VARIANTS ${ZKGPU_GROUPS})
zkgpu_shader(affine.comp FLATTEN VARIANTS ${ZKGPU_GROUPS})
zkgpu_shader(first_finite.comp VARIANTS ${ZKGPU_GROUPS})
