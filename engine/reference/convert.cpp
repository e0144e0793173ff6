#include "engine/base/parallel.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/words.hpp"

namespace zkgpu::reference {

Matrix convert(const ConvertSpec& spec, const Matrix& input) {
  const Shape& from = input.shape();
  Shape to = from;
  to.layout = spec.layout;
  Matrix result(to);
  const std::byte* source = input.bytes().data();
  const Order order = spec.reverse_rows ? Order::bit_reversed : Order::natural;
  with_field(to.field(), [&]<class F>(F) {
    const F factor = F::from(spec.factor);
    F* target = unconverted<F>(result);
    parallel_ranges(to.rows, grain_for(to.row_length()), [&](uint64_t begin, uint64_t end) {
      for (uint64_t row = begin; row < end; ++row) {
        const uint64_t source_row = position(row, floor_log2(to.rows), order);
        for (uint64_t place = 0; place < to.row_length(); ++place) {
          target[to.index(row, place)] = unconverted<F>(source, from.index(source_row, place)) * factor;
        }
      }
    });
  });
  return result;
}

}  // namespace zkgpu::reference
