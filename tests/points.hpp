// The chord-and-tangent law on GMP's integers, as the oracle for curves, and the sums that are hard to get
// right.
#pragma once

#include "engine/curves/point.hpp"
#include "tests/integers.hpp"

namespace zkgpu {

inline constexpr std::array every_group{g1(FieldId::bn254), g2(FieldId::bn254), g1(FieldId::bls12_381),
                                        g2(FieldId::bls12_381)};

inline std::ostream& operator<<(std::ostream& out, const Group& group) { return out << group.name(); }

inline std::ostream& operator<<(std::ostream& out, const Point& point) {
  for (const Uint384& coordinate : point.coordinates()) out << to_string(coordinate) << ' ';
  return out;
}

// Takes canonical coordinates.
inline Point point_at(const Group& group, const std::vector<Uint384>& coordinates) {
  std::vector<std::byte> bytes;
  for (const Uint384& value : coordinates) {
    std::ranges::copy(std::as_bytes(std::span(value.words)).first(curve_of(group.curve).coordinate_bytes),
                      std::back_inserter(bytes));
  }
  coordinates_to_montgomery(group.curve, bytes, bytes);
  return {group, bytes};
}

// It lies outside the subgroup, and its x is 0.
inline Point point_of_order_three() { return point_at(g1(FieldId::bls12_381), {0, 2}); }

inline Matrix list_of(const std::vector<Point>& points) {
  Matrix list(Shape{points.front().group(), points.size()});
  for (size_t i = 0; i < points.size(); ++i) list.set_point(i, points[i]);
  return list;
}

// It works in Fq2, of which Fq is a part.
class Textbook {
 public:
  explicit Textbook(const Group& group) : group_(group), q_(integer(curve_of(group.curve).modulus)) {}

  [[nodiscard]] Point sum(const std::vector<Element>& scalars, const Matrix& points) const {
    Place total;
    for (unsigned bit = 256; bit-- > 0;) {
      total = add(total, total);
      for (size_t i = 0; i < scalars.size(); ++i) {
        if (scalars[i].bit(bit)) total = add(total, place_of(points.point(i)));
      }
    }
    if (!total) return Point(group_);
    std::vector<Uint384> coordinates;
    for (const Number& number : *total) {
      for (unsigned i = 0; i < group_.degree; ++i)
        coordinates.push_back(Uint384::from_decimal(number[i].get_str()));
    }
    return point_at(group_, coordinates);
  }

 private:
  using Number = std::array<mpz_class, 2>;
  using Place = std::optional<std::array<Number, 2>>;

  [[nodiscard]] Place place_of(const Point& point) const {
    if (point.is_infinity()) return std::nullopt;
    std::array<Number, 2> place;
    const std::vector<Uint384> coordinates = point.coordinates();
    for (size_t i = 0; i < coordinates.size(); ++i)
      place[i / group_.degree][i % group_.degree] = integer(coordinates[i]);
    return place;
  }

  [[nodiscard]] Number reduced(const mpz_class& real, const mpz_class& imaginary) const {
    return {(real % q_ + q_) % q_, (imaginary % q_ + q_) % q_};
  }
  [[nodiscard]] Number minus(const Number& a, const Number& b) const {
    return reduced(a[0] - b[0], a[1] - b[1]);
  }
  [[nodiscard]] Number times(const Number& a, const Number& b) const {
    return reduced(a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]);
  }
  [[nodiscard]] Number over(const Number& a, const Number& b) const {
    mpz_class scale = b[0] * b[0] + b[1] * b[1];
    mpz_invert(scale.get_mpz_t(), scale.get_mpz_t(), q_.get_mpz_t());
    return times(a, {b[0] * scale, -b[1] * scale});
  }

  [[nodiscard]] Place add(const Place& a, const Place& b) const {
    if (!a || !b) return a ? a : b;
    const auto& [x1, y1] = *a;
    const auto& [x2, y2] = *b;
    if (x1 == x2 && y1 != y2) return std::nullopt;
    const Number slope =
        x1 == x2 ? over(times({3, 0}, times(x1, x1)), times({2, 0}, y1)) : over(minus(y2, y1), minus(x2, x1));
    const Number x = minus(minus(times(slope, slope), x1), x2);
    return std::array{x, minus(times(slope, minus(x1, x)), y1)};
  }

  Group group_;
  mpz_class q_;
};

struct Sum {
  std::string name;
  Matrix scalars, points;
};

// Equal, opposite and infinite points meet in a bucket, among the pieces of one, and among the buckets.
inline std::vector<Sum> awkward_sums(const Group& group, uint64_t count) {
  const Field& field = field_of(group.curve);
  const Point p = Element{77} * Point::generator(group), infinity(group);
  const Matrix random = random_matrix({field.id, count}, 5);
  Matrix distinct(Shape{group, count});
  fill_progression(p, Point::generator(group), distinct.writable_bytes());

  const auto in_turn = [&]<class T>(std::vector<T> choices) {
    for (size_t i = 0; choices.size() < count; ++i) choices.push_back(T(choices[i]));
    choices.resize(count);
    return choices;
  };
  const auto scalars = [&](const std::vector<Element>& choices) {
    return matrix_of(random.shape(), in_turn(choices));
  };
  const auto points = [&](const std::vector<Point>& choices) { return list_of(in_turn(choices)); };
  std::vector<Element> small, edges{field.negate(1), field.negate(2)};
  for (uint64_t i = 0; i < count; ++i) small.emplace_back(i);
  for (unsigned bit = 0; bit < 253; bit += 7)
    edges.insert(edges.end(), {field.power(2, bit), field.power(2, bit) - 1});

  std::vector<Sum> sums{
      {"random", random, distinct},
      {"one point", random, points({p})},
      {"one point and one scalar", scalars({random.get(0)}), points({p})},
      {"one point in every bucket", scalars(small), points({p})},
      {"opposite points", scalars({random.get(0)}), points({p, -p})},
      {"opposite buckets", scalars(small), points({p, -p, -p, p})},
      {"opposite scalars", scalars({random.get(0), field.negate(random.get(0))}), points({p})},
      {"some infinities", random, points({infinity, p, infinity, p + p, -p})},
      {"only infinities", random, points({infinity})},
      {"zeros", scalars({0}), distinct},
      {"bits", scalars({0, 1, 1, random.get(0), 0}), distinct},
      {"carries", scalars(edges), distinct}};
  if (group == point_of_order_three().group())
    sums.push_back({"outside the subgroup", scalars(edges),
                    points({point_of_order_three(), p, p + point_of_order_three()})});
  return sums;
}

}  // namespace zkgpu
