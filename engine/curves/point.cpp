#include "engine/curves/point.hpp"

#include "engine/base/parallel.hpp"
#include "engine/curves/group_law.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu {
namespace {

template <class F>
Affine<F> typed(const Point& point) {
  return load<Affine<F>>(point.bytes().data());
}

template <class F>
Point untyped(const Affine<F>& point) {
  return {F::group, std::as_bytes(std::span(&point, 1))};
}

template <FieldId Id>
Fq<Id> constant_term(Fq<Id> /*zero*/) {
  return Fq<Id>::from(curve_of(Id).b);
}

template <FieldId Id>
Fq2<Id> constant_term(Fq2<Id> /*zero*/) {
  const Fq2<Id> xi = Fq2<Id>::xi();
  return (curve_of(Id).family == CurveFamily::bn ? xi.inverse() : xi) * constant_term(Fq<Id>{});
}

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
  return y.squared() == x.squared() * x + b || (x == F{} && y == F{}) ? "" : off_the_curve;
}

void change_each(FieldId curve, std::span<const std::byte> from, std::span<std::byte> to,
                 const auto& change) {
  with_curve(curve, [&]<class F>(F) {
    parallel_ranges(from.size(), sizeof(F) * grain_for(16), [&](uint64_t start, uint64_t end) {
      for (uint64_t at = start; at < end; at += sizeof(F)) store(&to[at], change(load<F>(&from[at])));
    });
  });
}

// All the points share one inversion, by Montgomery's trick.
template <class F>
void store_progression(Xyzz<F> point, const Affine<F>& step, std::span<std::byte> target) {
  std::vector<Xyzz<F>> points;
  std::vector<F> products{F::one()};
  for (; points.size() < target.size() / sizeof(Affine<F>); point = point + step) {
    points.push_back(point);
    products.push_back(point.is_infinity() ? products.back() : products.back() * point.zzz);
  }
  F inverse = products.back().inverse();
  for (size_t i = points.size(); i-- > 0;) {
    store(&target[i * sizeof(Affine<F>)], points[i].affine_given(inverse * products[i]));
    if (!points[i].is_infinity()) inverse = inverse * points[i].zzz;
  }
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

// A Barreto-Naehrig curve has prime order, so all of it is G1.
bool Point::is_in_subgroup() const {
  if (group_.degree == 1 && curve_of(group_.curve).family == CurveFamily::bn) return true;
  return (field_of(group_.curve).modulus * *this).is_infinity();
}

Point operator+(const Point& a, const Point& b) {
  return with_group(a.group_,
                    [&]<class F>(F) { return untyped((Xyzz<F>{} + typed<F>(a) + typed<F>(b)).affine()); });
}

Point operator*(const Uint256& scalar, const Point& point) {
  return with_group(point.group_,
                    [&]<class F>(F) { return untyped(multiple(typed<F>(point), scalar).affine()); });
}

Point Point::operator-() const {
  return with_group(group_, [&]<class F>(F) {
    const auto [x, y] = typed<F>(*this);
    return untyped<F>({x, -y});
  });
}

std::optional<BadPoint> find_bad_point(const Group& group, std::span<const std::byte> points, Form form) {
  return with_group(group, [&]<class F>(F zero) -> std::optional<BadPoint> {
    static const F b = constant_term(zero);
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

void coordinates_to_montgomery(FieldId curve, std::span<const std::byte> from, std::span<std::byte> to) {
  change_each(curve, from, to, []<class F>(const F& stored) { return F::from(stored.residue); });
}

void coordinates_to_canonical(FieldId curve, std::span<const std::byte> from, std::span<std::byte> to) {
  change_each(curve, from, to, [](const auto& stored) { return stored.value(); });
}

void fill_progression(const Point& first, const Point& step, std::span<std::byte> points) {
  with_group(first.group(), [&]<class F>(F) {
    parallel_ranges(points.size(), 2048 * sizeof(Affine<F>), [&](uint64_t start, uint64_t end) {
      store_progression(multiple(typed<F>(step), start / sizeof(Affine<F>)) + typed<F>(first), typed<F>(step),
                        points.subspan(start, end - start));
    });
  });
}

}  // namespace zkgpu
