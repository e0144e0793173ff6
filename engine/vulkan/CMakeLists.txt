find_package(Vulkan REQUIRED)

zkgpu_library(zkgpu_vulkan zkgpu_base Vulkan::Headers ${CMAKE_DL_LIBS})
# Vulkan-Hpp takes ten seconds to read, so it is read once.
set_target_properties(zkgpu_vulkan PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
