#pragma once

#include <initializer_list>

#include "engine/io/files/source.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/element_scanner.hpp"
#include "engine/math/form.hpp"
#include "engine/math/hash.hpp"

namespace zkgpu::io {

Tree parse_json(const Source& source, const limits::Document& limit);

// Takes the values of a document as the types that they should have, and names the place of one that has not.
class DocumentReader {
 public:
  // The root is an object, or with Kind::list an array.
  DocumentReader(const Source& source, Excess excess, const limits::Document& limit = limits::document,
                 Node::Kind root = Node::Kind::map);

  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] Error error(const Node& node, std::string_view cause) const {
    return source_.error(node.offset(), "{}", cause);
  }

  // Throws unless the node is an object whose keys are among these, each at most once.
  void check_keys(const Node& object, std::initializer_list<std::string_view> known) const;
  [[nodiscard]] const Node& get(const Node& object, std::string_view key) const;

  [[nodiscard]] std::span<const Node> items(const Node& node) const;
  [[nodiscard]] bool boolean(const Node& node) const;
  [[nodiscard]] uint64_t count(const Node& node, uint64_t most = UINT64_MAX) const;

  // Returns a coordinate on the field's curve, or any other integer that is not negative, as a
  // CoordinateScanner does.
  [[nodiscard]] Uint384 integer(const Node& node, FieldId field) const;

  // These three return canonical elements, from a file that holds them in that form.
  [[nodiscard]] Element element(const Node& node, FieldId field) const;
  [[nodiscard]] std::vector<Element> elements(const Node& node, FieldId field,
                                              Form form = Form::canonical) const;
  [[nodiscard]] std::vector<std::vector<Element>> arrays(const Node& node, FieldId field,
                                                         Form form = Form::canonical) const;

  // These two do the same, but for Keccak's lanes, which have no form and are never reduced.
  [[nodiscard]] Digest digest(const Node& node, const HashKind& hash, Form form = Form::canonical) const;
  [[nodiscard]] std::vector<Digest> digests(const Node& node, const HashKind& hash,
                                            Form form = Form::canonical) const;

 private:
  [[nodiscard]] std::string_view integer_text(const Node& node) const;

  const Source& source_;
  Excess excess_;
  Tree tree_;
  Node root_;
};

}  // namespace zkgpu::io
