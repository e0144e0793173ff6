#include "engine/io/documents/groth16_json.hpp"

#include "engine/base/text.hpp"
#include "engine/io/circom/circom_file.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/io/documents/document_reader.hpp"
#include "engine/io/matrices/points.hpp"

namespace zkgpu::io {
namespace {

// Keys that snarkjs does not know are passed over, as it does. But one that appears twice could be read two
// ways, and Go's reader takes a key in any letter case.
const Node* find_once(const DocumentReader& json, std::string_view key) {
  const Node* first = json.root().find(key);
  for (const Node& member : json.root().items()) {
    if (first != nullptr && &member != first && lower_case(member.key()) == lower_case(key))
      throw json.error(member, fmt::format("the key {} appears twice; remove one", quote(key)));
  }
  return first;
}

const Node& get_once(const DocumentReader& json, std::string_view key) {
  find_once(json, key);
  return json.get(json.root(), key);
}

void check_protocol(const DocumentReader& json) {
  if (const Node* protocol = find_once(json, "protocol");
      protocol != nullptr && protocol->text() != "groth16")
    throw json.error(*protocol, fmt::format("the protocol is {}, and not groth16", quote(protocol->text())));
}

FieldId named_curve(const DocumentReader& json, const Node& node) {
  const std::string name = lower_case(node.text());
  for (const Curve& curve : curves) {
    if (name == curve.snarkjs_name || name == curve.name) return curve.id;
  }
  throw json.error(node, fmt::format("the curve {} is not supported; the curves are bn128 and bls12381",
                                     quote(node.text())));
}

Claim<Point> read_point(const DocumentReader& json, const Node& node, const Group& group) {
  const auto malformed = [&] {
    return json.error(node, fmt::format("a point of {} is {}", group.name(),
                                        group.degree == 1 ? "[x, y, z]" : "[[x0, x1], [y0, y1], [z0, z1]]"));
  };
  if (json.items(node).size() != 2 && node.items().size() != 3) throw malformed();
  std::vector<Uint384> values;
  for (const Node& coordinate : node.items()) {
    if (coordinate.items().size() != (group.degree == 1 ? 0 : group.degree)) throw malformed();
    for (const Node& part : group.degree == 1 ? std::span(&coordinate, 1) : json.items(coordinate))
      values.push_back(json.integer(part, group.curve));
  }
  std::vector<std::byte> stored(group.point_bytes());
  std::string_view fault;
  if (const auto failure = failure_in([&] { fault = pack_point(group, values, stored); }))
    throw json.error(node, failure->what());
  if (const auto bad = find_bad_point(group, stored, Form::canonical)) fault = bad->fault;
  if (!fault.empty()) return {Point(group), std::string(fault)};
  coordinates_to_montgomery(group.curve, stored, stored);
  return {{group, stored}};
}

VerifyingKey read_key_document(const Source& source) {
  const DocumentReader json(source, Excess::refuse, limits::verification_key);
  check_protocol(json);
  const FieldId curve = named_curve(json, get_once(json, "curve"));
  const auto point = [&](const Node& node, const Group& group) {
    const auto [value, fault] = read_point(json, node, group);
    if (!fault.empty()) throw json.error(node, "this point of the key " + fault);
    return value;
  };
  const Node& listed = get_once(json, "IC");
  const uint64_t count = json.count(get_once(json, "nPublic"), UINT32_MAX);
  if (json.items(listed).size() != count + 1)
    throw json.error(listed, fmt::format("there are {} points, where nPublic asks for {}",
                                         listed.items().size(), count + 1));
  Matrix public_wires(points_shape(g1(curve), count + 1));
  for (uint64_t wire = 0; wire <= count; ++wire)
    public_wires.set_point(wire, point(listed.items()[wire], g1(curve)));
  const auto single = [&](std::string_view name, const Group& group) {
    const Point read = point(get_once(json, fmt::format("vk_{}_{}", name, group.degree)), group);
    within(source.name(), [&] { check_key_point(name, read); });
    return read;
  };
  return {single("alpha", g1(curve)), single("beta", g2(curve)), single("gamma", g2(curve)),
          single("delta", g2(curve)), public_wires};
}

std::string point_json(const Point& point) {
  const unsigned degree = point.group().degree;
  std::vector<Uint384> values = point.coordinates();
  values.resize(3 * degree);
  values[point.is_infinity() ? degree : 2 * degree] = 1;
  std::vector<std::string> coordinates;
  for (size_t i = 0; i < values.size(); i += degree) {
    coordinates.push_back(
        degree == 1 ? fmt::format(R"("{}")", to_string(values[i]))
                    : fmt::format(R"(["{}", "{}"])", to_string(values[i]), to_string(values[i + 1])));
  }
  return fmt::format("[{}]", fmt::join(coordinates, ", "));
}

}  // namespace

VerifyingKey read_verifying_key(const Source& source) {
  return circom_kind(source).empty() || source.value() ? read_key_document(source)
                                                       : read_verifying_zkey(source);
}

Claim<Proof> read_proof(const Source& source, FieldId curve) {
  const DocumentReader json(source, Excess::refuse, limits::proof);
  check_protocol(json);
  if (const Node* named = find_once(json, "curve"); named != nullptr && named_curve(json, *named) != curve)
    throw json.error(*named, fmt::format("the proof is on {}, and the key on {}", named->text(),
                                         curve_of(curve).snarkjs_name));
  std::string first_fault;
  const auto point = [&](std::string_view key, const Group& group) {
    const auto [value, fault] = read_point(json, get_once(json, key), group);
    if (first_fault.empty() && !fault.empty()) first_fault = fmt::format("{} {}", key, fault);
    return value;
  };
  const Proof proof{point("pi_a", g1(curve)), point("pi_b", g2(curve)), point("pi_c", g1(curve))};
  return {proof, first_fault};
}

bool is_proof(const Source& source) {
  const DocumentReader json(source, Excess::refuse, limits::proof);
  return std::ranges::all_of(std::array{"pi_a", "pi_b", "pi_c"},
                             [&](const char* key) { return json.root().find(key); });
}

Claim<Matrix> read_public_wires(const Source& source, FieldId curve, uint64_t public_values) {
  // rapidsnark writes this where there are none.
  if (!source.value() && trim(source.text(), {" \t\r\n\0", 5}) == "null")
    return read_public_wires(Source::from_memory(source.path(), "[]"), curve, public_values);
  const DocumentReader json(source, Excess::refuse, limits::public_values(public_values), Node::Kind::list);
  const std::span<const Node> values = json.items(json.root());
  Claim<Matrix> wires{Matrix({curve, values.size() + 1})};
  wires.value.set(0, 1);
  for (size_t i = values.size(); i-- > 0;) {
    if (const Uint384 value = json.integer(values[i], curve); value < field_of(curve).modulus) {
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

std::string public_json(const Matrix& public_wires) {
  std::vector<std::string> values;
  for (uint64_t wire = 1; wire < public_wires.shape().rows; ++wire)
    values.push_back(fmt::format(R"("{}")", to_string(public_wires.get(wire))));
  return fmt::format("[{}]\n", fmt::join(values, ", "));
}

}  // namespace zkgpu::io
