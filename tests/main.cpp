// Tests run their loops on several threads, as the executable does.
#include <gmock/gmock.h>

#include "engine/base/parallel.hpp"

#ifdef __SANITIZE_ADDRESS__
// Mesa's drivers never free a few blocks. The leak sanitizer can tell whose those are only while they are
// loaded.
extern "C" [[gnu::visibility("default")]] int dlclose(void* /*library*/) { return 0; }
extern "C" [[gnu::visibility("default")]] const char* __lsan_default_suppressions() {
  return "leak:libvulkan_lvp.so";
}
#endif

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  zkgpu::ThreadPool threads;
  const zkgpu::ThreadPool::Use use(&threads);
  return RUN_ALL_TESTS();
}
