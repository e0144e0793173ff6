# These see the library as its users do, through the header alone.
zkgpu_tests(api_tests zkgpu::zkgpu zkgpu_rapidsnark)
if(ZKGPU_REUSE)
  set(executable ${ZKGPU_REUSE}/zkgpu)
else()
  set(executable $<TARGET_FILE:zkgpu>)
  add_dependencies(api_tests zkgpu)
endif()
target_compile_definitions(
  api_tests PRIVATE ZKGPU_EXECUTABLE="${executable}" ZKGPU_LIBRARY="$<TARGET_FILE:zkgpu_shared>"
                    ZKGPU_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
# Memory in glibc's caches for each thread would count as leaked.
set_tests_properties(api_tests PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)

add_executable(time_calls time_calls.cpp)
set_target_properties(time_calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(time_calls PRIVATE zkgpu::zkgpu zkgpu_base)
