// The bucket method for the MSM sum_i s_i P_i. See N. Pippenger, "On the evaluation of powers and monomials",
// SIAM Journal on Computing 9 (1980), and section 4 of https://eprint.iacr.org/2012/549.
//
// 1. Cut each scalar into signed digits, one for each window of bits.
// 2. Sort the digits that are not zero by bucket: first by the bucket's high bits, then by all its bits.
// 3. Add up the sorted points in runs of equal length, and join the pieces of each bucket.
// 4. For each bit of a digit, add up the buckets whose weight has that bit.
// 5. On the host, combine those bit sums by Horner's rule, which is serial and so slow on a GPU.
#include "engine/kernels/msm/bucket_method.hpp"

#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {
namespace {

using Windows = BucketMethod::Windows;

constexpr uint64_t most_digits = pow2(29);
// Columns share a pass until they fill the device, and more would only take memory.
constexpr uint64_t ample_digits = pow2(22);

constexpr uint32_t most_window_bits = 20;
constexpr uint32_t entries_per_invocation = 8;  // as in sort.comp
constexpr uint32_t most_slots = 1024;

// Returns the most runs that a list of up to `entries` entries is cut into.
uint64_t most_runs(uint64_t entries) {
  return std::max(ceil_div(entries, longest_run), std::min(ceil_div(entries, shortest_run),
                                                           uint64_t{ample_runs} + ample_runs / shortest_run));
}

// This must match run_length_for in shaders/msm/runs.glsl.
uint32_t run_length_for(uint32_t entries) {
  return std::clamp(entries / ample_runs, shortest_run, longest_run);
}

Windows windows_over(uint32_t total_bits, uint32_t count) {
  const auto bits = static_cast<uint32_t>(ceil_div(total_bits, count));
  return {count, bits, total_bits - count * (bits - 1)};
}

// A scalar of n bits has at most n / w + 1 digits that are not zero, where no window has fewer than w bits.
uint64_t most_nonzero_digits(const MsmSpec& spec, const Windows& windows, uint64_t digits) {
  if (!spec.bounds) return digits;
  return std::clamp<uint64_t>(spec.bounds->nonzero + spec.bounds->total_bits / (windows.bits - 1), 1, digits);
}

// The cost is counted in mixed additions, one per digit. A bucket counts as four: it takes two full
// additions, and more buckets slow the sort. A digit that is zero is still written once and read twice.
Windows best_windows(const MsmSpec& spec, uint32_t total_bits, uint64_t rows) {
  const auto cost = [&](const Windows& windows) {
    const uint64_t buckets = (windows.count + windows.wide) * pow2(windows.bits - 2),
                   digits = windows.count * rows;
    const auto additions = static_cast<uint64_t>(
        spec.finite_share * static_cast<double>(most_nonzero_digits(spec, windows, digits)));
    return additions + 4 * buckets + (digits - additions) / 16;
  };
  Windows best = windows_over(total_bits, total_bits / 2);
  for (uint32_t count = best.count - 1; count * most_window_bits >= total_bits; --count)
    best = std::ranges::min(best, windows_over(total_bits, count), {}, cost);
  return best;
}

BufferId buffer(BucketMethod::Scratch scratch) { return {BufferId::Kind::scratch, scratch}; }

constexpr BufferId scalars_buffer = operand_buffer(0), points_buffer = operand_buffer(1);

}  // namespace

BucketMethod::BucketMethod(const MsmSpec& spec, Operands operands, const vulkan::Limits& limits)
    : spec_(spec),
      scalars_(operands[0]),
      points_(operands[1]),
      limits_(limits),
      shaders_(points_.group(), limits) {
  const uint32_t total_bits =
      1 + (spec.bounds ? spec.bounds->widest_bits : field_of(scalars_.field()).modulus.bit_width());
  windows_ =
      limits.msm_window_bits == 0
          ? best_windows(spec, total_bits, points_.rows)
          : windows_over(total_bits, static_cast<uint32_t>(ceil_div(total_bits, limits.msm_window_bits)));
  // The limit follows the size of a slab, so that tests with tiny slabs reach several passes too.
  const uint64_t digit_limit = std::min(most_digits, limits.slab_bytes * 16);
  const uint64_t rows =
      ceil_div(points_.rows, ceil_div(points_.rows * windows_.count, digit_limit - windows_.count));
  const uint64_t column_weight = rows * windows_.count + 32 * bit_sums_per_column();
  const uint64_t columns =
      std::clamp<uint64_t>(std::min(ample_digits, digit_limit) / column_weight, 1, scalars_.columns);
  largest_ = {0, static_cast<uint32_t>(rows), 0, static_cast<uint32_t>(columns)};
}

// A slot takes 12 bytes of shared memory, and each invocation of the sort 32 for its entries.
uint32_t BucketMethod::slots() const {
  return std::bit_floor(std::min(most_slots, limits_.shared_bytes / 48));
}

// A tile should hold several entries for each key, but larger tiles leave fewer workgroups in flight.
uint32_t BucketMethod::sort_invocations() const {
  const uint32_t wanted = windows_.bits > 18 ? 1024 : 512;
  return std::bit_floor(std::min({wanted, limits_.invocations, slots()}));
}

// A tile of the second level may span two keys of the first, and their buckets should all find slots.
uint32_t BucketMethod::second_level_bits() const {
  return std::min((windows_.bits - 1) / 2, floor_log2(slots()) - 1);
}

