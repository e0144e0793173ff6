// Times the C calls for zkgpu-performance(7), and checks what they give against the reference. It is no test.
#include <fmt/format.h>
#include <zkgpu.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "engine/base/stopwatch.hpp"
#include "engine/math/split_mix.hpp"

namespace {

using Words = std::vector<uint64_t>;

void check(zkgpu_status status) {
  if (status != ZKGPU_OK) throw std::runtime_error(zkgpu_last_error());
}

zkgpu_context* open_device(const char* device) {
  const zkgpu_context_options options{.size = sizeof options, .device = device};
  zkgpu_context* context = nullptr;
  check(zkgpu_open(&options, &context));
  return context;
}

Words random_words(unsigned log_rows) {
  Words words(size_t{1} << log_rows);
  for (size_t i = 0; i < words.size(); ++i) words[i] = zkgpu::split_mix(1, i);
  return words;
}

// Uploads, makes so many transforms of which each reads the last, and downloads.
void transform(zkgpu_context* context, const Words& from, Words& to, unsigned times) {
  const zkgpu_shape shape{.type = ZKGPU_GOLDILOCKS, .rows = from.size()};
  zkgpu_value* value = nullptr;
  check(zkgpu_upload(context, &shape, ZKGPU_CANONICAL, from.data(), 8 * from.size(), &value));
  for (unsigned i = 0; i < times; ++i) {
    zkgpu_value* last = value;
    check(zkgpu_ntt(last, nullptr, &value));
    zkgpu_value_free(last);
  }
  check(zkgpu_download(value, ZKGPU_CANONICAL, to.data(), 8 * to.size()));
  zkgpu_value_free(value);
}

// Returns the median over a second of runs, after another that warms the device up.
double median_ms(zkgpu_context* context, zkgpu_context* reference, unsigned log_rows, unsigned times) {
  const Words input = random_words(log_rows);
  Words result(input.size()), expected(input.size());
  std::vector<double> samples;
  for (const zkgpu::Stopwatch total; total.elapsed_ms() < 2000 || samples.size() < 5;) {
    const zkgpu::Stopwatch run;
    transform(context, input, result, times);
    if (total.elapsed_ms() > 1000) samples.push_back(run.elapsed_ms());
  }
  // Four transforms only scale a vector, by n^2, so the reference needs no more than a few.
  transform(reference, input, expected, times % 4);
  constexpr uint64_t prime = 0xffff'ffff'0000'0001;
  __uint128_t factor = 1;
  for (unsigned i = 0; i < times / 4 * 2; ++i) factor = factor * input.size() % prime;
  for (uint64_t& word : expected) word = static_cast<uint64_t>(factor * word % prime);
  if (result != expected) throw std::runtime_error("the device and the reference disagree");
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

}  // namespace

int main() try {
  zkgpu_context* context = open_device(nullptr);
  zkgpu_context* reference = open_device("cpu");
  fmt::print("{}\n", zkgpu_device_name(context));
  const double one_more =
      (median_ms(context, reference, 20, 2001) - median_ms(context, reference, 20, 1)) / 2000;
  fmt::print("one more transform of 2^20 resident elements: {:.4f} ms\n", one_more);
  for (const unsigned log_rows : {12U, 20U, 24U}) {
    fmt::print("upload, transform and download 2^{}: {:.4f} ms\n", log_rows,
               median_ms(context, reference, log_rows, 1));
  }
  zkgpu_close(context);
  zkgpu_close(reference);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
