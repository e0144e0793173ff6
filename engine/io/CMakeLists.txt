find_package(nlohmann_json REQUIRED)

zkgpu_library(zkgpu_io zkgpu_ops)
target_link_libraries(zkgpu_io PRIVATE nlohmann_json::nlohmann_json)