Plan BucketMethod::plan() const {
  const uint64_t digits = digits_in(largest_), count = most_nonzero_digits(spec_, windows_, digits),
                 buckets = buckets_in(largest_);
  Plan plan;
  plan.scratch_bytes = {
      std::max(4 * digits, 8 * count),
      8 * count,
      4 * ((buckets >> second_level_bits()) + 1),
      4 * buckets,
      4 * (buckets + 1),
      (buckets + most_runs(count)) * shaders_.sum_bytes(),
      uint64_t{largest_.columns} * bit_sums_per_column() * 2 * points_.group().point_bytes()};
  plan.dispatches = sort_dispatches(largest_);
  std::ranges::move(addition_dispatches(largest_, static_cast<uint32_t>(count)),
                    std::back_inserter(plan.dispatches));
  return plan;
}

std::vector<BucketMethod::Pass> BucketMethod::passes() const {
  std::vector<Pass> all;
  for (uint64_t column = 0; column < scalars_.columns; column += largest_.columns) {
    for (uint64_t row = 0; row < points_.rows; row += largest_.rows) {
      all.push_back({row, static_cast<uint32_t>(std::min<uint64_t>(largest_.rows, points_.rows - row)),
                     column,
                     static_cast<uint32_t>(std::min<uint64_t>(largest_.columns, scalars_.columns - column))});
    }
  }
  return all;
}

Dispatch BucketMethod::plain_dispatch(std::string shader, uint64_t count, uint64_t cost,
                                      std::vector<Argument> arguments) const {
  const uint32_t invocations = invocations_within(limits_);
  return {std::move(shader), invocations, {}, std::move(arguments), ceil_div(count, invocations), cost};
}

std::vector<Dispatch> BucketMethod::sort_dispatches(const Pass& pass) const {
  // Sorting is bound by memory, so its cost is counted per digit.
  constexpr uint64_t digit_cost = 150;
  const uint32_t first_keys = buckets_in(pass) >> second_level_bits(),
                 tile = sort_invocations() * entries_per_invocation;
  // The digits are written to `entries`, which the second level of the sort overwrites with the sorted list.
  std::vector all{plain_dispatch(
      "msm/digits", uint64_t{pass.rows} * pass.columns, windows_.count * digit_cost,
      {scalars_buffer, points_buffer, buffer(entries),
       scalars_.index(spec_.skipped_scalars + pass.first_row, pass.first_column), scalars_.row_stride(),
       scalars_.column_stride(), pass.first_row, static_cast<uint32_t>(points_.group().point_bytes()),
       pass.rows, pass.columns, windows_.count, windows_.bits, windows_.wide})};
  const auto add_level = [&](Scratch from, Scratch to, Scratch counters, uint32_t shift) {
    const uint32_t keys = buckets_in(pass) >> shift, is_first = from == entries ? 1 : 0;
    const uint64_t sorted =
        is_first == 1 ? digits_in(pass) : most_nonzero_digits(spec_, windows_, digits_in(pass));
    const auto sort = [&](uint32_t moves) {
      return Dispatch{"msm/sort",
                      sort_invocations(),
                      {is_first, moves, slots(), moves == 1 ? tile : 1},
                      {buffer(from), buffer(first_ends), buffer(counters), buffer(to), first_keys,
                       digits_in(pass), pass.rows, shift},
                      ceil_div(sorted, tile),
                      entries_per_invocation * digit_cost};
    };
    all.insert(all.end(), {clear(buffer(counters), 4 * (uint64_t{keys} + 1), limits_), sort(0),
                           plain_dispatch("msm/ranges", keys, digit_cost,
                                          {buffer(counters), buffer(starts), buffer(sums), keys,
                                           is_first == 1 ? 0 : shaders_.sum_bytes(), windows_.count,
                                           windows_.bits, windows_.wide}),
                           sort(1)});
  };
  add_level(entries, half_sorted, first_ends, second_level_bits());
  add_level(half_sorted, entries, ends, 0);
  return all;
}

std::vector<Dispatch> BucketMethod::addition_dispatches(const Pass& pass, uint32_t most_entries) const {
  const uint32_t buckets = buckets_in(pass), set_size = 1U << (windows_.bits - 1);
  const uint64_t runs = most_runs(most_entries);
  std::vector all{shaders_.over_points(
      "msm/accumulate", runs, shaders_.product_cost() * 10 * run_length_for(most_entries),
      {points_buffer, buffer(entries), buffer(starts), buffer(ends), buffer(sums), pass.first_row, buckets})};
  const auto combine = [&](uint64_t count, Combining what, uint32_t stride) {
    all.push_back(shaders_.combine(
        count, {buffer(entries), buffer(starts), buffer(ends), buffer(sums), buckets, windows_.count,
                windows_.bits, windows_.wide, static_cast<uint32_t>(what), stride}));
  };
  // A bucket has at most one entry for each row.
  for (uint32_t stride = 1; stride <= std::min(runs, ceil_div(pass.rows, shortest_run)); stride *= fan_in)
    combine(ceil_div(runs, stride), Combining::runs, stride);
  for (uint32_t stride = set_size / 2, stretches = 1; stride > 0; stride /= 2, ++stretches)
    combine(uint64_t{bucket_sets(pass)} * stretches * stride, Combining::halves, stride);
  all.push_back(shaders_.over_points(
      "msm/bit_sums", uint64_t{pass.columns} * bit_sums_per_column() * 4, shaders_.product_cost(),
      {buffer(sums), buffer(bit_sums), pass.columns, windows_.count, windows_.bits, windows_.wide}));
  return all;
}

Plan plan(const MsmSpec& spec, Operands operands, const vulkan::Limits& limits) {
  return BucketMethod(spec, operands, limits).plan();
}

}  // namespace zkgpu::kernels
