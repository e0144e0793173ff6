// Arrays of elements, as JSON, Python and Rust write them. No tree is built.
#include <array>

#include "engine/io/element_scanner.hpp"
#include "engine/io/escape.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/list.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::io {
namespace {

constexpr bool opens_array(char c) { return c == '[' || c == '('; }
constexpr bool ends_element(char c) { return c == ',' || c == ']' || c == ')' || is_space(c); }

class JsonListReader {
 public:
  JsonListReader(const Source& source, FieldId field, Excess excess)
      : source_(source), text_(source.text()), scanner_(field, excess), list_(field) {}

  List read() && {
    if (!skip_spaces()) return std::move(list_);
    if (text_[at_] == '{') fail(at_, "this is a JSON object; give just the array of elements");
    if (text_[at_] != '[') {
      fail(at_,
           fmt::format("a JSON list opens with '[', not {}; for bare numbers give --from text", token()));
    }
    read_array(1);
    if (skip_spaces())
      fail(at_, fmt::format("{} follows the end of the list; a file holds one array", token()));
    for (size_t depth = 2; depth <= element_depth_; ++depth) list_.inner_lengths.push_back(lengths_[depth]);
    return std::move(list_);
  }

 private:
  [[noreturn]] void fail(size_t offset, std::string_view message) const {
    throw bad_input("{}: {}", source_.place(offset), message);
  }

  [[nodiscard]] std::string token() const { return quote(first_token(text_.substr(at_))); }

  // Whether anything is left.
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
    if (depth > limits::list_depth) {
      fail(start,
           fmt::format("arrays nest past the limit of {}: rows of extension entries", limits::list_depth));
    }
    const char close = text_[at_++] == '[' ? ']' : ')';
    uint64_t length = 0;
    for (; next() != close; ++length) {
      if (opens_array(text_[at_])) {
        if (depth == element_depth_)
          fail(at_, "an array stands among elements; nest every element equally deep");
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
    if (depth > 1) check_length(start, depth, length);
  }

  void check_length(size_t start, size_t depth, uint64_t length) {
    if (length == 0) fail(start, "an inner array is empty; fill it in or remove it");
    if (lengths_[depth] == 0) lengths_[depth] = length;
    if (length != lengths_[depth]) {
      fail(start, fmt::format("this array has length {}, but the first has {}; make them equal", length,
                              lengths_[depth]));
    }
  }

  void read_element(size_t depth) {
    const std::string_view rest = text_.substr(at_);
    Element value;
    const size_t length = scanner_.scan(rest, value);
    if (length == 0 || (length < rest.size() && !ends_element(rest[length]))) refuse_element(rest);
    if (element_depth_ == 0) element_depth_ = depth;
    if (depth != element_depth_) fail(at_, "an element stands among arrays; nest every element equally deep");
    list_.append(value);
    at_ += length;
  }

  [[noreturn]] void refuse_element(std::string_view rest) const {
    if (rest[0] == '{') fail(at_, "an object stands for an element; write just the integer");
    fail(at_, scanner_.complaint(rest[0] == ',' ? "" : first_token(rest)));
  }

  const Source& source_;
  std::string_view text_;
  size_t at_ = 0;
  ElementScanner scanner_;
  List list_;
  size_t element_depth_ = 0;
  std::array<uint64_t, limits::list_depth + 1> lengths_{};  // by depth, once an array has closed there
};

}  // namespace

List read_json_list(const Source& source, FieldId field, Excess excess) {
  return JsonListReader(source, field, excess).read();
}

}  // namespace zkgpu::io
