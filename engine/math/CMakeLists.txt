zkgpu_library(zkgpu_math fmt::fmt)
