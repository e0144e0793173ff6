#include "engine/data/groth16.hpp"

#include "engine/data/region.hpp"

namespace zkgpu {
namespace {

Matrix joined_coordinates(FieldId curve, const std::vector<std::span<const std::byte>>& points) {
  Matrix joined = matrix_of_bytes(points);
  coordinates_to_canonical(curve, joined.bytes(), joined.writable_bytes());
  return joined.reshaped(coordinates_shape(curve, joined.bytes().size() / curve_of(curve).coordinate_bytes));
}

}  // namespace

std::array<std::pair<std::string_view, const Matrix&>, 6> lists_of(const ProvingKey& key) {
  return {{{"IC", key.verifying.public_wires},
           {"A", key.a},
           {"B1", key.b_g1},
           {"B2", key.b_g2},
           {"C", key.private_wires},
           {"H", key.h}}};
}

std::string_view fault_of_generator(const Point& point) {
  if (point.is_infinity()) return at_infinity;
  if (const auto bad = find_bad_point(point.group(), point.bytes(), Form::montgomery)) return bad->fault;
  return point.is_in_subgroup() ? "" : outside_the_subgroup;
}

std::string fault_of_single_points(const ProvingKey& key) {
  const auto& [alpha, beta, gamma, delta, public_wires] = key.verifying;
  for (const auto& [name, point] : {std::pair{"alpha", alpha},
                                    {"beta", key.beta_g1},
                                    {"beta", beta},
                                    {"gamma", gamma},
                                    {"delta", key.delta_g1},
                                    {"delta", delta}}) {
    if (const std::string_view fault = fault_of_generator(point); !fault.empty())
      return fmt::format("{} in {} {}", name, point.group().name(), fault);
  }
  return "";
}

void check_key_point(std::string_view name, const Point& point) {
  if (const std::string_view fault = fault_of_generator(point); !fault.empty())
    throw damaged_key(fmt::format("{} in {} {}", name, point.group().name(), fault));
}

Error damaged_key(std::string_view cause) {
  return bad_input("{}; the key is damaged or forged, so get it again", cause);
}

Matrix coordinates_of(const Proof& proof) {
  return joined_coordinates(proof.a.group().curve, {proof.a.bytes(), proof.b.bytes(), proof.c.bytes()});
}

Matrix coordinates_of(const VerifyingKey& key) {
  return joined_coordinates(key.alpha.group().curve, {key.alpha.bytes(), key.beta.bytes(), key.gamma.bytes(),
                                                      key.delta.bytes(), key.public_wires.bytes()});
}

}  // namespace zkgpu
