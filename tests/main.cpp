// Tests run their loops on several threads, as the executable does.
#include <gmock/gmock.h>

#include "engine/base/parallel.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  zkgpu::ThreadPool threads;
  const zkgpu::ThreadPool::Use use(&threads);
  return RUN_ALL_TESTS();
}
