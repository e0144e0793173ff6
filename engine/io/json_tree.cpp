#include "engine/io/json_tree.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/io/element_scanner.hpp"
#include "engine/io/escape.hpp"
#include "engine/io/limits.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::io {
namespace {

static_assert(limits::document_bytes <= UINT32_MAX);

constexpr bool ends_word(char c) {
  return is_space(c) || is_quote(c) || c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}';
}

// Calls `visit(offset, token)` for each string, bare word and mark. One that is far too long comes in pieces.
template <class Visit>
void for_each_token(std::string_view text, const Visit& visit) {
  for (size_t at = 0; at < text.size();) {
    const char first = text[at];
    const size_t stop = std::min(text.size(), at + 2 * limits::number_length);
    size_t end = at + 1;
    if (is_quote(first)) {
      while (end < stop && text[end] != first) end += text[end] == '\\' ? 2U : 1U;
      ++end;
    } else if (!ends_word(first)) {
      while (end < stop && !ends_word(text[end])) ++end;
    }
    if (!is_space(first)) visit(at, text.substr(at, end - at));
    at = end;
  }
}

bool opens(std::string_view token) { return token[0] == '[' || token[0] == '{'; }
bool closes(std::string_view token) { return token[0] == ']' || token[0] == '}'; }
bool is_value(std::string_view token) { return !closes(token) && token[0] != ',' && token[0] != ':'; }

void check_limits(const Source& source) {
  if (source.text().size() > limits::document_bytes) {
    throw bad_input("{} is past the limit of {} bytes in a document", source.name(), limits::document_bytes);
  }
  size_t depth = 0;
  uint64_t values = 0;
  for_each_token(source.text(), [&](size_t offset, std::string_view token) {
    if (token.size() > limits::number_length + 2) {
      throw bad_input("{}: a value is past the limit of {} characters, or has no closing quote",
                      source.place(offset), limits::number_length);
    }
    if (closes(token) && depth > 0) --depth;
    if (opens(token) && ++depth > limits::document_depth) {
      throw bad_input("{}: the document nests past the limit of {}", source.place(offset),
                      limits::document_depth);
    }
    if (is_value(token) && ++values > limits::document_values) {
      throw bad_input("{} is past the limit of {} values in a document", source.name(),
                      limits::document_values);
    }
  });
}

// The document as strict JSON with its numbers in quotes: the parser would take no hexadecimal, and no
// integer past the range of a double.
struct StrictJson {
  explicit StrictJson(std::string_view loose) {
    for_each_token(loose, [&](size_t offset, std::string_view token) {
      if (is_value(token)) offsets.push_back(static_cast<uint32_t>(offset));
      if (closes(token) && text.ends_with(',') && !text.ends_with("[,") && !text.ends_with("{,"))
        text.pop_back();
      append(token);
    });
  }

  void append(std::string_view token) {
    if (token == "null" || token == "None") {
      text += "null";
    } else if (token == "true" || token == "True") {
      text += "true";
    } else if (token == "false" || token == "False") {
      text += "false";
    } else if (!is_value(token) || opens(token) || token[0] == '"') {
      text += token;
    } else {
      const bool quoted = token.size() > 1 && token.front() == '\'' && token.back() == '\'';
      text += '"';
      for (const char c : quoted ? token.substr(1, token.size() - 2) : token) {
        if (c == '"' || c == '\\') text += '\\';
        text += c;
      }
      text += '"';
    }
  }

  std::string text;
  std::vector<uint32_t> offsets;  // in the loose text, of each key and value
};

// Receives the parser's events.
class TreeBuilder {
 public:
  using Json = nlohmann::json;

  TreeBuilder(const Source& source, const std::vector<uint32_t>& offsets)
      : source_(source), offsets_(offsets) {}

  JsonNode root() && { return std::move(open_.front().children.front()); }

  bool null() { return add(JsonNode::Kind::null); }
  bool boolean(bool value) { return add(JsonNode::Kind::boolean, value ? "true" : "false"); }
  bool string(std::string& text) { return add(JsonNode::Kind::text, std::move(text)); }
  bool key(std::string& text) { return open(JsonNode::Kind::key, std::move(text)); }
  bool start_object(size_t /*length*/) { return open(JsonNode::Kind::object); }
  bool start_array(size_t /*length*/) { return open(JsonNode::Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  // Strict text has none of these.
  static bool number_integer(int64_t /*value*/) { return false; }
  static bool number_unsigned(uint64_t /*value*/) { return false; }
  static bool number_float(double /*value*/, const std::string& /*text*/) { return false; }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }

  // The library's message goes "... while parsing array - unexpected ']'; last read: ...".
  bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& error) {
    std::string_view cause = error.what();
    if (const size_t dash = cause.find(" - "); dash != std::string::npos) cause.remove_prefix(dash + 3);
    cause_ = escape(cause.substr(0, cause.find("; last read")));
    return false;
  }

  [[nodiscard]] Error syntax_error() const {
    return bad_input("{}: the JSON is broken here or just before: {}", source_.place(next_offset()), cause_);
  }

 private:
  [[nodiscard]] uint32_t next_offset() const {
    return taken_ < offsets_.size() ? offsets_[taken_] : static_cast<uint32_t>(source_.text().size());
  }

  bool open(JsonNode::Kind kind, std::string text = {}) {
    open_.push_back({kind, next_offset(), std::move(text)});
    ++taken_;
    return true;
  }

  bool close() {
    do {
      open_[open_.size() - 2].children.push_back(std::move(open_.back()));
      open_.pop_back();
    } while (open_.back().kind == JsonNode::Kind::key);
    return true;
  }

  bool add(JsonNode::Kind kind, std::string text = {}) { return open(kind, std::move(text)) && close(); }

  const Source& source_;
  const std::vector<uint32_t>& offsets_;
  size_t taken_ = 0;
  std::vector<JsonNode> open_{1};  // the first holds the root
  std::string cause_;
};

}  // namespace

JsonNode parse_json_tree(const Source& source) {
  check_limits(source);
  const StrictJson strict(source.text());
  TreeBuilder builder(source, strict.offsets);
  if (!nlohmann::json::sax_parse(strict.text, &builder)) throw builder.syntax_error();
  return std::move(builder).root();
}

}  // namespace zkgpu::io
