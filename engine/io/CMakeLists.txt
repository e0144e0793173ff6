find_package(yaml-cpp REQUIRED)

# The target has the first name from yaml-cpp 0.8 on.
zkgpu_library(zkgpu_io zkgpu_ops $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
