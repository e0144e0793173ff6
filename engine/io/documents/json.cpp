#include "engine/io/documents/json.hpp"

#include "engine/base/text.hpp"
#include "engine/io/matrices/format.hpp"
#include "engine/io/matrices/number.hpp"

namespace zkgpu::io {
namespace {

// Gives the text of an integer to `parse`, and puts the value's place before any failure.
auto parse_integer(const JsonValue& value, const auto& parse) {
  if (value.node.kind() != Node::Kind::scalar) throw value.error("an integer is expected here");
  return value.source.read_at(value.node.offset(), [&] { return parse(value.node.text()); });
}

}  // namespace

void check_size(const Source& source, const limits::Document& limit) {
  if (source.value()) return;
  if (source.bytes().size() > limit.bytes) {
    throw bad_input("{} is past the limit of {} bytes in {}", source.name(), limit.bytes, limit.kind)
        .remedy(limit.remedy);
  }
  if (trim(source.text(), " \t\r\n").empty())
    throw bad_input("{} is empty; did the program that writes it fail?", source.name());
}

JsonDocument::JsonDocument(const Source& source, Excess excess, const limits::Document& limit,
                           Node::Kind kind)
    : source_(source), excess_(excess) {
  check_size(source, limit);
  if (kind == Node::Kind::list && detect_format(source) != Format::json)
    throw bad_input("{} is no JSON: an array, in [ ], is expected", source.name());
  if (kind == Node::Kind::map && !is_document(source))
    throw bad_input("{} is no document: a JSON object, in {{ }}, is expected", source.name());
  if (!source.value()) tree_ = parse_json(source, limit);
  root_ = source.value().value_or(tree_.root());
}

void JsonValue::check_keys(std::initializer_list<std::string_view> known) const {
  if (node.kind() != Node::Kind::map) throw error("an object, in {{ }}, is expected here");
  for (const Node& member : node.items()) {
    if (std::ranges::count(known, member.key()) == 0)
      throw source.error(member.offset(), "unknown key {}; the keys here are {}", quote(member.key()),
                         fmt::join(known, ", "));
    if (node.find(member.key()) != &member)
      throw source.error(member.offset(), "the key {} appears twice; remove one", quote(member.key()));
  }
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  const Node* member = node.find(key);
  return member == nullptr ? std::nullopt : std::optional<JsonValue>({source, excess, *member});
}

JsonValue JsonValue::operator[](std::string_view key) const {
  if (const auto member = find(key)) return *member;
  throw error("this object lacks the key \"{}\"", key);
}

std::span<const Node> JsonValue::array() const {
  if (node.kind() != Node::Kind::list) throw error("an array, in [ ], is expected here");
  return node.items();
}

std::vector<JsonValue> JsonValue::items() const {
  return each([](const JsonValue& item) { return item; });
}

bool JsonValue::is_set(std::string_view key) const {
  const auto flag = find(key);
  if (flag && flag->node.kind() != Node::Kind::boolean) throw flag->error("true or false is expected here");
  return flag && flag->node.text() == "true";
}

uint64_t JsonValue::count(uint64_t most) const {
  if (const uint64_t value = parse_integer(*this, parse_count); value <= most) return value;
  throw error("{} is past the limit of {}", quote(node.text()), most);
}

Uint384 JsonValue::integer() const {
  if (node.text().find_first_of("-+'\" _") != std::string_view::npos)
    throw error("an integer with no sign or separator is expected here");
  return parse_integer(*this,
                       [](std::string_view text) { return CoordinateScanner(FieldId::bn254).parse(text); });
}

Element JsonValue::element(FieldId field) const {
  return parse_integer(*this,
                       [&](std::string_view text) { return ElementScanner(field, excess).parse(text); });
}

std::vector<Element> JsonValue::elements(FieldId field, Form form) const {
  const Element factor = factor_out_of(form, field);
  return each([&](const JsonValue& item) { return field_of(field).multiply(item.element(field), factor); });
}

std::vector<std::vector<Element>> JsonValue::arrays(FieldId field, Form form) const {
  return each([&](const JsonValue& item) { return item.elements(field, form); });
}

Digest JsonValue::digest(const HashKind& hash, Form form) const {
  if (!hash.has_lanes()) return elements(hash.state_field(), form);
  return each([](const JsonValue& lane) {
    if (lane.integer().bit_width() > 64) throw lane.error("a word of this digest is below 2^64");
    return Element{lane.integer()};
  });
}

std::vector<Digest> JsonValue::digests(const HashKind& hash, Form form) const {
  return each([&](const JsonValue& item) { return item.digest(hash, form); });
}

}  // namespace zkgpu::io
