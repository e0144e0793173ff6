#include "engine/curves/point.hpp"

#include "engine/base/parallel.hpp"
#include "engine/curves/affine_lists.hpp"
#include "engine/curves/endomorphism.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu {
namespace {

// Returns nothing for a good point.
template <class F>
std::string_view fault_of(const std::byte* stored, Form form, const F& b) {
  using Base = Fq<F::group.curve>;
  auto parts = load<std::array<Base, 2 * F::group.degree>>(stored);
  for (Base& part : parts) {
    if (part.residue >= Base::q) return coordinate_out_of_range;
    if (form == Form::canonical) part = Base::from(part.residue);
  }
  const auto [x, y] = std::bit_cast<Affine<F>>(parts);
  return (x == F{} && y == F{}) || y.squared() == x.squared() * x + b ? "" : off_the_curve;
}

void change_each(FieldId curve, std::span<const std::byte> from, std::span<std::byte> to,
                 const auto& change) {
  with_curve(curve, [&]<class F>(F) {
    parallel_ranges(from.size(), sizeof(F) * grain_for(16), [&](uint64_t start, uint64_t end) {
      for (uint64_t at = start; at < end; at += sizeof(F)) store(&to[at], change(load<F>(&from[at])));
    });
  });
}

template <class F>
void store_progression(Xyzz<F> point, const Affine<F>& step, std::span<std::byte> target) {
  std::vector<Xyzz<F>> points;
  for (; points.size() < target.size() / sizeof(Affine<F>); point = point + step) points.push_back(point);
  store_affine(points, target);
}

}  // namespace

Point::Point(const Group& group, std::span<const std::byte> stored) : group_(group) {
  std::ranges::copy(stored.first(group.point_bytes()), bytes_.begin());
}

Point Point::generator(const Group& group) {
  const Curve& curve = curve_of(group.curve);
  Point point(group);
  for (size_t i = 0; i < 2 * group.degree; ++i) {
    const Uint384& value = group.degree == 1 ? curve.g1_generator.at(i) : curve.g2_generator.at(i);
    std::memcpy(&point.bytes_[i * curve.coordinate_bytes], &value, curve.coordinate_bytes);
  }
  coordinates_to_montgomery(group.curve, point.bytes(), point.bytes_);
  return point;
}

std::vector<Uint384> Point::coordinates() const {
  std::vector<Uint384> values;
  with_curve(group_.curve, [&]<class F>(F) {
    for (size_t at = 0; at < bytes().size(); at += sizeof(F))
      values.emplace_back(load<F>(&bytes_[at]).value());
  });
  return values;
}

bool Point::is_in_subgroup() const { return group_.is_whole_curve() || is_killed_by_pi(*this); }

Point operator+(const Point& a, const Point& b) {
  return with_group(a.group_, [&]<class F>(F) {
    return Point::of((Xyzz<F>{} + a.typed<Affine<F>>() + b.typed<Affine<F>>()).affine());
  });
}

Point operator*(const Uint256& scalar, const Point& point) {
  return with_group(point.group_, [&]<class F>(F) {
    return Point::of(multiple(point.typed<Affine<F>>(), scalar).affine());
  });
}

Point Point::operator-() const {
  return with_group(group_, [&]<class F>(F) { return of(-typed<Affine<F>>()); });
}

std::optional<BadPoint> find_bad_point(const Group& group, std::span<const std::byte> points, Form form) {
  return with_group(group, [&]<class F>(F) -> std::optional<BadPoint> {
    static const F b = F::curve_constant();
    const auto fault_at = [&](uint64_t index) {
      return fault_of(&points[index * sizeof(Affine<F>)], form, b);
    };
    const auto is_bad = [&](uint64_t index) { return !fault_at(index).empty(); };
    const std::optional<uint64_t> first =
        find_first(0, points.size() / sizeof(Affine<F>), grain_for(64), is_bad);
    if (!first) return std::nullopt;
    return BadPoint{*first, fault_at(*first)};
  });
}

std::optional<BadPoint> find_infinity(const Group& group, std::span<const std::byte> points) {
  const std::optional<uint64_t> first = with_group(group, [&]<class F>(F) {
    return find_first(0, points.size() / sizeof(Affine<F>), grain_for(1), [&](uint64_t index) {
      return load<Affine<F>>(&points[index * sizeof(Affine<F>)]).is_infinity();
    });
  });
  return first ? std::optional(BadPoint{*first, at_infinity}) : std::nullopt;
}

void coordinates_to_montgomery(FieldId curve, std::span<const std::byte> from, std::span<std::byte> to) {
  change_each(curve, from, to, []<class F>(const F& stored) { return F::from(stored.residue); });
}

void coordinates_to_canonical(FieldId curve, std::span<const std::byte> from, std::span<std::byte> to) {
  change_each(curve, from, to, [](const auto& stored) { return stored.value(); });
}

void add_points(const Group& group, std::span<const std::byte> terms, std::span<std::byte> sums, Sign sign) {
  with_group(group, [&]<class F>(F) {
    parallel_ranges(sums.size(), ample_list * sizeof(Affine<F>), [&](uint64_t start, uint64_t end) {
      std::vector own = load_points<F>(sums.subspan(start, end - start));
      std::vector others = load_points<F>(terms.subspan(start, end - start));
      if (sign == Sign::minus) std::ranges::transform(others, others.begin(), std::negate{});
      add_each(own, others);
      store_points(own, sums.subspan(start));
    });
  });
}

void fill_progression(const Point& first, const Point& step, std::span<std::byte> points) {
  with_group(first.group(), [&]<class F>(F) {
    parallel_ranges(points.size(), 2048 * sizeof(Affine<F>), [&](uint64_t start, uint64_t end) {
      store_progression(
          multiple(step.typed<Affine<F>>(), Uint256{start / sizeof(Affine<F>)}) + first.typed<Affine<F>>(),
          step.typed<Affine<F>>(), points.subspan(start, end - start));
    });
  });
}

}  // namespace zkgpu
