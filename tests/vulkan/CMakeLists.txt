zkgpu_tests(vulkan_tests zkgpu_harness)

# Found before the real loader, these cannot be opened.
set(broken_loader ${CMAKE_CURRENT_BINARY_DIR}/broken_loader)
file(WRITE ${broken_loader}/libvulkan.so "")
file(WRITE ${broken_loader}/libvulkan.so.1 "")
target_compile_definitions(vulkan_tests PRIVATE BROKEN_LOADER_FOLDER="${broken_loader}")
