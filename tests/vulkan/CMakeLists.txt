add_library(zkgpu_specimens STATIC specimens.cpp)
target_compile_options(zkgpu_specimens PRIVATE -O0 ${test_warnings})
target_link_libraries(zkgpu_specimens PUBLIC zkgpu_protocols)

zkgpu_tests(vulkan_tests zkgpu_harness zkgpu_runner zkgpu_specimens)

# Found before the real loader, these cannot be opened.
set(broken_loader ${CMAKE_CURRENT_BINARY_DIR}/broken_loader)
file(WRITE ${broken_loader}/libvulkan.so "")
file(WRITE ${broken_loader}/libvulkan.so.1 "")
target_compile_definitions(vulkan_tests PRIVATE BROKEN_LOADER_FOLDER="${broken_loader}")

find_file(RADEON_DRIVER NAMES radeon_icd.${CMAKE_SYSTEM_PROCESSOR}.json radeon_icd.json
          PATH_SUFFIXES share/vulkan/icd.d)
target_compile_definitions(vulkan_tests PRIVATE RADEON_DRIVER="${RADEON_DRIVER}")

# With no warm cache each family takes as long as the rest, so they may run side by side.
set_tests_properties(vulkan_tests PROPERTIES ENVIRONMENT GTEST_FILTER=-*NullAmd*:*ThisSubgroupSize)
find_library(AMD_SHIM amdgpu_noop_drm_shim)
foreach(family navi21 navi31)
  add_test(NAME vulkan_amd_${family} COMMAND vulkan_tests --gtest_filter=*NullAmd*/${family})
  set_tests_properties(vulkan_amd_${family} PROPERTIES SKIP_REGULAR_EXPRESSION "driver is not installed")
  if(AMD_SHIM)
    set_tests_properties(vulkan_amd_${family} PROPERTIES ENVIRONMENT "LD_PRELOAD=${AMD_SHIM};AMDGPU_GPU_ID=${family}")
  endif()
endforeach()

# lavapipe's subgroups are its vectors. Each width keeps its own cache of machine code.
foreach(size 4 8 16)
  math(EXPR bits "32 * ${size}")
  add_test(NAME vulkan_subgroups_of_${size} COMMAND vulkan_tests --gtest_filter=*ThisSubgroupSize)
  set_tests_properties(vulkan_subgroups_of_${size} PROPERTIES ENVIRONMENT
    "LP_NATIVE_VECTOR_WIDTH=${bits};MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/mesa_${size}")
endforeach()
