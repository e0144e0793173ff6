// The NTT by polynomial remainders. A polynomial mod x^2m - t^2, with halves l and h, is l + t h mod x^m - t
// and l - t h mod x^m + t. Splitting x^n - 1 down to single rows leaves the values in bit-reversed order. A
// split has one t for all its rows and columns, so it is a single loop over adjacent elements at any width.
#include <algorithm>

#include "engine/base/parallel.hpp"
#include "engine/base/vectorized.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/words.hpp"

namespace zkgpu::reference {
namespace {

// A piece of this size is taken through all its remaining splits while it is in the cache.
constexpr uint64_t cached_bytes = uint64_t{1} << 18;

// Either layout is a run of blocks, each of whole rows: one block of the full width, or one for each column.
struct Blocks {
  explicit Blocks(const Shape& shape) : width(shape.row_stride()), count(shape.row_length() / width) {}

  uint64_t width;
  uint64_t count;
};

template <class F>
void butterflies(F* low, F* high, uint64_t count, F twiddle) {
#pragma omp simd
  for (uint64_t i = 0; i < count; ++i) {
    const F product = high[i] * twiddle;
    high[i] = low[i] - product;
    low[i] += product;
  }
}

template <class F>
class Transformer {
 public:
  Transformer(Matrix& matrix, const F& root)
      : data_(unconverted<F>(matrix)),
        blocks_(matrix.shape()),
        log_size_(floor_log2(matrix.shape().rows)),
        roots_(root, log_size_) {}

  // Row j of each block becomes that of `input` times factors[j]; rows that `input` lacks stay zero.
  void load(const Matrix& input, Order order, const Powers<F>* factors) {
    const uint64_t rows = input.shape().rows;
    const std::byte* source = input.bytes().data();
    for_each_row(rows, [&](uint64_t block, uint64_t j) {
      const uint64_t first = (block * rows + position(j, floor_log2(rows), order)) * blocks_.width;
      F* target = row(block, j);
      for (uint64_t i = 0; i < blocks_.width; ++i) target[i] = unconverted<F>(source, first + i);
      if (factors != nullptr) multiply(target, (*factors)[j]);
    });
  }

  void evaluate(Order order) {
    unsigned level = 0;
    for (; level < log_size_ && piece_length(level) * sizeof(F) > cached_bytes; ++level)
      split_everywhere(level);
    parallel_ranges(blocks_.count << level, grain_for(piece_length(level) * (log_size_ + 1)),
                    [&](uint64_t begin, uint64_t end) { split_to_rows(level, begin, end); });
    if (order == Order::natural) reverse_rows();
  }

  void scale(Order order, const Powers<F>& factors) {
    for_each_row(pow2(log_size_), [&](uint64_t block, uint64_t j) {
      multiply(row(block, j), factors[position(j, log_size_, order)]);
    });
  }

 private:
  [[nodiscard]] F* row(uint64_t block, uint64_t j) const {
    return data_ + ((block << log_size_) + j) * blocks_.width;
  }

  // After `level` splits a block is 2^level pieces. Pieces are numbered on through the blocks.
  [[nodiscard]] uint64_t piece_length(unsigned level) const { return blocks_.width << (log_size_ - level); }
  [[nodiscard]] F twiddle(unsigned level, uint64_t piece) const {
    return roots_[reverse_bits(piece & (pow2(level) - 1), log_size_ - 1)];
  }

  void multiply(F* target, const F& factor) const {
    for (uint64_t i = 0; i < blocks_.width; ++i) target[i] *= factor;
  }

  template <class Action>
  void for_each_row(uint64_t rows, const Action& action) const {
    parallel_ranges(blocks_.count * rows, grain_for(blocks_.width), [&](uint64_t begin, uint64_t end) {
      for (uint64_t i = begin, block = begin / rows; i < end; ++block) {
        for (; i < std::min(end, (block + 1) * rows); ++i) action(block, i - block * rows);
      }
    });
  }

  void split_everywhere(unsigned level) {
    parallel_ranges((blocks_.count << level) * piece_length(level + 1), grain_for(1),
                    [&](uint64_t begin, uint64_t end) { split_pairs(level, begin, end); });
  }

  ZKGPU_VECTORIZED void split_pairs(unsigned level, uint64_t begin, uint64_t end) {
    const uint64_t half = piece_length(level + 1);
    for (uint64_t piece = begin / half; begin < end; ++piece) {
      const uint64_t stop = std::min(end, (piece + 1) * half);
      F* low = data_ + piece * half + begin;
      butterflies(low, low + half, stop - begin, twiddle(level, piece));
      begin = stop;
    }
  }

  void split_to_rows(unsigned level, uint64_t first_piece, uint64_t end_piece) {
    const uint64_t pairs = piece_length(level) / 2;
    for (unsigned next = level; next < log_size_; ++next)
      split_pairs(next, first_piece * pairs, end_piece * pairs);
  }

  void reverse_rows() {
    for_each_row(pow2(log_size_), [&](uint64_t block, uint64_t j) {
      const uint64_t partner = reverse_bits(j, log_size_);
      if (j < partner) std::swap_ranges(row(block, j), row(block, j) + blocks_.width, row(block, partner));
    });
  }

  F* data_;
  Blocks blocks_;
  unsigned log_size_;
  Powers<F> roots_;
};

template <class F>
Matrix transform_over(const NttSpec& spec, const Matrix& input) {
  Matrix result(input.shape().with_rows(pow2(spec.log_size)));
  const F root = F::from(spec.root);
  const F shift = F::from(spec.shift);
  if (spec.transform == Transform::inverse) {
    Transformer<F> transformer(result, root.inverse());
    transformer.load(input, spec.in_order, nullptr);
    transformer.evaluate(spec.out_order);
    transformer.scale(spec.out_order,
                      {shift.inverse(), spec.log_size, F::from(pow2(spec.log_size)).inverse()});
  } else {
    const Powers<F> shifts(shift, spec.log_size);
    Transformer<F> transformer(result, root);
    transformer.load(input, spec.in_order, spec.shift == 1 ? nullptr : &shifts);
    transformer.evaluate(spec.out_order);
  }
  return result;
}

}  // namespace

Matrix ntt(const NttSpec& spec, const Matrix& input) {
  const Field& field = field_of(input.shape().field());
  if (spec.transform != Transform::extend) {
    return with_field(field.id, [&]<class F>(F) { return transform_over<F>(spec, input); });
  }
  const unsigned log_rows = floor_log2(input.shape().rows);
  const Element input_root = field.power(spec.root, pow2(spec.log_size - log_rows));
  return ntt({Transform::forward, spec.log_size, spec.root, spec.shift, Order::natural, spec.out_order},
             ntt({Transform::inverse, log_rows, input_root, 1, spec.in_order, Order::natural}, input));
}

}  // namespace zkgpu::reference
