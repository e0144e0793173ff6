// Lists in brackets: JSON, and what programs print. No tree is built.
//
//   file    = item...                            on one line or one a line; several lists are rows
//   item    = number | list | wrapper
//   list    = [ item... ] | ( item... ) | { item... } | type list
//   wrapper = name ( member... ) | name { member... }
//   member  = item | label item | remark
//
// Commas part all the items of a list, or none. A wrapper stands for its one item.
#include <array>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/brackets.hpp"
#include "engine/io/matrices/digit_groups.hpp"
#include "engine/io/matrices/list.hpp"

namespace zkgpu::io {
namespace {

constexpr bool ends_element(char c) { return c == ',' || is_closing(c) || is_space(c); }

// Reads the four 64-bit limbs of a BigInt, lowest first, and moves `text` past their list.
std::optional<Uint384> take_limbs(std::string_view& text) {
  const char close = closing_of(text[0]);
  Uint384 whole;
  for (size_t i = 0; i < 4; ++i) {
    text.remove_prefix(1 + blanks_length(text.substr(1)));
    Uint384 limb;
    const size_t length = CoordinateScanner(FieldId::bn254).scan_literal(text, limb);
    text.remove_prefix(length + blanks_length(text.substr(length)));
    if (length == 0 || limb.bit_width() > 64 || text.empty() || (i < 3 && text[0] != ','))
      return std::nullopt;
    whole.words[i] = limb.words[0];
  }
  if (text[0] == ',') text.remove_prefix(1 + blanks_length(text.substr(1)));
  if (!text.starts_with(close)) return std::nullopt;
  text.remove_prefix(1);
  return whole;
}

// Depths count the lists around something, and the file as one of them.
template <class Value>
class BracketedListReader {
 public:
  BracketedListReader(const Source& source, const Scanner<Value>& scanner)
      : source_(source), text_(source.text()), scanner_(scanner), list_(scanner.value_bytes()) {}

  List read() && {
    uint64_t items = 1;
    if (source_.value()) {
      read_node(*source_.value(), source_.value()->is_collection() ? 1 : 2);
    } else {
      items = read_file();
      groups_.finish(true);
    }
    for (size_t depth = items > 1 ? 2 : 3; depth <= element_depth_; ++depth)
      list_.inner_lengths.push_back(lengths_[depth].value());
    return std::move(list_);
  }

 private:
  // Returns the number of its items.
  uint64_t read_file() {
    if (skip_blanks() && closing_of(text_[at_]) == 0 && name_length(rest()) == 0) {
      throw source_.error(at_, "a JSON list opens with '[', not {}", token())
          .remedy("for bare numbers give", parameter::format, "text");
    }
    uint64_t items = 0;
    bool shares_lines = false;
    for (size_t end = 0; skip_blanks(); ++items) {
      const bool shares_line = text_.substr(end, at_ - end).find_first_of("\r\n") == text_.npos;
      if (items == 1) shares_lines = shares_line && element_depth_ == 1;
      if (items > 0 && shares_line && !shares_lines)
        fail(at_, "{} follows the end of the list; write one list, or one row a line", token());
      if (shares_lines && !shares_line)
        fail(at_, "these lines may be rows; put brackets around each, or around all");
      if (items > 0 && element_depth_ > limits::list_depth) fail_too_deep(at_);
      read_item(1);
      end = at_;
      if (skip_blanks() && std::string_view(",;~").find(text_[at_]) != text_.npos) ++at_;
    }
    return items;
  }

  void read_node(const Node& node, size_t depth) {
    if (node.kind() == Node::Kind::map) fail(node.offset(), "this is a map; give just the list of elements");
    if (node.kind() == Node::Kind::list) {
      check_depth(node.offset(), depth + 1);
      for (const Node& item : node.items()) read_node(item, depth + 1);
      return check_length(node.offset(), depth + 1, node.items().size());
    }
    append(node.offset(), depth, source_.read_at(node.offset(), [&] { return scanner_.parse(node.text()); }));
  }

  [[gnu::always_inline]] void read_item(size_t depth) {
    if (closing_of(text_[at_]) != 0) return read_list(depth + 1);
    if (may_be_octal(rest())) fail(at_, "{} {}", token(), octal_in_c);
    Value value;
    const size_t length = scanner_.scan(rest(), value);
    if (!is_whole(length)) return read_unusual_item(depth);
    append(at_, depth, value);
    at_ += length;
  }

