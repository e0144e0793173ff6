find_package(GTest REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)

function(has_numpy result python)
  execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(PYTHON_WITH_NUMPY python3 VALIDATOR has_numpy REQUIRED)

# Tests leave most members of a struct to their defaults, and compare sizes with plain literals. GoogleTest's macros
# hide an else.
set(test_warnings -Wall -Wextra -Wno-missing-field-initializers -Wno-sign-compare -Wno-dangling-else)

# The linter looks for its settings beside the file that it is given, which for a folder's sources is in the build.
configure_file(.clang-tidy .clang-tidy COPYONLY)

add_library(zkgpu_test_main STATIC main.cpp)
target_compile_options(zkgpu_test_main PRIVATE -O0 ${test_warnings})
target_link_libraries(zkgpu_test_main PUBLIC GTest::gmock zkgpu_base)

# One test program from every NAME_test.cpp of the calling folder.
function(zkgpu_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  add_executable(${name} ${sources})
  zkgpu_compile_by_folder(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  # Tests spend their time in the libraries, and build twice as fast unoptimised.
  target_compile_options(${name} PRIVATE -O0 ${test_warnings})
  set_target_properties(${name} PROPERTIES COMPILE_WARNING_AS_ERROR ${warnings_are_errors})
  target_link_libraries(${name} PRIVATE zkgpu_test_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  # The longest suites start first, so that no core idles at the end of a first run.
  if(name MATCHES "^(kernels|cli|vulkan|runner)_")
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
