# `./dev vendors` builds and runs these; no test does.
add_executable(compile_pipelines EXCLUDE_FROM_ALL compile_pipelines.cpp)
target_compile_options(compile_pipelines PRIVATE ${test_warnings})
target_link_libraries(compile_pipelines PRIVATE zkgpu_specimens)
set_target_properties(compile_pipelines PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(intel_shim MODULE EXCLUDE_FROM_ALL intel_shim.cpp)
target_compile_options(intel_shim PRIVATE ${test_warnings})
set_target_properties(intel_shim PROPERTIES CXX_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
