# A libFuzzer program for each reader:
#
#   cmake -S . -B build-fuzz -G Ninja -DZKGPU_FUZZ=ON -DCMAKE_CXX_COMPILER=clang++-19
#   ninja -C build-fuzz fuzzers
#   mkdir -p corpus && build-fuzz/fuzz_text -max_total_time=600 corpus tests/fuzz/seeds/text
#
# fixtures/circom holds the seeds of r1cs, wtns, zkey, ptau and proofs, and fixtures/stark those of fri and instance.
add_library(zkgpu_fuzzing STATIC fuzzing.cpp)
target_link_libraries(zkgpu_fuzzing PUBLIC zkgpu_io zkgpu_protocols)

add_custom_target(fuzzers)
foreach(reader bin json text hex npy documents r1cs wtns zkey ptau points proofs job fri instance)
  add_executable(fuzz_${reader} ${reader}.cpp)
  target_link_libraries(fuzz_${reader} PRIVATE zkgpu_fuzzing)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${reader})
endforeach()
target_link_libraries(fuzz_job PRIVATE zkgpu_cli)