  void read_list(size_t depth) {
    const size_t start = at_;
    if (rest().starts_with("[]")) at_ += list_type_length(rest());
    if (text_[at_] == '{' && opens_object(rest())) {
      if (depth == 2) fail(at_, "this is a JSON object; give just the array of elements");
      if (label_length(text_.substr(at_ + 1)) > 0) return read_wrapper(start, "{", depth - 1);
      fail(at_, "an object stands for an element; write just the integer");
    }
    check_depth(start, depth);
    const char close = closing_of(text_[at_++]);
    if (close == '}') ++braces_;
    uint64_t length = 0;
    for (bool has_commas = false; next(close) != close; ++length) {
      read_item(depth);
      const char after = next(close);
      if (length == 0) has_commas = after == ',';
      if ((after == ',') != has_commas && after != close) refuse_separator(close);
      if (after == ',') note_comma(at_++);
      if (after != ',' && is_between_digits(text_, at_ - 1)) groups_.note_space(at_ - 1);
      if (after == ',' && depth == element_depth_) length += read_plain_elements(close);
    }
    ++at_;
    if (close == '}') --braces_;
    check_length(start, depth, length);
  }

  [[gnu::always_inline]] void note_comma(size_t comma) {
    if (is_between_digits(text_, comma)) groups_.note_comma(comma);
  }

  // Braces and names mark source code, in which a leading zero may mean octal.
  [[nodiscard]] bool may_be_octal(std::string_view number) const {
    return braces_ + wrappers_ > 0 && has_leading_zero(number);
  }

  // Hurries through what most of any large file is: elements with a comma after each. Returns their number.
  uint64_t read_plain_elements(char close) {
    const std::string_view text = text_;
    uint64_t count = 0;
    size_t at = at_;
    for (char after = ','; after == ','; ++count) {
      while (at < text.size() && is_space(text[at])) ++at;
      Value value;
      const std::string_view number(text.data() + at, text.size() - at);
      const size_t end = at + scanner_.scan(number, value);
      if (end == at || end == text.size() || (text[end] != ',' && text[end] != close) || may_be_octal(number))
        break;
      list_.append(value);
      after = text[end];
      if (after == ',') note_comma(end);
      at = after == ',' ? end + 1 : end;
    }
    at_ = at;
    return count;
  }

  [[gnu::noinline]] void read_unusual_item(size_t depth) {
    Value value;
    if (const size_t length = scanner_.scan_literal(rest(), value); is_whole(length)) {
      append(at_, depth, value);
      at_ += length;
      return;
    }
    if (const size_t type = list_type_length(rest()); type > 0) {
      at_ += type;
      return read_list(depth + 1);
    }
    const std::string_view name = rest().substr(0, name_length(rest()));
    const size_t bracket = std::min(text_.find_first_not_of(' ', at_ + name.size()), text_.size() - 1);
    if (name.empty() || closing_of(text_[bracket]) == 0) refuse_element();
    if (text_[bracket] == '[') fail(at_, "{} stands before a list; write just the list", quote(name));
    if (!is_known_type(name))
      fail(at_,
           "{} is no known type, and may be a function whose value is not its argument; write just the "
           "integer",
           quote(name));
    read_wrapper(std::exchange(at_, bracket), name, depth);
  }

  void read_wrapper(size_t start, std::string_view name, size_t depth) {
    if (++wrappers_ > limits::document_depth)
      fail(start, "names nest past the limit of {}", limits::document_depth);
    const char close = closing_of(text_[at_++]);
    size_t items = 0;
    while (next(close) != close) {
      if (const size_t remark = remark_length(rest()); remark > 0) {
        at_ += remark;
      } else if (++items > 1) {
        fail(start, "{} holds several values, and which is the element is not known; write just the integer",
             quote(name));
      } else {
        if (label_length(rest()) > 0 && !is_value_label(rest()))
          fail(at_, "{} is no known label of a value; write just the integer", token());
        at_ += label_length(rest());
        next(close);
        read_wrapped(start, name, depth);
      }
      if (next(close) == ',') ++at_;
    }
    if (items == 0) fail(start, "{} holds no value; fill it in", quote(name));
    ++at_;
    --wrappers_;
  }

