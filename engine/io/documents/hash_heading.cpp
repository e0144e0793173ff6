#include "engine/io/documents/hash_heading.hpp"

#include "engine/base/text.hpp"

namespace zkgpu::io {
namespace {

std::string read_label(const DocumentReader& json, std::string_view key) {
  const Node* node = json.root().find(key);
  if (node == nullptr) return "";
  std::string label = lower_case(node->text());
  if (label.size() == 64 && consists_of(label, "0123456789abcdef")) return label;
  throw json.error(*node, fmt::format("\"{}\" is a SHA-256, of 64 hex digits", key));
}

void check_label(const std::string& named, const std::string& given, Parameter parameter,
                 std::string_view document) {
  if (named == given) return;
  if (given.empty())
    throw bad_input("{} was made with the instance {}", document, named)
        .remedy("give its file as", parameter);
  throw bad_input("is the instance {}, but {} was made with {}", given, document,
                  named.empty() ? "none" : named)
      .about(parameter);
}

}  // namespace

HashId read_hash(const DocumentReader& json) {
  const Node& node = json.get(json.root(), "hash");
  const std::string name = lower_case(node.text());
  const HashKind* named = find_named(hashes, name);
  if (named == nullptr) {
    throw json.error(node, fmt::format("unknown hash {}; the hashes are {}", quote(node.text()),
                                       fmt::join(names_in(hashes), ", ")));
  }
  if (!needs_field(*named) && json.root().find("field") == nullptr) return named->id;
  const Node& field = json.get(json.root(), "field");
  for (const HashKind& hash : hashes) {
    if (hash.name == name && field_of(hash.data_field).name == lower_case(field.text())) return hash.id;
  }
  throw json.error(field, fmt::format("{} is no field of {}", quote(field.text()), name));
}

InstanceLabels read_labels(const DocumentReader& json) {
  return {read_label(json, "constants"), read_label(json, "row_constants")};
}

InstanceLabels labels_of(const Hash& hash) {
  return {std::string(hash.constants_label()), std::string(hash.row_constants_label())};
}

void check_labels(const InstanceLabels& named, const Hash& given, std::string_view document) {
  check_label(named.constants, labels_of(given).constants, parameter::constants, document);
  check_label(named.row_constants, labels_of(given).row_constants, parameter::row_constants, document);
}

std::string labels_json(const Hash& hash) {
  const auto member = [](std::string_view key, std::string_view label) {
    return label.empty() ? "" : fmt::format(R"(, "{}": "{}")", key, label);
  };
  return member("constants", hash.constants_label()) + member("row_constants", hash.row_constants_label());
}

}  // namespace zkgpu::io
