#include "engine/io/documents/groth16_json.hpp"

#include <nlohmann/json.hpp>

namespace zkgpu::io {
namespace {

// A point has snarkjs's z, which is 1, or 0 for infinity.
std::vector<Uint384> with_z(const Point& point) {
  const unsigned degree = point.group().degree;
  std::vector<Uint384> values = point.coordinates();
  values.resize(3 * degree);
  values[point.is_infinity() ? degree : 2 * degree] = 1;
  return values;
}

// Returns the values as decimal strings, in lists that are nested to those lengths.
nlohmann::ordered_json nested(std::span<const Uint384> values, std::span<const size_t> lengths) {
  if (lengths.empty()) return to_string(values.front());
  nlohmann::ordered_json list;
  for (size_t each = values.size() / lengths.front(); !values.empty(); values = values.subspan(each))
    list.push_back(nested(values.first(each), lengths.subspan(1)));
  return list;
}

nlohmann::ordered_json point_value(const Point& point) {
  constexpr std::array<size_t, 2> lengths{3, 2};
  return nested(with_z(point), std::span(lengths).first(point.group().degree));
}

std::string point_json(const Point& point) {
  std::string text;
  for (const char character : point_value(point).dump())
    text += character == ',' ? ", " : std::string{character};
  return text;
}

}  // namespace

std::string proof_json(const Proof& proof) {
  return fmt::format(R"({{"pi_a": {}, "pi_b": {}, "pi_c": {}, "protocol": "groth16", "curve": "{}"}})"
                     "\n",
                     point_json(proof.a), point_json(proof.b), point_json(proof.c),
                     curve_of(proof.a.group().curve).snarkjs_name);
}

std::string verifying_key_json(const VerifyingKey& key, std::span<const Uint384> alpha_beta) {
  nlohmann::ordered_json json{{"protocol", "groth16"},
                              {"curve", curve_of(key.alpha.group().curve).snarkjs_name},
                              {"nPublic", key.public_wires.shape().rows - 1},
                              {"vk_alpha_1", point_value(key.alpha)},
                              {"vk_beta_2", point_value(key.beta)},
                              {"vk_gamma_2", point_value(key.gamma)},
                              {"vk_delta_2", point_value(key.delta)},
                              {"vk_alphabeta_12", nested(alpha_beta, std::array<size_t, 3>{2, 3, 2})}};
  for (uint64_t wire = 0; wire < key.public_wires.shape().rows; ++wire)
    json["IC"].push_back(point_value(key.public_wires.point(wire)));
  return json.dump(1);
}

std::string public_json(const Matrix& public_wires) {
  std::vector<std::string> values;
  for (uint64_t wire = 1; wire < public_wires.shape().rows; ++wire)
    values.push_back(fmt::format(R"("{}")", to_string(public_wires.get(wire))));
  return fmt::format("[{}]\n", fmt::join(values, ", "));
}

}  // namespace zkgpu::io
