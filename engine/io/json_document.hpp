#pragma once

#include <array>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "engine/io/form.hpp"
#include "engine/io/json_tree.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::io {

// Takes the values of a JSON object as the types that they should have, and names the place of one that has
// not.
class JsonDocument {
 public:
  JsonDocument(const Source& source, Excess excess);

  [[nodiscard]] const JsonNode& root() const { return root_; }
  [[nodiscard]] Error error(const JsonNode& node, std::string_view message) const;

  // Throws unless the node is an object whose keys are among these, each at most once.
  void check_keys(const JsonNode& object, std::initializer_list<std::string_view> known) const;
  // Null where the key is missing.
  static const JsonNode* find(const JsonNode& object, std::string_view key);
  [[nodiscard]] const JsonNode& get(const JsonNode& object, std::string_view key) const;

  [[nodiscard]] const std::vector<JsonNode>& items(const JsonNode& node) const;
  [[nodiscard]] bool boolean(const JsonNode& node) const;
  [[nodiscard]] uint64_t count(const JsonNode& node, uint64_t most = UINT64_MAX) const;
  [[nodiscard]] Element canonical_element(const JsonNode& node, FieldId field) const;
  [[nodiscard]] std::vector<Element> canonical_elements(const JsonNode& node, FieldId field) const;

  // The form in which the two functions after it find their elements.
  void set_form(Form form);
  [[nodiscard]] std::vector<Element> elements(const JsonNode& node, FieldId field) const;
  [[nodiscard]] std::vector<std::vector<Element>> arrays(const JsonNode& node, FieldId field) const;

 private:
  [[nodiscard]] const std::string& integer_text(const JsonNode& node) const;

  const Source& source_;
  Excess excess_;
  JsonNode root_;
  std::array<Element, fields.size()> factors_;  // out of the form, for each field
};

}  // namespace zkgpu::io
