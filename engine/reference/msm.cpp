// Pippenger's bucket method, with unsigned digits. For one window of bits, each point goes into the bucket of
// its digit, and a running sum from the top bucket down counts bucket d exactly d times. Horner's rule joins
// the windows.
#include "engine/base/parallel.hpp"
#include "engine/base/wipe.hpp"
#include "engine/curves/group_law.hpp"
#include "engine/math/stored_word.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::reference {
namespace {

constexpr unsigned scalar_bits = 255;

// The buckets of larger windows would not fit a core's cache.
unsigned window_bits(uint64_t points) { return std::clamp(4 * ceil_log2(points) / 5, 2U, 16U) - 1; }

template <class F>
Xyzz<F> window_sum(const Matrix& scalars, const Matrix& points, uint64_t skipped, uint64_t column,
                   unsigned first_bit, unsigned bits) {
  std::vector<Xyzz<F>> buckets(pow2(bits));
  const std::byte* const stored = points.bytes().data();
  for (uint64_t row = 0; row < points.shape().rows; ++row) {
    const Element scalar = scalars.get(scalars.shape().index(skipped + row, column));
    const uint64_t digit = (scalar >> first_bit).words[0] % pow2(bits);
    if (digit != 0) buckets[digit] = buckets[digit] + load<Affine<F>>(stored + row * sizeof(Affine<F>));
  }
  Xyzz<F> running, sum;
  for (size_t digit = buckets.size() - 1; digit > 0; --digit) {
    running = running + buckets[digit];
    sum = sum + running;
  }
  wipe(buckets.data(), buckets.size() * sizeof(Xyzz<F>));
  return sum;
}

template <class F>
void msm_of_columns(const Matrix& scalars, const Matrix& points, uint64_t skipped, const Progress& progress,
                    Matrix& result) {
  const unsigned bits = window_bits(points.shape().rows);
  const uint64_t windows = ceil_div(scalar_bits, bits), columns = scalars.shape().columns;
  constexpr uint64_t columns_at_once = 64;
  std::vector<Xyzz<F>> sums(std::min(columns, columns_at_once) * windows);
  const std::thread::id caller = std::this_thread::get_id();
  for (uint64_t first = 0; first < columns; first += columns_at_once) {
    const uint64_t count = std::min(columns_at_once, columns - first);
    parallel_ranges(count * windows, 1, [&](uint64_t i, uint64_t /*end*/) {
      if (progress && std::this_thread::get_id() == caller) progress(first * windows + i, columns * windows);
      sums[i] = window_sum<F>(scalars, points, skipped, first + i / windows,
                              static_cast<unsigned>(i % windows) * bits, bits);
    });
    parallel_ranges(count, 1, [&](uint64_t column, uint64_t /*end*/) {
      Xyzz<F> sum;
      for (uint64_t window = windows; window-- > 0;) {
        for (unsigned bit = 0; bit < bits; ++bit) sum = sum.doubled();
        sum = sum + sums[column * windows + window];
      }
      store(result.row_range(first + column, 1).writable_bytes().data(), sum.affine());
    });
  }
  wipe(sums.data(), sums.size() * sizeof(Xyzz<F>));
}

}  // namespace

Matrix msm(const Matrix& scalars, const Matrix& points, uint64_t skipped_scalars, const Progress& progress) {
  Matrix result(points.shape().with_rows(scalars.shape().columns));
  with_group(points.shape().group(),
             [&]<class F>(F) { msm_of_columns<F>(scalars, points, skipped_scalars, progress, result); });
  return result;
}

}  // namespace zkgpu::reference