  void read_wrapped(size_t start, std::string_view name, size_t depth) {
    const bool is_list = closing_of(text_[at_]) != 0;
    if (!is_list && name.ends_with("Array"))
      fail(start, "{} holds its length, and not its values; print the whole list", quote(name));
    if (text_[at_] == '-' && lower_case(name).find("uint") != name.npos)
      fail(at_, "{} {}", token(), wraps_around);
    if (!is_list || holds_elements(name)) return read_item(depth);
    if (name.find("BigInt") == name.npos)
      fail(start, "{} may hold elements, or the words of one; drop the name, or make it a BigInt",
           quote(name));
    std::string_view after = rest();
    const std::optional<Uint384> whole = take_limbs(after);
    if (!whole) fail(at_, "a BigInt's list is four words below 2^64, lowest first; this is not");
    append(start, depth, source_.read_at(start, [&] { return scanner_.parse(to_string(*whole)); }));
    at_ = text_.size() - after.size();
  }

  void check_depth(size_t start, size_t depth) const {
    if (depth > limits::list_depth + 1) fail_too_deep(start);
    if (depth - 1 == element_depth_)
      fail(start, "an array stands among elements; nest every element equally deep");
  }

  void check_length(size_t start, size_t depth, uint64_t length) {
    if (length == 0 && depth > 2) fail(start, "an inner array is empty; fill it in or remove it");
    if (!lengths_[depth]) lengths_[depth] = length;
    if (length != lengths_[depth])
      fail(start, "this array has length {}, but the first has {}; make them equal", length,
           *lengths_[depth]);
  }

  void append(size_t start, size_t depth, const Value& value) {
    if (depth != element_depth_) {
      if (element_depth_ != 0 || lengths_[2])
        fail(start, "an element stands among arrays; nest every element equally deep");
      element_depth_ = depth;
    }
    list_.append(value);
  }

  [[nodiscard]] std::string_view rest() const { return {text_.data() + at_, text_.size() - at_}; }
  [[nodiscard]] std::string token() const { return quote(first_token(rest())); }

  // Whether so many characters are an element, with nothing stuck to it.
  [[nodiscard]] bool is_whole(size_t length) const {
    return length > 0 && (at_ + length == text_.size() || ends_element(text_[at_ + length]));
  }

  // Returns whether anything is left.
  bool skip_blanks() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    if (at_ < text_.size() && (text_[at_] == '/' || text_[at_] == '#')) at_ += blanks_length(rest());
    return at_ < text_.size();
  }

  char next(char close) {
    if (!skip_blanks()) fail(at_, "the list ends with no closing '{}'; is the file cut short?", close);
    return text_[at_];
  }

  template <class... Args>
  [[noreturn, gnu::cold]] void fail(size_t offset, fmt::format_string<Args...> cause, Args&&... args) const {
    throw source_.error(offset, cause, std::forward<Args>(args)...);
  }

  [[noreturn]] void fail_too_deep(size_t offset) const {
    fail(offset, "arrays nest past the limit of {}: rows of extension entries", limits::list_depth);
  }

  [[noreturn]] void refuse_separator(char close) const {
    if (text_[at_] == ',')
      fail(at_, "this list has no comma after its first item; write all of them or none");
    if (is_elision(first_token(rest()))) refuse_element();
    fail(at_, "expected ',' or '{}' before {}", close, token());
  }

  [[noreturn]] void refuse_element() const {
    const std::string_view word = text_[at_] == ',' ? "" : first_token(rest());
    if (word.starts_with(';') || rest().substr(word.size()).starts_with(';'))
      fail(at_,
           "a semicolon in a list may part rows or repeat an element; write each row in its own brackets");
    if (is_closing(text_[at_])) fail(at_, "'{}' closes no list that is open here", text_[at_]);
    throw scanner_.complaint(word).within(source_.place(at_));
  }

  const Source& source_;
  std::string_view text_;
  size_t at_ = 0;
  Scanner<Value> scanner_;
  List list_;
  size_t element_depth_ = 0;
  size_t wrappers_ = 0, braces_ = 0;  // that are open
  DigitGroups groups_{source_};
  // These go by depth, once a list has closed there.
  std::array<std::optional<uint64_t>, limits::list_depth + 2> lengths_{};
};

}  // namespace

template <class Value>
List read_bracketed_list(const Source& source, const Scanner<Value>& scanner) {
  return BracketedListReader<Value>(source, scanner).read();
}

template List read_bracketed_list(const Source&, const ElementScanner&);
template List read_bracketed_list(const Source&, const CoordinateScanner&);

}  // namespace zkgpu::io
