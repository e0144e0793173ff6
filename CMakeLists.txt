cmake_minimum_required(VERSION 3.25)
project(zkgpu VERSION 0.3.0 DESCRIPTION "Zero-knowledge proving kernels on any GPU" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(BUILD_TESTING "Build the tests" ON)
option(ZKGPU_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
set(ZKGPU_REUSE "" CACHE PATH "A finished build, whose shaders and executable the tests of this one then use")
option(ZKGPU_FUZZ "Build the libFuzzer targets in place of the tests; needs Clang" OFF)

include(GNUInstallDirs)
find_package(fmt REQUIRED)
if(ZKGPU_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(ZKGPU_SANITIZE OR ZKGPU_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  set(warnings_are_errors OFF) # instrumented code draws false warnings
else()
  set(warnings_are_errors ON) # cmake --compile-no-warning-as-error lifts this
endif()

# Compiles the target's sources a folder at a time. The headers take several times as long to read as a source
# does, and this way the compiler and the linter read them once for each folder. So the private names of a folder's
# sources must differ. -DZKGPU_BY_FOLDER=OFF compiles each source alone, which suits an editor.
option(ZKGPU_BY_FOLDER "Compile the sources of a folder together" ON)
function(zkgpu_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ZKGPU_BY_FOLDER} UNITY_BUILD_MODE GROUP
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${folder}")
  endforeach()
endfunction()

# A library of the product: every source file of the calling folder, under the strict warnings.
function(zkgpu_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/cli/main/[^/]*$") # the executable's own
  add_library(${name} STATIC ${sources})
  zkgpu_compile_by_folder(${name})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wconversion -fopenmp-simd)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # Newer compilers see uninitialised members in a copy of std::variant, and reads past a vector's end that a
    # test of its size rules out.
    target_compile_options(${name} PRIVATE -Wno-error=maybe-uninitialized -Wno-error=array-bounds)
  endif()
  set_target_properties(${name} PROPERTIES COMPILE_WARNING_AS_ERROR ${warnings_are_errors})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# Each depends only on those above it.
add_subdirectory(engine/base)
add_subdirectory(engine/math)
add_subdirectory(engine/curves)
add_subdirectory(engine/data)
add_subdirectory(engine/ops)
add_subdirectory(engine/io)
add_subdirectory(engine/reference)
add_subdirectory(engine/vulkan)
add_subdirectory(shaders)
add_subdirectory(engine/kernels)
add_subdirectory(engine/runner)
add_subdirectory(engine/protocols)
add_subdirectory(engine/api)
add_subdirectory(cli)
add_subdirectory(completions)

if(ZKGPU_FUZZ)
  add_subdirectory(tests/fuzz)
elseif(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

# The manual: man/zkgpu-ntt.1.md becomes the page zkgpu-ntt.1.gz.
find_program(GO_MD2MAN go-md2man)
if(GO_MD2MAN)
  file(GLOB manual_sources CONFIGURE_DEPENDS man/*.[1-8].md)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/man)
  foreach(source ${manual_sources})
    cmake_path(GET source STEM LAST_ONLY name)
    string(REGEX MATCH "[1-8]$" section ${name})
    set(page ${PROJECT_BINARY_DIR}/man/${name})
    add_custom_command(
      OUTPUT ${page}.gz
      COMMAND ${GO_MD2MAN} -in ${source} -out ${page}
      # go-md2man 2.0.2 ends the line after a long cell, which would break its row in two.
      COMMAND sed --null-data --in-place --regexp-extended "s/\\nT[}]\\n([\\t\\n])/\\nT}\\1/g" ${page}
      COMMAND gzip -9 --no-name --force ${page}
      DEPENDS ${source}
      COMMENT "Writing the page ${name}"
      VERBATIM)
    list(APPEND manual_pages ${page}.gz)
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
  endforeach()
  add_custom_target(manual ALL DEPENDS ${manual_pages})
else()
  install(CODE "message(WARNING \"go-md2man was not found, so no man page is installed. Install it, and run cmake again.\")")
endif()

# The executable finds the fixtures from its own place, so an installed tree can be moved.
set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS zkgpu)
install(DIRECTORY fixtures DESTINATION ${data}/zkgpu)
install(FILES completions/zkgpu.bash DESTINATION ${data}/bash-completion/completions RENAME zkgpu)
install(FILES completions/zkgpu.fish DESTINATION ${data}/fish/vendor_completions.d)
# Debian's zsh looks in the first under /usr, and in the second under /usr/local.
install(FILES completions/_zkgpu DESTINATION ${data}/zsh/vendor-completions)
install(FILES completions/_zkgpu DESTINATION ${data}/zsh/site-functions)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The zkgpu authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Groth16 keys and proofs, FRI proofs, multi-scalar multiplications, number-theoretic
transforms, ring products, FRI folds, Merkle trees and proof of work, through Vulkan and bit-exact
with the provers that use them.
This package has the executable, the C library with its header, and the Python package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also has dpkg run ldconfig
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# The loader is opened at run time, and without it the CPU reference runs.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd, python3-numpy")
include(CPack)
