#include "engine/io/documents/document_reader.hpp"

#include "engine/base/text.hpp"
#include "engine/io/matrices/format.hpp"
#include "engine/io/matrices/number.hpp"

namespace zkgpu::io {

DocumentReader::DocumentReader(const Source& source, Excess excess, const limits::Document& limit,
                               Node::Kind root)
    : source_(source), excess_(excess) {
  if (!source.value() && source.bytes().size() > limit.bytes) {
    throw bad_input("{} is past the limit of {} bytes in {}", source.name(), limit.bytes, limit.kind)
        .remedy(limit.remedy);
  }
  if (root == Node::Kind::list && detect_format(source) != Format::json)
    throw bad_input("{} is no JSON: an array, in [ ], is expected", source.name());
  if (root == Node::Kind::map && !is_document(source))
    throw bad_input("{} is no document: a JSON object, in {{ }}, is expected", source.name());
  if (!source.value()) tree_ = parse_json(source, limit);
  root_ = source.value().value_or(tree_.root());
}

void DocumentReader::check_keys(const Node& object, std::initializer_list<std::string_view> known) const {
  if (object.kind() != Node::Kind::map) throw error(object, "an object, in { }, is expected here");
  for (const Node& member : object.items()) {
    if (std::ranges::find(known, member.key()) == known.end()) {
      throw error(member, fmt::format("unknown key {}; the keys here are {}", quote(member.key()),
                                      fmt::join(known.begin(), known.end(), ", ")));
    }
    if (object.find(member.key()) != &member) {
      throw error(member, fmt::format("the key {} appears twice; remove one", quote(member.key())));
    }
  }
}

const Node& DocumentReader::get(const Node& object, std::string_view key) const {
  if (const Node* value = object.find(key)) return *value;
  throw error(object, fmt::format("this object lacks the key \"{}\"", key));
}

std::span<const Node> DocumentReader::items(const Node& node) const {
  if (node.kind() != Node::Kind::list) throw error(node, "an array, in [ ], is expected here");
  return node.items();
}

bool DocumentReader::boolean(const Node& node) const {
  if (node.kind() != Node::Kind::boolean) throw error(node, "true or false is expected here");
  return lower_case(node.text()) == "true";
}

uint64_t DocumentReader::count(const Node& node, uint64_t most) const {
  const std::string_view text = integer_text(node);
  const uint64_t value = source_.read_at(node.offset(), [&] { return parse_count(text); });
  if (value <= most) return value;
  throw error(node, fmt::format("{} is past the limit of {}", quote(text), most));
}

Element DocumentReader::element(const Node& node, FieldId field) const {
  const std::string_view text = integer_text(node);
  return source_.read_at(node.offset(), [&] { return parse_element(text, field, excess_); });
}

Uint384 DocumentReader::integer(const Node& node, FieldId field) const {
  const std::string_view text = integer_text(node);
  if (text.find('-') != std::string::npos) throw error(node, "an integer with no sign is expected here");
  return source_.read_at(node.offset(), [&] { return CoordinateScanner(field).parse(text); });
}

std::vector<Element> DocumentReader::elements(const Node& node, FieldId field, Form form) const {
  std::vector<Element> values;
  const Element factor = factor_out_of(form, field);
  for (const Node& item : items(node))
    values.push_back(field_of(field).multiply(element(item, field), factor));
  return values;
}

std::vector<std::vector<Element>> DocumentReader::arrays(const Node& node, FieldId field, Form form) const {
  std::vector<std::vector<Element>> values;
  for (const Node& item : items(node)) values.push_back(elements(item, field, form));
  return values;
}

Digest DocumentReader::digest(const Node& node, const HashKind& hash, Form form) const {
  if (!hash.has_lanes()) return elements(node, hash.state_field(), form);
  Digest lanes;
  for (const Node& item : items(node)) {
    const Uint384 lane = integer(item, FieldId::bn254);  // whose reader reduces nothing
    if (lane.bit_width() > 64) throw error(item, "a word of this digest is below 2^64");
    lanes.emplace_back(lane.words[0]);
  }
  return lanes;
}

std::vector<Digest> DocumentReader::digests(const Node& node, const HashKind& hash, Form form) const {
  std::vector<Digest> values;
  for (const Node& item : items(node)) values.push_back(digest(item, hash, form));
  return values;
}

std::string_view DocumentReader::integer_text(const Node& node) const {
  if (node.kind() != Node::Kind::scalar) throw error(node, "an integer is expected here");
  return node.text();
}

}  // namespace zkgpu::io
