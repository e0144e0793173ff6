find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)

# yaml-cpp's target has the first of these two names from its version 0.8 on.
zkgpu_library(zkgpu_cli zkgpu_io zkgpu_protocols CLI11::CLI11 spdlog::spdlog
              $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_compile_definitions(zkgpu_cli PUBLIC ZKGPU_VERSION="${PROJECT_VERSION}")
# No loop here runs over elements, so the smaller code, which also builds sooner, is the better.
target_compile_options(zkgpu_cli PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(zkgpu main/main.cpp main/heap.cpp)
set_target_properties(zkgpu PROPERTIES COMPILE_WARNING_AS_ERROR ${warnings_are_errors})
target_compile_options(zkgpu PRIVATE $<TARGET_PROPERTY:zkgpu_cli,COMPILE_OPTIONS>)
target_link_libraries(zkgpu PRIVATE zkgpu_cli)

# zkgpu check finds its fixtures relative to the executable, in a build tree too.
set(data_folder ${PROJECT_BINARY_DIR}/share/zkgpu)
file(MAKE_DIRECTORY ${data_folder})
file(RELATIVE_PATH fixtures_from_there ${data_folder} ${PROJECT_SOURCE_DIR}/fixtures)
file(CREATE_LINK ${fixtures_from_there} ${data_folder}/fixtures SYMBOLIC)
