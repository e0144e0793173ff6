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

// Returns a point of the curve that is outside the subgroup. BN254's G1 has none.
inline Point point_outside(const Group& group) {
  if (group.degree == 1)
    return point_at(group, {4, Uint384::from_hex("a989badd40d6212b33cffc3f3763e9bc760f988c9926b26d"
                                                 "a9dd85e928483446346b8ed00e1de5d5ea93e354abe706c")});
  if (group.curve == FieldId::bn254)
    return point_at(
        group, {26, 0, Uint384::from_hex("1ba5f811c219540cf9095b154013e53511695d74b4fd92d7d690c87448ac1320"),
                Uint384::from_hex("211ed2ff2cf321bee9461c6fa8665d50b5f7f445454ee45e0147517b036b9fde")});
  return point_at(group, {35, 0,
                          Uint384::from_hex("174aa20e9289432bfdd6682690e9eecc513165ecad2a0885"
                                            "97e783b5ca38d049351b67aebdec170b39b8f4e2d53fb238"),
                          Uint384::from_hex("76bd94549974bdfa705d62b08606f87a2a00af9fd6c76b23"
                                            "cf4de156e83d22875738b7dbcef557b27fd343c30aea2d9")});
}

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

// Among these scalars are those of the fewest digits mod pi, and those that are next to its multiples and
// halves.
inline Matrix awkward_scalars(FieldId curve) {
  const Field& field = field_of(curve);
  const Element cube_root = [&] {
    Element third = field.modulus;
    third.divide(3);
    return field.power(field.generator, third);
  }();
  std::vector<Element> scalars = elements_of(random_matrix({curve, 6}, 3));
  for (const Element& centre :
       {Element{0}, Element{3}, field.modulus >> 1, cube_root, field.power(cube_root, 2), field.power(2, 64),
        field.power(2, 126), field.power(2, 127), field.power(2, 128), field.power(2, 253)}) {
    for (const Element& value : {centre, field.add(centre, 1)})
      scalars.insert(scalars.end(), {value, field.negate(value)});
  }
  return matrix_of({curve, scalars.size()}, scalars);
}

// Infinity, equal points and opposite points are among these.
inline Matrix awkward_points(const Group& group, uint64_t count) {
  Matrix points(Shape{group, count});
  fill_progression(Element{77} * Point::generator(group), Point::generator(group), points.writable_bytes());
  for (uint64_t i = 3; i < count; ++i) {
    if (i % 7 < 3)
      points.set_point(i, std::array{Point(group), points.point(i - 2), -points.point(i - 3)}[i % 7]);
  }
  return points;
}

// Returns the number of each term's sum.
inline Matrix sum_numbers(const std::vector<Element>& numbers) {
  return matrix_of({Words{4}, numbers.size()}, numbers);
}

}  // namespace zkgpu
