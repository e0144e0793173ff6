zkgpu_shader_constants(constants.cpp)
