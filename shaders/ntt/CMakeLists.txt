zkgpu_shader(pass.comp VARIANTS ${ZKGPU_FIELDS} ${ZKGPU_BUNDLES})
zkgpu_shader(factors.comp VARIANTS ${ZKGPU_FIELDS})
zkgpu_shader(joined_pass.comp VARIANTS babybear koalabear ${ZKGPU_BUNDLES})
