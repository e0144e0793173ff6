// Documents are strict JSON (RFC 8259), so that zkgpu reads the same values in them as any other program.
#include <nlohmann/json.hpp>

#include "engine/io/documents/json.hpp"

namespace zkgpu::io {
namespace {

// The library's events carry no position, so this buffer tells how far it has read.
struct TextBuffer : std::streambuf {
  explicit TextBuffer(std::string_view text) {
    char* const start = const_cast<char*>(text.data());
    setg(start, start, start + text.size());
  }
  [[nodiscard]] size_t bytes_read() const { return static_cast<size_t>(gptr() - eback()); }
};

// The public functions are the events of nlohmann's SAX interface.
class JsonEvents {
 public:
  JsonEvents(const Source& source, const limits::Document& limit) : source_(source), limit_(limit) {}

  Tree parse() && {
    // Counting the commas refuses most files that have too many values, before any tree is built.
    check_values(static_cast<uint64_t>(std::ranges::count(text_, ',')));
    nlohmann::json::sax_parse(std::istream(&buffer_), this);
    // The library stops at a zero byte. rapidsnark pads its files with them.
    if (const size_t more = text_.find_first_not_of(std::string_view(" \t\r\n\0", 5), buffer_.bytes_read());
        more != text_.npos)
      throw source_.error(more, "the JSON is broken: more follows the document");
    return std::move(tree_);
  }

  bool null() { return leaf(Node::Kind::null, "null"); }
  bool boolean(bool value) { return leaf(Node::Kind::boolean, value ? "true" : "false"); }
  bool number_integer(int64_t value) { return leaf(Node::Kind::scalar, std::to_string(value)); }
  bool number_unsigned(uint64_t value) { return leaf(Node::Kind::scalar, std::to_string(value)); }
  bool number_float(double /*rounded*/, const std::string& text) { return leaf(Node::Kind::scalar, text); }
  bool string(const std::string& text) { return leaf(Node::Kind::scalar, text); }
  bool binary(const nlohmann::json::binary_t& /*never in JSON*/) { return false; }
  bool key(const std::string& text) {
    tree_.add_leaf(Node::Kind::scalar, next_token(), text);
    return true;
  }
  bool start_object(size_t /*size*/) { return open(Node::Kind::map); }
  bool start_array(size_t /*size*/) { return open(Node::Kind::list); }
  bool end_object() { return end_array(); }
  bool end_array() {
    tree_.close();
    token_end_ = buffer_.bytes_read();
    return true;
  }

  // The library's message is "WHERE - CAUSE", and may go on to quote any amount of the text.
  bool parse_error(size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
    const std::string_view message = error.what(), own_words = message.substr(0, message.find("; last read"));
    const size_t dash = own_words.find(" - ");
    throw source_
        .error(next_token(), "the JSON is broken: {}",
               dash == own_words.npos ? "a number is too long to stand without quotes"
                                      : own_words.substr(dash + 3))
        .remedy("JSON has double quotes, no trailing commas, and hex only within quotes");
  }

 private:
  uint32_t next_token() {
    const size_t start =
        text_.find_first_not_of(" \t\r\n,:", std::exchange(token_end_, buffer_.bytes_read()));
    return static_cast<uint32_t>(std::min(start, text_.size()));
  }

  void check_values(uint64_t count) const {
    if (count <= limit_.values) return;
    throw bad_input("{} is past the limit of {} values in {}", source_.name(), limit_.values, limit_.kind)
        .remedy(limit_.remedy);
  }

  bool leaf(Node::Kind kind, std::string_view text) {
    check_values(++values_);
    tree_.add_leaf(kind, next_token(), text);
    return true;
  }

  bool open(Node::Kind kind) {
    check_values(++values_);
    const uint32_t offset = next_token();
    if (tree_.depth() == limits::document_depth)
      throw source_.error(offset, "the document nests past the limit of {}", limits::document_depth);
    tree_.open(kind, offset);
    return true;
  }

  const Source& source_;
  const limits::Document& limit_;
  std::string_view text_ = source_.text();
  Tree tree_;
  TextBuffer buffer_{text_};
  size_t token_end_ = 0;
  uint64_t values_ = 0;
};

}  // namespace

Tree parse_json(const Source& source, const limits::Document& limit) {
  return JsonEvents(source, limit).parse();
}

}  // namespace zkgpu::io
