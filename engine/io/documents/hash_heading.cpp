#include "engine/io/documents/hash_heading.hpp"

#include "engine/base/text.hpp"

namespace zkgpu::io {
namespace {

std::string read_label(const std::optional<JsonValue>& value) {
  std::string label = value ? lower_case(value->node.text()) : "";
  if (!value || (label.size() == 64 && consists_of(label, "0123456789abcdef"))) return label;
  throw value->error("\"{}\" is a SHA-256, of 64 hex digits", value->node.key());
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

HashId read_hash(const JsonValue& root) {
  const std::string name = lower_case(root["hash"].node.text());
  const HashKind* named = find_named(hashes, name);
  if (named == nullptr)
    throw root["hash"].error("unknown hash {}; the hashes are {}", quote(name),
                             fmt::join(names_in(hashes), ", "));
  if (!needs_field(*named) && !root.find("field")) return named->id;
  const std::string field = lower_case(root["field"].node.text());
  for (const HashKind& hash : hashes) {
    if (hash.name == name && field_of(hash.data_field).name == field) return hash.id;
  }
  throw root["field"].error("{} is no field of {}", quote(field), name);
}

InstanceLabels read_labels(const JsonValue& root) {
  return {read_label(root.find("constants")), read_label(root.find("row_constants"))};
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
