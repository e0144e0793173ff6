zkgpu_shader(copy.comp)
