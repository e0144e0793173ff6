cmake_minimum_required(VERSION 3.25)
project(zkgpu VERSION 0.1.0 DESCRIPTION "Zero-knowledge proving kernels on any GPU" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(BUILD_TESTING "Build the tests" ON)

find_package(fmt REQUIRED)
find_package(OpenMP REQUIRED)

# A library of the product: every source file of the calling folder, under the strict warnings.
function(zkgpu_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wconversion -Werror)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

foreach(folder engine/math engine/ops engine/io engine/reference engine/vulkan shaders engine/kernels engine/runner cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
