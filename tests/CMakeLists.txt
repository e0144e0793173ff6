find_package(GTest REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)

# One test program from every NAME_test.cpp of the calling folder.
function(zkgpu_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  add_executable(${name} ${sources} ${PROJECT_SOURCE_DIR}/tests/main.cpp)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  # Tests spend their time in the libraries, and build twice as fast unoptimised.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE GTest::gmock zkgpu_base ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/fuzz/CMakeLists.txt$")
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
