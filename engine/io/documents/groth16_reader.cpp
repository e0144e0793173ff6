#include "engine/io/documents/groth16_reader.hpp"

#include "engine/base/text.hpp"
#include "engine/io/circom/circom_file.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/io/documents/point_json.hpp"
#include "engine/io/matrices/brackets.hpp"
#include "engine/io/matrices/npy.hpp"
#include "engine/io/matrices/points.hpp"
#include "engine/io/matrices/raw_bytes.hpp"

namespace zkgpu::io {
namespace {

// rapidsnark pads its files with zero bytes.
constexpr std::string_view padding{" \t\r\n\0", 5};

// Returns the file without the zero bytes after its text, if that is all that keeps it from being text.
Source unpadded(const Source& source) {
  const std::string_view text = source.value() ? "" : source.text(), kept = text.substr(0, text.find('\0'));
  const bool is_padded = kept.size() < text.size() && trim(text.substr(kept.size()), padding).empty();
  return is_padded ? Source::from_memory(source.path(), kept) : source;
}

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
  if (root.find("protocol") && !is_among(member(root, "protocol").node.text(), "groth16 groth"))
    throw root["protocol"].error("the protocol is {}, and not groth16", quote(root["protocol"].node.text()));
}

// snarkjs reads only the letters and digits of the name, in any case.
FieldId named_curve(const JsonValue& root) {
  const std::string_view written = member(root, "curve").node.text();
  std::string name = lower_case(written);
  std::erase_if(name, [](char c) { return c == '_' || c == '-' || c == ' '; });
  if (name == "altbn128") return FieldId::bn254;
  for (const Curve& curve : curves) {
    if (name == curve.snarkjs_name || name == curve.name) return curve.id;
  }
  throw root["curve"].error("the curve {} is not supported; the curves are bn128 and bls12381",
                            quote(written));
}

// `values` are as pack_point takes them. `if_swapped` is the advice where the halves are in the wrong order.
Claim<Point> claimed_point(const Group& group, std::span<const Uint384> values, bool has_c1_first,
                           std::string_view if_swapped) {
  std::vector<std::byte> stored(group.point_bytes());
  std::string_view fault = pack_point(group, values, stored);
  if (has_c1_first && group.degree == 2) swap_halves(group.curve, stored);
  if (const auto bad = find_bad_point(group, stored, Form::canonical)) {
    if (has_swapped_halves(group, stored))
      return {Point(group), fmt::format("{}; {}", bad->fault, if_swapped)};
    fault = bad->fault;
  }
  if (!fault.empty()) return {Point(group), std::string(fault)};
  coordinates_to_montgomery(group.curve, stored, stored);
  return {{group, stored}};
}

Claim<Point> read_point(const JsonValue& point, const Group& group, bool is_call_data = false) {
  const std::vector<Uint384> values = point_values(point, group);
  if (is_call_data && values.size() != 2 * group.degree) throw point.error("a point of call data has no z");
  return point.source.read_at(point.node.offset(), [&] {
    return claimed_point(group, values, is_call_data,
                         is_call_data
                             ? "it would be with its halves in the other order, as Solidity has c1 first"
                             : swapped_halves);
  });
}

VerifyingKey read_key_document(const JsonValue& root) {
  if (root.find("pi_a"))
    throw root.error("this is a proof, where the verification key is expected; the order is VK PUBLIC PROOF");
  check_protocol(root);
  const FieldId curve = named_curve(root);
  const auto point = [&](const JsonValue& written, const Group& group) {
    const auto [value, fault] = read_point(written, group);
    if (!fault.empty()) throw written.error("this point of the key {}", fault);
    return value;
  };
  const std::vector<JsonValue> listed = member(root, "IC").items();
  const uint64_t count = root.find("nPublic") ? member(root, "nPublic").count(UINT32_MAX) + 1
                                              : std::max<uint64_t>(listed.size(), 1);
  if (listed.size() != count)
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

// `read` takes a point's number, from 0 to 2, and its group.
Claim<Proof> proof_of(FieldId curve, const std::function<Claim<Point>(size_t, const Group&)>& read) {
  std::string first_fault;
  const auto point = [&](size_t index, const Group& group) {
    const auto [value, fault] = read(index, group);
    if (first_fault.empty() && !fault.empty()) first_fault = fmt::format("pi_{} {}", "abc"[index], fault);
    return value;
  };
  const Proof proof{point(0, g1(curve)), point(1, g2(curve)), point(2, g1(curve))};
  return {proof, first_fault};
}

Claim<Proof> read_proof_object(const JsonValue& outer, FieldId curve) {
  if (outer.find("proof") && outer.find("pi_a"))
    throw outer.error("this is a proof, and holds another under the key proof; remove one");
  const JsonValue root = outer.find("proof") ? member(outer, "proof") : outer;
  if (root.find("Ar"))
    throw root.error("this is gnark's proof; write Ar, Bs and Krs as snarkjs's pi_a, pi_b and pi_c");
  check_protocol(root);
  if (const auto named = root.find("curve"); named && named_curve(root) != curve)
    throw named->error("the proof is on {}, and the key on {}", named->node.text(),
                       curve_of(curve).snarkjs_name);
  return proof_of(curve, [&](size_t index, const Group& group) {
    return read_point(member(root, fmt::format("pi_{}", "abc"[index])), group);
  });
}

// snarkjs writes call data as "A,B,C,PUBLIC". Returns that as one JSON array, or none for any other file.
std::optional<Source> as_call_data(const Source& source) {
  const std::string_view text = source.value() ? "" : trim(source.text(), padding);
  const size_t end_of_a = text.find(']');
  if (!text.starts_with('[') || end_of_a == text.npos) return std::nullopt;
  std::string after(text.substr(end_of_a + 1, 256));
  std::erase_if(after, is_space);
  if (!after.starts_with(",[[")) return std::nullopt;
  const bool is_one_array = text.find('[', 1) < end_of_a;
  return is_one_array ? source : Source::from_memory(source.path(), fmt::format("[{}]", text));
}

std::vector<JsonValue> parts_of_call_data(const JsonDocument& json) {
  if (json.root().array().size() != 4)
    throw json.root().error("Solidity's call data is four arrays: A, B, C and the public values");
  return json.root().items();
}

std::vector<Uint384> read_coordinates(const Source& source, Format format, FieldId curve, Endian endian) {
  const Shape shape = coordinates_shape(curve);
  const auto require_all = [&](uint64_t count) {
    if (count == shape.elements()) return;
    throw bad_input("{} holds {} numbers, and a proof on {} is {} coordinates; the order is VK PUBLIC PROOF",
                    source.name(), count, curve_of(curve).name, shape.elements());
  };
  Matrix words;
  if (is_raw(format)) {
    const RawBytes raw(source, format, {.type = shape.type, .bytes = {endian}});
    require_all(raw.elements());
    words = raw.words(shape);
  } else if (format == Format::npy) {
    const NpyArray array(source, shape.element_bytes());
    require_all(array.elements());
    words = array.words(shape, Excess::refuse);
  } else {
    List list = read_list(source, format, CoordinateScanner(curve));
    require_all(list.size());
    words = Matrix({Words{sizeof(Uint384)}, shape.elements()}, std::move(list.words).release());
  }
  std::vector<Uint384> values(shape.elements());
  const size_t each = words.shape().element_bytes();
  for (size_t i = 0; i < values.size(); ++i)
    std::memcpy(values[i].words.data(), &words.bytes()[i * each], each);
  return values;
}

Claim<Proof> read_listed_proof(const Source& source, Format format, FieldId curve,
                               const ProofFormat& stated) {
  const auto read_with = [&](Endian endian, bool has_c1_first) {
    const std::vector<Uint384> values = read_coordinates(source, format, curve, endian);
    return proof_of(curve, [&](size_t index, const Group& group) {
      return claimed_point(
          group, std::span(values).subspan(std::array<size_t, 3>{0, 2, 6}.at(index), 2 * group.degree),
          has_c1_first, "its halves are in the other order");
    });
  };
  Claim<Proof> claim = read_with(stated.is_ethereum ? Endian::big : stated.endian, stated.is_ethereum);
  if (claim.fault.empty()) return claim;
  const Error refusal = failed_check("the proof is invalid as it was read: {}", claim.fault);
  if (read_with(Endian::big, true).fault.empty())
    throw refusal.remedy("it is in Ethereum's form, so give", parameter::ethereum);
  for (const Endian endian : {Endian::little, Endian::big}) {
    if (!read_with(endian, false).fault.empty()) continue;
    throw stated.is_ethereum
        ? refusal.remedy("it has c0 first, so drop", parameter::ethereum)
        : refusal.remedy("its bytes are in the other order, so give", parameter::in_endian, name_of(endian));
  }
  return claim;
}

// One word of hex of a proof's size needs no option, and nor do its bytes where they resemble a packed file.
Format format_of_proof(const Source& source, FieldId curve, std::optional<Format> stated) {
  if (stated || source.value()) return detect_format(source, stated);
  const uint64_t bytes = coordinates_shape(curve).bytes();
  std::string_view word = unquoted(trim(source.text(), " \t\r\n"));
  if (word.starts_with("0x")) word.remove_prefix(2);
  if (word.size() == 2 * bytes && consists_of(word, "0123456789abcdefABCDEF")) return Format::hex;
  if (source.bytes().size() == bytes && failure_in([&] { detect_format(source); })) return Format::bin;
  return detect_format(source);
}

Claim<Matrix> wires_of(const JsonValue& list, FieldId curve) {
  const std::vector<JsonValue> values =
      list.node.kind() == Node::Kind::null ? std::vector<JsonValue>{} : list.items();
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

JsonValue public_member(const JsonValue& root) {
  if (root.find("pi_a"))
    throw root.error("this is a proof, where the public values are expected; the order is VK PUBLIC PROOF");
  std::vector<std::string_view> keys{"public", "publicSignals", "pub_signals"};
  std::erase_if(keys, [&](std::string_view key) { return !root.find(key); });
  if (keys.size() != 1)
    throw root.error(
        "the public values are an array, or just one of the members public, publicSignals and pub_signals");
  return member(root, keys.front());
}

}  // namespace

VerifyingKey read_verifying_key(const Source& source) {
  if (!circom_kind(source).empty() && !source.value()) return read_verifying_zkey(source);
  check_size(source, limits::verification_key);
  const Source text = unpadded(source);
  return read_key_document(JsonDocument(text, Excess::refuse, limits::verification_key).root());
}

Claim<Proof> read_proof(const Source& file, FieldId curve, const ProofFormat& stated,
                        uint64_t public_values) {
  const limits::Document limit = limits::proof_beside(public_values);
  check_size(file, limit);
  const bool may_be_binary =
      file.bytes().size() == coordinates_shape(curve).bytes() || file.text().starts_with(npy_magic);
  const Source source = may_be_binary ? file : unpadded(file);
  const Format format = format_of_proof(source, curve, stated.format);
  if (format == Format::json && is_document(source)) {
    if (stated.is_ethereum)
      throw bad_input("is for a proof in any format but JSON, and {} is JSON", source.name())
          .about(parameter::ethereum);
    return read_proof_object(JsonDocument(source, Excess::refuse, limit).root(), curve);
  }
  const std::optional<Source> call_data = format == Format::json ? as_call_data(source) : std::nullopt;
  if (!call_data) return read_listed_proof(source, format, curve, stated);
  const JsonDocument json(*call_data, Excess::refuse, limit, Node::Kind::list);
  return proof_of(curve, [parts = parts_of_call_data(json)](size_t index, const Group& group) {
    return read_point(parts[index], group, true);
  });
}

Claim<Matrix> read_public_wires(const Source& file, FieldId curve, uint64_t public_values) {
  const limits::Document limit = limits::public_values(public_values);
  check_size(file, limit);
  const Source source = unpadded(file);
  if (const std::optional<Source> call_data = as_call_data(source))
    return wires_of(
        parts_of_call_data(JsonDocument(*call_data, Excess::refuse, limit, Node::Kind::list)).back(), curve);
  if (is_document(source))
    return wires_of(public_member(JsonDocument(source, Excess::refuse, limit).root()), curve);
  std::string text(source.value() ? "" : source.text());
  // rapidsnark writes this where there are none.
  if (trim(text, padding) == "null") text = "[]";
  // A list may follow comments. Their lines stay, for the sake of the places in messages.
  const auto comments = std::span(text).first(blanks_length(text));
  std::ranges::replace_if(comments, std::not_fn(is_space), ' ');
  const Source list = source.value() ? source : Source::from_memory(source.path(), text);
  return wires_of(JsonDocument(list, Excess::refuse, limit, Node::Kind::list).root(), curve);
}

bool is_proof(const Source& source) {
  const JsonDocument json(source, Excess::refuse, limits::proof);
  return json.root().find("pi_a") && json.root().find("pi_b") && json.root().find("pi_c");
}

Matrix ethereum_coordinates_of(const Proof& proof) {
  Matrix coordinates = coordinates_of(proof);
  const size_t a_bytes = proof.a.bytes().size();
  swap_halves(proof.a.group().curve, coordinates.writable_bytes().subspan(a_bytes, proof.b.bytes().size()));
  return coordinates;
}

}  // namespace zkgpu::io
