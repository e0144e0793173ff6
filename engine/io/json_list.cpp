// Arrays of elements, as JSON, Python and Rust write them. No tree is built.
#include <array>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/io/element_scanner.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/list.hpp"

namespace zkgpu::io {
namespace {

constexpr bool opens_array(char c) { return c == '[' || c == '('; }
constexpr bool ends_element(char c) { return c == ',' || c == ']' || c == ')' || is_space(c); }

template <class Value>
class JsonListReader {
 public:
  JsonListReader(const Source& source, const Scanner<Value>& scanner)
      : source_(source), text_(source.text()), scanner_(scanner), list_(scanner.value_bytes()) {}

  List read() && {
    if (source_.value()) {
      read_node(*source_.value(), 0);
    } else if (skip_spaces()) {
      read_text();
    }
    for (size_t depth = 2; depth <= element_depth_; ++depth) list_.inner_lengths.push_back(lengths_[depth]);
    return std::move(list_);
  }

 private:
  void read_text() {
    if (text_[at_] == '{') fail(at_, "this is a JSON object; give just the array of elements");
    if (text_[at_] != '[') {
      throw source_.error(at_, "a JSON list opens with '[', not {}", token())
          .remedy("for bare numbers give", parameter::format, "text");
    }
    read_array(1);
    if (skip_spaces())
      fail(at_, fmt::format("{} follows the end of the list; a file holds one array", token()));
  }

  // The node lies within `depth` lists.
  void read_node(const Node& node, size_t depth) {
    if (node.kind == Node::Kind::map) fail(node.offset, "this is a map; give just the list of elements");
    if (node.kind == Node::Kind::list) {
      check_depth(node.offset, depth + 1);
      for (const Node& item : node.items()) read_node(item, depth + 1);
      return check_length(node.offset, depth + 1, node.items().size());
    }
    append(node.offset, depth, source_.read_at(node.offset, [&] { return scanner_.parse(node.text); }));
  }

  void check_depth(size_t start, size_t depth) const {
    if (depth > limits::list_depth) {
      fail(start,
           fmt::format("arrays nest past the limit of {}: rows of extension entries", limits::list_depth));
    }
    if (depth > 1 && depth - 1 == element_depth_) {
      fail(start, "an array stands among elements; nest every element equally deep");
    }
  }

  void append(size_t start, size_t depth, const Value& value) {
    if (element_depth_ == 0) element_depth_ = depth;
    if (depth != element_depth_)
      fail(start, "an element stands among arrays; nest every element equally deep");
    list_.append(value);
  }

  [[noreturn]] void fail(size_t offset, std::string_view message) const {
    throw source_.error(offset, "{}", message);
  }

  [[nodiscard]] std::string token() const { return quote(first_token(text_.substr(at_))); }

  // Returns whether anything is left.
  bool skip_spaces() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    return at_ < text_.size();
  }

  char next() {
    if (!skip_spaces()) fail(at_, "the list ends with no closing ']'; is the file cut short?");
    return text_[at_];
  }

  void read_array(size_t depth) {
    const size_t start = at_;
    check_depth(start, depth);
    const char close = text_[at_++] == '[' ? ']' : ')';
    uint64_t length = 0;
    for (; next() != close; ++length) {
      if (opens_array(text_[at_])) {
        read_array(depth + 1);
      } else {
        read_element(depth);
      }
      if (next() == ',') {
        ++at_;
      } else if (text_[at_] != close) {
        fail(at_, fmt::format("expected ',' or '{}' before {}", close, token()));
      }
    }
    ++at_;
    check_length(start, depth, length);
  }

  void check_length(size_t start, size_t depth, uint64_t length) {
    if (depth == 1) return;
    if (length == 0) fail(start, "an inner array is empty; fill it in or remove it");
    if (lengths_[depth] == 0) lengths_[depth] = length;
    if (length != lengths_[depth]) {
      fail(start, fmt::format("this array has length {}, but the first has {}; make them equal", length,
                              lengths_[depth]));
    }
  }

  void read_element(size_t depth) {
    const std::string_view rest = text_.substr(at_);
    Value value;
    const size_t length = scanner_.scan(rest, value);
    if (length == 0 || (length < rest.size() && !ends_element(rest[length]))) refuse_element(rest);
    append(at_, depth, value);
    at_ += length;
  }

  [[noreturn]] void refuse_element(std::string_view rest) const {
    if (rest[0] == '{') fail(at_, "an object stands for an element; write just the integer");
    throw scanner_.complaint(rest[0] == ',' ? "" : first_token(rest)).within(source_.place(at_));
  }

  const Source& source_;
  std::string_view text_;
  size_t at_ = 0;
  Scanner<Value> scanner_;
  List list_;
  size_t element_depth_ = 0;
  std::array<uint64_t, limits::list_depth + 1> lengths_{};  // by depth, once an array has closed there
};

}  // namespace

template <class Value>
List read_json_list(const Source& source, const Scanner<Value>& scanner) {
  return JsonListReader<Value>(source, scanner).read();
}

template List read_json_list(const Source&, const ElementScanner&);
template List read_json_list(const Source&, const CoordinateScanner&);

}  // namespace zkgpu::io
