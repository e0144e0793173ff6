#include "engine/protocols/points.hpp"

#include "engine/base/crypto/crypto.hpp"
#include "engine/base/parallel.hpp"

namespace zkgpu {

std::optional<BadPoint> find_point_outside_subgroup(Runner& runner, const Matrix& points) {
  if (points.shape().group().is_whole_curve() || points.shape().rows == 0) return std::nullopt;
  const std::optional<uint64_t> found = runner.run(SubgroupCheckSpec{}, std::array{Data(points)}).found;
  return found ? std::optional(BadPoint{*found, outside_the_subgroup}) : std::nullopt;
}

std::optional<BadPoint> find_point_outside_group(Runner& runner, const Matrix& points) {
  const std::optional<BadPoint> bad =
      find_bad_point(points.shape().group(), points.bytes(), Form::montgomery);
  return bad ? bad : find_point_outside_subgroup(runner, points);
}

Matrix random_weights(FieldId curve, uint64_t count) {
  constexpr size_t weight_bytes = 16;
  Matrix weights({curve, count});
  parallel_ranges(count, grain_for(4), [&](uint64_t first, uint64_t end) {
    const std::span<std::byte> own = weights.row_range(first, end - first).writable_bytes();
    ChaCha20(secure_seed()).fill(own);
    for (size_t at = 0; at < own.size(); at += sizeof(Element))
      std::fill_n(&own[at + weight_bytes], sizeof(Element) - weight_bytes, std::byte{0});
  });
  return weights;
}

Point weighted_sum(Runner& runner, const Data& weights, const Matrix& points) {
  if (points.shape().rows == 0) return Point(points.shape().group());
  return runner.run(MsmSpec{}, std::array{weights, Data(points)}).result.value().matrix().point(0);
}

}  // namespace zkgpu
