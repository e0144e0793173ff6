#include "engine/io/json_document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/io/element_scanner.hpp"
#include "engine/io/escape.hpp"
#include "engine/io/format.hpp"
#include "engine/io/number.hpp"

namespace zkgpu::io {

JsonDocument::JsonDocument(const Source& source, Excess excess) : source_(source), excess_(excess) {
  refuse_utf16(source);
  if (!opens_with(source, "{")) {
    throw bad_input("{} is no document: a JSON object, in {{ }}, is expected", source.name());
  }
  root_ = parse_json_tree(source);
  set_form(Form::canonical);
}

void JsonDocument::set_form(Form form) {
  for (const Field& field : fields) factors_[static_cast<size_t>(field.id)] = factor_out_of(form, field.id);
}

Error JsonDocument::error(const JsonNode& node, std::string_view message) const {
  return bad_input("{}: {}", source_.place(node.offset), message);
}

void JsonDocument::check_keys(const JsonNode& object, std::initializer_list<std::string_view> known) const {
  if (object.kind != JsonNode::Kind::object) throw error(object, "an object, in { }, is expected here");
  for (const JsonNode& key : object.children) {
    if (std::ranges::find(known, key.text) == known.end()) {
      throw error(
          key, fmt::format("unknown key {}; the keys here are {}", quote(key.text), fmt::join(known, ", ")));
    }
    if (find(object, key.text) != key.children.data()) {
      throw error(key, fmt::format("the key {} appears twice; remove one", quote(key.text)));
    }
  }
}

const JsonNode* JsonDocument::find(const JsonNode& object, std::string_view key) {
  const auto found = std::ranges::find(object.children, key, &JsonNode::text);
  return found == object.children.end() ? nullptr : found->children.data();
}

const JsonNode& JsonDocument::get(const JsonNode& object, std::string_view key) const {
  if (const JsonNode* value = find(object, key)) return *value;
  throw error(object, fmt::format("this object lacks the key \"{}\"", key));
}

const std::vector<JsonNode>& JsonDocument::items(const JsonNode& node) const {
  if (node.kind != JsonNode::Kind::array) throw error(node, "an array, in [ ], is expected here");
  return node.children;
}

bool JsonDocument::boolean(const JsonNode& node) const {
  if (node.kind != JsonNode::Kind::boolean) throw error(node, "true or false is expected here");
  return node.text == "true";
}

uint64_t JsonDocument::count(const JsonNode& node, uint64_t most) const {
  const std::string& text = integer_text(node);
  uint64_t value = 0;
  try {
    value = parse_count(text, "");
  } catch (const Error&) {
    throw error(node, fmt::format("{} is not a count, which is a whole number below 2^64", quote(text)));
  }
  if (value > most) throw error(node, fmt::format("{} is past the limit of {}", value, most));
  return value;
}

Element JsonDocument::canonical_element(const JsonNode& node, FieldId field) const {
  const std::string& text = integer_text(node);
  const ElementScanner scanner(field, excess_);
  Element value;
  if (text.empty() || scanner.scan(text, value) != text.size()) throw error(node, scanner.complaint(text));
  return value;
}

std::vector<Element> JsonDocument::canonical_elements(const JsonNode& node, FieldId field) const {
  std::vector<Element> values;
  for (const JsonNode& item : items(node)) values.push_back(canonical_element(item, field));
  return values;
}

std::vector<Element> JsonDocument::elements(const JsonNode& node, FieldId field) const {
  std::vector<Element> values = canonical_elements(node, field);
  for (Element& value : values) value = field_of(field).multiply(value, factors_[static_cast<size_t>(field)]);
  return values;
}

std::vector<std::vector<Element>> JsonDocument::arrays(const JsonNode& node, FieldId field) const {
  std::vector<std::vector<Element>> values;
  for (const JsonNode& item : items(node)) values.push_back(elements(item, field));
  return values;
}

const std::string& JsonDocument::integer_text(const JsonNode& node) const {
  if (node.kind != JsonNode::Kind::text) throw error(node, "an integer is expected here");
  return node.text;
}

}  // namespace zkgpu::io
