#include "engine/io/documents/groth16_json.hpp"

#include <nlohmann/json.hpp>

#include "engine/base/text.hpp"
#include "engine/io/circom/circom_file.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/io/documents/json.hpp"
#include "engine/io/matrices/points.hpp"

namespace zkgpu::io {
namespace {

// Returns the value under a key. Unknown keys are passed over, as snarkjs does. But one that appears twice
// could be read two ways, and Go's reader takes a key in any letter case.
JsonValue member(const JsonValue& root, std::string_view key) {
  const Node& first = root[key].node;
  for (const Node& other : root.node.items()) {
    if (&other != &first && lower_case(other.key()) == lower_case(key))
      throw root.source.error(other.offset(), "the key {} appears twice; remove one", quote(key));
  }
  return root[key];
}

void check_protocol(const JsonValue& root) {
  if (root.find("protocol") && member(root, "protocol").node.text() != "groth16")
    throw root["protocol"].error("the protocol is {}, and not groth16", quote(root["protocol"].node.text()));
}

FieldId named_curve(const JsonValue& root) {
  const std::string name = lower_case(member(root, "curve").node.text());
  for (const Curve& curve : curves) {
    if (name == curve.snarkjs_name || name == curve.name) return curve.id;
  }
  throw root["curve"].error("the curve {} is not supported; the curves are bn128 and bls12381", quote(name));
}

Claim<Point> read_point(const JsonValue& point, const Group& group) {
  const auto malformed = [&] {
    return point.error("a point of {} is {}", group.name(),
                       group.degree == 1 ? "[x, y, z]" : "[[x0, x1], [y0, y1], [z0, z1]]");
  };
  if (point.node.items().size() != 2 && point.node.items().size() != 3) throw malformed();
  std::vector<Uint384> values;
  for (const JsonValue& coordinate : point.items()) {
    if (coordinate.node.items().size() != (group.degree == 1 ? 0 : group.degree)) throw malformed();
    for (const JsonValue& part : group.degree == 1 ? std::vector{coordinate} : coordinate.items())
      values.push_back(part.integer());
  }
  std::vector<std::byte> stored(group.point_bytes());
  std::string_view fault =
      point.source.read_at(point.node.offset(), [&] { return pack_point(group, values, stored); });
  if (const auto bad = find_bad_point(group, stored, Form::canonical)) fault = bad->fault;
  if (!fault.empty()) return {Point(group), std::string(fault)};
  coordinates_to_montgomery(group.curve, stored, stored);
  return {{group, stored}};
}

VerifyingKey read_key_document(const JsonValue& root) {
  check_protocol(root);
  const FieldId curve = named_curve(root);
  const auto point = [&](const JsonValue& written, const Group& group) {
    const auto [value, fault] = read_point(written, group);
    if (!fault.empty()) throw written.error("this point of the key {}", fault);
    return value;
  };
  const std::vector<JsonValue> listed = member(root, "IC").items();
  if (const uint64_t count = member(root, "nPublic").count(UINT32_MAX) + 1; listed.size() != count)
    throw root["IC"].error("there are {} points, where nPublic asks for {}", listed.size(), count);
  Matrix public_wires(Shape{g1(curve), listed.size()});
  for (size_t wire = 0; wire < listed.size(); ++wire)
    public_wires.set_point(wire, point(listed[wire], g1(curve)));
  const auto single = [&](std::string_view name, const Group& group) {
    const Point read = point(member(root, fmt::format("vk_{}_{}", name, group.degree)), group);
    within(root.source.name(), [&] { check_key_point(name, read); });
    return read;
  };
  return {single("alpha", g1(curve)), single("beta", g2(curve)), single("gamma", g2(curve)),
          single("delta", g2(curve)), public_wires};
}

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

VerifyingKey read_verifying_key(const Source& source) {
  if (!circom_kind(source).empty() && !source.value()) return read_verifying_zkey(source);
  return read_key_document(JsonDocument(source, Excess::refuse, limits::verification_key).root());
}

Claim<Proof> read_proof(const Source& source, FieldId curve) {
  const JsonDocument json(source, Excess::refuse, limits::proof);
  const JsonValue root = json.root();
  check_protocol(root);
  if (const auto named = root.find("curve"); named && named_curve(root) != curve)
    throw named->error("the proof is on {}, and the key on {}", named->node.text(),
                       curve_of(curve).snarkjs_name);
  std::string first_fault;
  const auto point = [&](std::string_view key, const Group& group) {
    const auto [value, fault] = read_point(member(root, key), group);
    if (first_fault.empty() && !fault.empty()) first_fault = fmt::format("{} {}", key, fault);
    return value;
  };
  const Proof proof{point("pi_a", g1(curve)), point("pi_b", g2(curve)), point("pi_c", g1(curve))};
  return {proof, first_fault};
}

bool is_proof(const Source& source) {
  const JsonDocument json(source, Excess::refuse, limits::proof);
  return json.root().find("pi_a") && json.root().find("pi_b") && json.root().find("pi_c");
}

Claim<Matrix> read_public_wires(const Source& source, FieldId curve, uint64_t public_values) {
  // rapidsnark writes this where there are none.
  if (!source.value() && trim(source.text(), {" \t\r\n\0", 5}) == "null")
    return read_public_wires(Source::from_memory(source.path(), "[]"), curve, public_values);
  const JsonDocument json(source, Excess::refuse, limits::public_values(public_values), Node::Kind::list);
  const std::vector<JsonValue> values = json.root().items();
  Claim<Matrix> wires{Matrix({curve, values.size() + 1})};
  wires.value.set(0, 1);
  for (size_t i = values.size(); i-- > 0;) {
    if (const Uint384 value = values[i].integer(); value < field_of(curve).modulus) {
      wires.value.set(i + 1, Element{value});
    } else {
      wires.fault = fmt::format("public value {} is not below the {} prime", i, field_of(curve).name);
    }
  }
  return wires;
}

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
