zkgpu_library(zkgpu_math fmt::fmt OpenMP::OpenMP_CXX)
