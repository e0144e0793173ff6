// Reads the values of a JSON document as the types that they should have. An error names the place.
#pragma once

#include "engine/io/files/source.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/element_scanner.hpp"
#include "engine/math/form.hpp"
#include "engine/math/hash.hpp"

namespace zkgpu::io {

// A view of one value of a JsonDocument, which must outlive it.
struct JsonValue {
  const Source& source;
  Excess excess;
  const Node& node;

  template <class... Args>
  [[nodiscard]] Error error(fmt::format_string<Args...> cause, Args&&... args) const {
    return source.error(node.offset(), cause, std::forward<Args>(args)...);
  }

  // Throws unless this is an object whose keys are among these, each at most once.
  void check_keys(std::initializer_list<std::string_view> known) const;
  [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
  JsonValue operator[](std::string_view key) const;

  // These two throw unless this is an array.
  [[nodiscard]] std::span<const Node> array() const;
  [[nodiscard]] std::vector<JsonValue> items() const;
  // Returns what `read` makes of each item of this array.
  [[nodiscard]] auto each(const auto& read) const {
    std::vector<decltype(read(*this))> values;
    for (const Node& item : array()) values.push_back(read(JsonValue{source, excess, item}));
    return values;
  }

  // Whether this object has the key with the value true.
  [[nodiscard]] bool is_set(std::string_view key) const;
  [[nodiscard]] uint64_t count(uint64_t most = UINT64_MAX) const;
  // Returns an integer that is not negative, unreduced. One of more than 384 bits becomes all ones.
  [[nodiscard]] Uint384 integer() const;

  // These return canonical elements, from a file that holds them in that form. Keccak's lanes have no form.
  [[nodiscard]] Element element(FieldId field) const;
  [[nodiscard]] std::vector<Element> elements(FieldId field, Form form = Form::canonical) const;
  [[nodiscard]] std::vector<std::vector<Element>> arrays(FieldId field, Form form = Form::canonical) const;
  [[nodiscard]] Digest digest(const HashKind& hash, Form form = Form::canonical) const;
  [[nodiscard]] std::vector<Digest> digests(const HashKind& hash, Form form = Form::canonical) const;
};

// Owns the values of a source, which is an object, or with Kind::list an array.
class JsonDocument {
 public:
  JsonDocument(const Source& source, Excess excess, const limits::Document& limit = limits::document,
               Node::Kind kind = Node::Kind::map);

  [[nodiscard]] JsonValue root() const { return {source_, excess_, root_}; }

 private:
  const Source& source_;
  Excess excess_;
  Tree tree_;
  Node root_;
};

// Throws where the file is empty, or has more bytes than the limit.
void check_size(const Source& source, const limits::Document& limit);

Tree parse_json(const Source& source, const limits::Document& limit);

}  // namespace zkgpu::io
