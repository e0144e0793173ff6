find_package(Vulkan REQUIRED)

zkgpu_library(zkgpu_vulkan zkgpu_base Vulkan::Headers ${CMAKE_DL_LIBS})
