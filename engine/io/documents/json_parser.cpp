// JSON (RFC 8259) with what Python prints: single quotes, trailing commas, True, False and None. JSON
// libraries take none of those, nor hexadecimal, nor integers past the range of a double.
#include "engine/io/documents/document_reader.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {

namespace {

static_assert(limits::document_bytes <= UINT32_MAX);

class JsonParser {
 public:
  explicit JsonParser(const Source& source) : source_(source), text_(source.text()) {}

  Node parse() && {
    if (text_.size() > limits::document_bytes) {
      throw bad_input("{} is past the limit of {} bytes in a document", source_.name(),
                      limits::document_bytes);
    }
    Node root = value(1);
    if (next() != 0 || at_ < text_.size()) throw broken("more follows the document");
    return root;
  }

 private:
  [[nodiscard]] Error broken(std::string_view cause) const {
    return source_.error(at_, "the JSON is broken: {}",
                         at_ < text_.size() ? cause : "unexpected end of input");
  }

  // Skips white space, and returns 0 at the end.
  char next() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool take(char mark) { return next() == mark && ++at_ > 0; }

  Node value(size_t depth) {
    const char first = next();
    if (++values_ > limits::document_values) {
      throw bad_input("{} is past the limit of {} values in a document", source_.name(),
                      limits::document_values);
    }
    Node node{Node::Kind::scalar, static_cast<uint32_t>(at_)};
    if (first == '[' || first == '{') {
      node.kind = first == '[' ? Node::Kind::list : Node::Kind::map;
      node.children = std::make_shared<std::vector<Node>>(items(first == '[' ? ']' : '}', depth));
      return node;
    }
    node.text = word();
    if (is_quote(first)) return node;
    if (node.text == "null" || node.text == "None") node.kind = Node::Kind::null;
    if (node.text == "true" || node.text == "True") node.kind = Node::Kind::boolean;
    if (node.text == "false" || node.text == "False") node.kind = Node::Kind::boolean;
    return node;
  }

  std::vector<Node> items(char close, size_t depth) {
    if (depth > limits::document_depth) {
      throw source_.error(at_, "the document nests past the limit of {}", limits::document_depth);
    }
    std::vector<Node> all;
    for (++at_; !take(close);) {
      all.push_back(close == ']' ? value(depth + 1) : member(depth + 1));
      if (!take(',') && next() != close) throw broken(fmt::format("expected ',' or '{}'", close));
    }
    return all;
  }

  Node member(size_t depth) {
    const auto offset = static_cast<uint32_t>(at_);
    const std::string_view key = word();
    if (!take(':')) throw broken("expected ':'");
    Node node = value(depth);
    node.key = key;
    node.offset = offset;
    return node;
  }

  // Takes a bare word or a string. No key or value of our documents has a use for escapes.
  std::string_view word() {
    const bool quoted = is_quote(next());
    const std::string_view rest = text_.substr(at_ + (quoted ? 1 : 0), limits::number_length + 1);
    const size_t length = quoted ? rest.find(text_[at_]) : rest.find_first_of(" \t\r\n\"',:[]{}");
    if (length == rest.npos && (quoted || rest.size() > limits::number_length)) {
      throw source_.error(at_, "a value is past the limit of {} characters, or has no closing quote",
                          limits::number_length);
    }
    const std::string_view found = rest.substr(0, length);
    if (found.empty() && !quoted) throw broken("expected a value");
    at_ += found.size() + (quoted ? 2 : 0);
    return found;
  }

  const Source& source_;
  std::string_view text_;
  size_t at_ = 0;
  uint64_t values_ = 0;
};

}  // namespace

Node parse_json(const Source& source) { return JsonParser(source).parse(); }

}  // namespace zkgpu::io
