// Points of a group that is known at run time. In memory a point is x, then y, in Montgomery form, as in a
// .zkey. Infinity is all zeros.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/curves/curve.hpp"
#include "engine/math/form.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu {

// One point. Each operation costs an inversion, so bulk work uses the types of group_law.hpp.
class Point {
 public:
  // Makes the point at infinity.
  explicit Point(const Group& group = {FieldId::bn254}) : group_(group) {}
  // Reads the point at the start of `stored`.
  Point(const Group& group, std::span<const std::byte> stored);
  static Point generator(const Group& group);

  // These two convert from and to an Affine<F> of group_law.hpp.
  template <class Typed>
  static Point of(const Typed& point) {
    return {decltype(point.x)::group, std::as_bytes(std::span(&point, 1))};
  }
  template <class Typed>
  [[nodiscard]] Typed typed() const {
    return load<Typed>(bytes_.data());
  }

  [[nodiscard]] const Group& group() const { return group_; }
  [[nodiscard]] std::span<const std::byte> bytes() const {
    return std::span(bytes_).first(group_.point_bytes());
  }
  // Returns the canonical values of x and y, each from its constant term up.
  [[nodiscard]] std::vector<Uint384> coordinates() const;

  [[nodiscard]] bool is_infinity() const { return *this == Point(group_); }
  // The point must be on its curve.
  [[nodiscard]] bool is_in_subgroup() const;

  friend bool operator==(const Point&, const Point&) = default;
  friend Point operator+(const Point& a, const Point& b);
  friend Point operator*(const Uint256& scalar, const Point& point);
  Point operator-() const;

 private:
  Group group_;
  std::array<std::byte, 4 * sizeof(Uint384)> bytes_{};
};

inline bool equal_but_for_sign(const Point& a, const Point& b) { return a == b || a == -b; }

// The functions below run in parallel.

// Each of these faults completes the sentence "point 3 ...".
inline constexpr std::string_view off_the_curve = "is not on the curve";
inline constexpr std::string_view at_infinity = "is the point at infinity";
inline constexpr std::string_view outside_the_subgroup = "is outside its subgroup";
inline constexpr std::string_view coordinate_out_of_range =
    "has a coordinate that is not below the curve's prime";

struct BadPoint {
  uint64_t index;
  std::string_view fault;
};

// Returns the first stored point that is off the curve, or has a coordinate of q or more.
std::optional<BadPoint> find_bad_point(const Group& group, std::span<const std::byte> points, Form form);
std::optional<BadPoint> find_infinity(const Group& group, std::span<const std::byte> points);

// Both conversions need coordinates below q. `from` and `to` may be the same span.
void coordinates_to_montgomery(FieldId curve, std::span<const std::byte> from, std::span<std::byte> to);
void coordinates_to_canonical(FieldId curve, std::span<const std::byte> from, std::span<std::byte> to);

enum class Sign { plus, minus };

// Adds each of the terms to the sum in the same place, or subtracts it.
void add_points(const Group& group, std::span<const std::byte> terms, std::span<std::byte> sums,
                Sign sign = Sign::plus);

// Fills the memory with first, first + step, first + 2 step and so on.
void fill_progression(const Point& first, const Point& step, std::span<std::byte> points);

}  // namespace zkgpu
