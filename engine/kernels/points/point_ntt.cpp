// An NTT over points, in radix 2 and in place. See J. Cooley and J. Tukey, "An algorithm for the machine
// calculation of complex Fourier series", Mathematics of Computation 19 (1965).
//
// Each stage cuts the rows into blocks, and halves them: (a, b) becomes (a + t b, a - t b) for the rows that
// are half a block apart. A block has one twiddle t, so neighbouring invocations mostly add at the same
// digits. That leaves the result in bit-reversed order, so where natural order is wanted, the rows are stored
// reversed from the first stage on.
//
// The scale costs no multiples of its own. It is in the first row of each block, and no other: a stage puts
// it into the twiddle of the row that is to open a new block.
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/planner.hpp"
#include "engine/kernels/points/point_shaders.hpp"

namespace zkgpu::kernels {

Plan plan(const PointNttSpec& spec, Operands operands, const vulkan::Limits& limits) {
  const PointShaders shaders(operands[0].group(), limits);
  const Field& field = field_of(operands[0].field());
  const uint32_t log_size = floor_log2(operands[0].rows), log_butterflies = std::max(log_size, 1U) - 1;
  const uint32_t count = std::min(1U << log_butterflies, shaders.ample_tasks() / 2);
  const uint32_t in_bits = spec.in_order == Order::natural ? 0 : log_size;
  const uint32_t out_bits = spec.out_order == Order::natural ? log_size : 0;

  Plan plan;
  const BufferId factors =
      plan.add_table(element_table(field, std::array{to_montgomery(field, spec.root), spec.scale}));
  const BufferId tasks = plan.add_scratch(3 * count * task_bytes);
  const BufferId sums = plan.add_scratch(uint64_t{3} * count * shaders.sum_bytes());
  const auto add = [&](Dispatch dispatch) { plan.dispatches.push_back(std::move(dispatch)); };
  for (uint32_t log_distance = log_butterflies + 1; log_distance-- > 0;) {
    const bool is_first = log_distance == log_butterflies;
    const BufferId source = is_first ? operand_buffer(0) : result_buffer;
    for (uint32_t first = 0; first < 1U << log_butterflies; first += count) {
      add(shaders.over_scalars(
          "point_ntt/butterflies", 3 * count,
          {factors, tasks, first, count, log_butterflies, log_distance, is_first ? in_bits : out_bits}));
      // A single point has no partner, so its transform is the first task alone.
      if (log_size == 0) {
        add(shaders.multiply(source, tasks, sums, {0, 1}));
        add(shaders.to_affine(sums, 1, result_buffer));
        break;
      }
      // The twiddle of the first block is 1. The pacer must not take such cheap tasks for the others.
      const uint32_t in_first_block = std::clamp(1U << log_distance, first + 1, first + count) - first;
      const uint32_t copies = 2 * count + in_first_block - 1;
      add(shaders.multiply(source, tasks, sums, {0, copies, 1, 1}));
      add(shaders.multiply(source, tasks, sums, {copies, 3 * count - copies}));
      add(shaders.combine(2 * count, {sums, sums, sums, sums, 0U, 0U, 0U, 0U,
                                      static_cast<uint32_t>(Combining::butterflies), 2 * count}));
      add(shaders.to_affine(sums, 2 * count, result_buffer, {2 * first, log_distance, out_bits}));
    }
  }
  return plan;
}

}  // namespace zkgpu::kernels
