zkgpu_library(zkgpu_math zkgpu_base)
