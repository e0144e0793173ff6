// Multiples of points, a list at a time: all points of a list take each step together, and share its
// inversion.
#include "engine/base/parallel.hpp"
#include "engine/base/wipe.hpp"
#include "engine/curves/affine_lists.hpp"
#include "engine/curves/endomorphism.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::reference {
namespace {

// Multiplies each point by its digits, by Horner's rule. One set of digits may serve for all.
template <class F>
std::vector<Affine<F>> walk(const std::vector<Affine<F>>& points, std::span<const Digits> digits) {
  const std::vector<UnitMultiples<F>> multiples(points.begin(), points.end());
  std::vector<Affine<F>> sums(multiples.size()), terms(multiples.size());
  for (size_t place = most_digits_mod_pi; place-- > 0;) {
    for (size_t i = 0; i < terms.size(); ++i)
      terms[i] = multiples[i][digits[digits.size() == 1 ? 0 : i][place]];
    add_each(sums, sums);
    add_each(sums, terms);
  }
  // With its point, each of these gives a digit away.
  wipe(terms.data(), terms.size() * sizeof(Affine<F>));
  return sums;
}

template <class F>
void multiply_each(const Matrix& scalars, const Matrix& points, Matrix& result) {
  parallel_ranges(points.shape().rows, ample_list, [&](uint64_t first, uint64_t end) {
    std::vector<Digits> digits(scalars.shape().rows == 1 ? 1 : end - first);
    for (size_t i = 0; i < digits.size(); ++i)
      digits[i] = regular_digits(F::curve.id, scalars.get(scalars.shape().rows == 1 ? 0 : first + i));
    store_points(walk(load_points<F>(points.row_range(first, end - first).bytes()), digits),
                 result.row_range(first, end - first).writable_bytes());
    wipe(digits.data(), digits.size() * sizeof(Digits));
  });
}

// One point needs no doublings, given a table of its multiples by each byte in each place.
template <class F>
void multiply_one_point(const Matrix& scalars, Point point, Matrix& result) {
  std::vector<std::vector<Affine<F>>> table;
  for (Matrix row(Shape{F::group, 256}); table.size() < sizeof(Element); point = point + row.point(255)) {
    fill_progression(Point(F::group), point, row.writable_bytes());
    table.push_back(load_points<F>(row.bytes()));
  }
  parallel_ranges(scalars.shape().rows, ample_list, [&](uint64_t first, uint64_t end) {
    std::vector<Affine<F>> sums(end - first), terms(end - first);
    for (size_t place = 0; place < table.size(); ++place) {
      for (size_t i = 0; i < terms.size(); ++i)
        terms[i] =
            table[place][std::to_integer<size_t>(scalars.bytes()[(first + i) * sizeof(Element) + place])];
      add_each(sums, terms);
    }
    store_points(sums, result.row_range(first, end - first).writable_bytes());
  });
}

// Much of a real key is infinity, so the other points are gathered into full lists.
template <class F>
std::optional<uint64_t> first_not_killed_by_pi(const Matrix& points) {
  const auto point_at = [&](uint64_t row) {
    return load<Affine<F>>(&points.bytes()[row * sizeof(Affine<F>)]);
  };
  std::vector<uint64_t> rows;
  for (uint64_t row = 0; row < points.shape().rows; ++row) {
    if (!point_at(row).is_infinity()) rows.push_back(row);
  }
  const std::array<Digits, 1> pi{digits_of_pi(F::curve.id)};
  const auto search = [&](uint64_t list) -> std::optional<uint64_t> {
    const std::span own =
        std::span(rows).subspan(list * ample_list, std::min(ample_list, rows.size() - list * ample_list));
    std::vector<Affine<F>> images(own.size());
    std::ranges::transform(own, images.begin(), point_at);
    images = walk(images, pi);
    const auto found = std::ranges::find_if_not(images, &Affine<F>::is_infinity);
    return found == images.end() ? std::nullopt
                                 : std::optional(own[static_cast<size_t>(found - images.begin())]);
  };
  const auto list =
      find_first(0, ceil_div(rows.size(), ample_list), 1, [&](uint64_t i) { return search(i).has_value(); });
  return list ? search(*list) : std::nullopt;
}

}  // namespace

Matrix multiples(const Matrix& scalars, const Matrix& points) {
  Matrix result(points.shape().with_rows(std::max(scalars.shape().rows, points.shape().rows)));
  with_group(points.shape().group(), [&]<class F>(F) {
    if (points.shape().rows < scalars.shape().rows)
      return multiply_one_point<F>(scalars, points.point(0), result);
    multiply_each<F>(scalars, points, result);
  });
  return result;
}

std::optional<uint64_t> first_outside_subgroup(const Matrix& points) {
  return with_group(points.shape().group(), [&]<class F>(F) { return first_not_killed_by_pi<F>(points); });
}

}  // namespace zkgpu::reference
