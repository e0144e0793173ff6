zkgpu_library(zkgpu_ops zkgpu_data)
