// M. Pease's form of the fast transform, in which every stage is alike: it takes the points of even and of
// odd rows, multiplies the odd ones by powers of the root, and puts the sums above the differences. It starts
// from bit-reversed order and ends in natural order. See "An adaptation of the fast Fourier transform for
// parallel processing", Journal of the ACM 15 (1968).
#include "engine/data/region.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::reference {
namespace {

Matrix in_other_order(const Matrix& points) {
  std::vector<uint64_t> rows(points.shape().rows);
  for (uint64_t i = 0; i < rows.size(); ++i) rows[i] = reverse_bits(i, floor_log2(rows.size()));
  return select_rows(points, rows);
}

// Each twiddle serves `repeats` consecutive rows, and the first of them is 1.
Matrix pease_stage(const Matrix& points, const Element& root, uint64_t repeats) {
  const Field& field = field_of(points.shape().field());
  const uint64_t half = points.shape().rows / 2;
  Matrix next(points.shape()), odd(points.shape().with_rows(half));
  copy_region(points, {0, 2}, next, {0}, half, 1);
  copy_region(points, {0, 2}, next, {half}, half, 1);
  copy_region(points, {1, 2}, odd, {0}, half, 1);
  if (const uint64_t rest = half - repeats; rest > 0) {
    Matrix twiddles({field.id, rest});
    const Element step = field.power(root, repeats);
    Element twiddle = 1;
    for (uint64_t i = 0; i < rest; ++i)
      twiddles.set(i, twiddle = i % repeats == 0 ? field.multiply(twiddle, step) : twiddle);
    copy_region(multiples(twiddles, odd.row_range(repeats, rest)), {0}, odd, {repeats}, rest, 1);
  }
  add_points(odd.shape().group(), odd.bytes(), next.row_range(0, half).writable_bytes(), Sign::plus);
  add_points(odd.shape().group(), odd.bytes(), next.row_range(half, half).writable_bytes(), Sign::minus);
  return next;
}

}  // namespace

Matrix point_ntt(const PointNttSpec& spec, const Matrix& input, const Progress& progress) {
  Matrix points = spec.in_order == Order::natural ? in_other_order(input) : input;
  const unsigned stages = floor_log2(input.shape().rows);
  for (unsigned stage = 0; stage < stages; ++stage) {
    if (progress) progress(stage, stages);
    points = pease_stage(points, spec.root, pow2(stages - 1 - stage));
  }
  if (spec.scale != 1) points = multiples(single_element(input.shape().field(), spec.scale), points);
  return spec.out_order == Order::natural ? points : in_other_order(points);
}

}  // namespace zkgpu::reference
