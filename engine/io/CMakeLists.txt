find_package(nlohmann_json REQUIRED)

zkgpu_library(zkgpu_io zkgpu_ops nlohmann_json::nlohmann_json)
