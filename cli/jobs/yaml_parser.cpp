#include "cli/jobs/yaml_parser.hpp"

#include <utf8/checked.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <set>
#include <sstream>

#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::cli {
namespace {

uint32_t offset_of(const YAML::Mark& mark) { return static_cast<uint32_t>(std::max(mark.pos, 0)); }

Error too_deep() { return bad_input("nested more than {} deep, the limit for a job", io::limits::job_depth); }

// Returns the text between the quote that `rest` opens with and the one that closes it.
std::string_view between_quotes(std::string_view rest) {
  size_t end = 1;
  for (; end < rest.size(); ++end) {
    const bool escapes = rest[0] == '"' ? rest[end] == '\\' : rest.substr(end, 2) == "''";
    if (!escapes && rest[end] == rest[0]) break;
    if (escapes) ++end;
  }
  return rest.substr(1, end - 1);
}

// yaml-cpp lets a quote run on over lines however they are indented. So a later quote could close a forgotten
// one, and swallow the keys and steps between.
void check_quote_is_closed(std::string_view text, size_t offset) {
  while (offset < text.size() && (text[offset] == '&' || text[offset] == '!'))  // an anchor or a tag
    offset = text.find_first_not_of(" \t\r\n", text.find_first_of(" \t\r\n", offset));
  if (offset >= text.size() || (text[offset] != '"' && text[offset] != '\'')) return;
  const std::string_view quoted = between_quotes(text.substr(offset));
  if (quoted.find('\n') == std::string_view::npos) return;
  const size_t line_start = text.rfind('\n', offset) + 1;
  const size_t key_column = text.find_first_not_of(" -", line_start) - line_start;
  for (size_t end = quoted.find('\n'); end != std::string_view::npos; end = quoted.find('\n', end + 1)) {
    const std::string_view line = quoted.substr(end + 1, quoted.find('\n', end + 1) - end - 1);
    const size_t column = line.find_first_not_of(' ');
    if (column > key_column) continue;
    const std::string_view word = line.substr(column, line.find(' ', column) - column);
    if (word == "-" || word.ends_with(':'))
      throw bad_input("this quote is not closed before the next key or step");
  }
}

// yaml-cpp's own tree hides aliases, and so cannot bound what they expand to.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text) {}

  std::optional<io::Node> root;
  uint32_t offset = 0;  // of the latest event

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const bool is_empty_document = open_.empty();
    if (!is_empty_document) add_leaf({io::Node::Kind::null, offset = offset_of(mark)}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    check_tag(mark, tag);
    check_quote_is_closed(text_, offset);
    add_leaf({value == "true" || value == "false" ? io::Node::Kind::boolean : io::Node::Kind::scalar, offset,
              value},
             anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    offset = offset_of(mark);
    if (++aliases_ > io::limits::job_aliases)
      throw bad_input("more than {} aliases, the limit for a job", io::limits::job_aliases);
    if (!anchors_.contains(anchor)) throw bad_input("an alias stands inside its own anchor");
    Subtree subtree = anchors_.at(anchor);
    count(subtree.bytes, subtree.depth);
    subtree.node.offset = offset;
    add(std::move(subtree), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, tag, anchor, io::Node::Kind::list);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, tag, anchor, io::Node::Kind::map);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Subtree {
    io::Node node;
    size_t bytes;
    size_t depth;
  };

  struct Collection {
    io::Node node;
    YAML::anchor_t anchor;
    size_t bytes_before;
    size_t depth = 1;
    std::vector<io::Node> children{};
    std::set<std::string> keys{};
    std::optional<io::Node> key{};  // that awaits its value
  };

  void check_tag(const YAML::Mark& mark, std::string_view tag) {
    offset = offset_of(mark);
    if (tag != "?" && tag != "!" && !tag.ends_with(":str") && !tag.ends_with(":int")) {
      throw bad_input("the tag {} means nothing in a job; drop it", quote(tag));
    }
  }

  void count(size_t bytes, size_t depth) {
    bytes_ += bytes;
    if (bytes_ > io::limits::job_expanded_bytes) {
      throw bad_input("the aliases expand to more than {} bytes, the limit for a job",
                      io::limits::job_expanded_bytes);
    }
    if (open_.size() + depth > io::limits::job_depth) throw too_deep();
  }

  void open(const YAML::Mark& mark, std::string_view tag, YAML::anchor_t anchor, io::Node::Kind kind) {
    check_tag(mark, tag);
    open_.push_back({{kind, offset}, anchor, bytes_});
    count(2, 0);
  }

  void close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    done.node.children = std::make_shared<std::vector<io::Node>>(std::move(done.children));
    add({done.node, bytes_ - done.bytes_before, done.depth}, done.anchor);
  }

  void add_leaf(io::Node leaf, YAML::anchor_t anchor) {
    const size_t bytes = leaf.text.size() + 1;
    count(bytes, 0);
    add({std::move(leaf), bytes, 0}, anchor);
  }

  void add(Subtree subtree, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_.insert_or_assign(anchor, subtree);
    io::Node& node = subtree.node;
    if (open_.empty()) {
      offset = node.offset;
      if (root) throw bad_input("a second document starts here; a file holds one job");
      root = std::move(node);
      return;
    }
    Collection& parent = open_.back();
    parent.depth = std::max(parent.depth, subtree.depth + 1);
    if (parent.node.kind == io::Node::Kind::map && !parent.key) {
      if (node.kind != io::Node::Kind::scalar && node.kind != io::Node::Kind::boolean)
        throw bad_input("a key must be a word");
      if (!parent.keys.insert(node.text).second)
        throw bad_input("the key {} is given twice", quote(node.text));
      parent.key = std::move(node);
      return;
    }
    if (const std::optional<io::Node> key = std::exchange(parent.key, std::nullopt)) {
      node.key = key->text;
      node.offset = key->offset;
    }
    parent.children.push_back(std::move(node));
  }

  std::string_view text_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Subtree> anchors_;
  size_t aliases_ = 0;
  size_t bytes_ = 0;
};

void check_characters(const io::Source& source) {
  using namespace std::string_view_literals;
  const std::string_view text = source.text();
  // yaml-cpp takes the first two for the end of the text. Editors may show the others as the end of a line.
  for (const std::string_view hiding :
       {"\0"sv, "\x04"sv, "\v"sv, "\f"sv, "\u0085"sv, "\u2028"sv, "\u2029"sv}) {
    if (const size_t offset = text.find(hiding); offset != std::string_view::npos) {
      throw at_line(
          source, offset,
          bad_input("the character {} could hide what follows it; remove it, and save the job as UTF-8",
                    quote(hiding)));
    }
  }
  // yaml-cpp would scan a whole line of brackets, at hundreds of bytes each, before its first event. Those in
  // comments and quotes count too, hence the margin.
  constexpr size_t margin = 1000;
  for (size_t offset = 0, depth = 0; offset < text.size(); ++offset) {
    const char letter = text[offset];
    if ((letter == ']' || letter == '}') && depth > 0) --depth;
    if ((letter == '[' || letter == '{') && ++depth > io::limits::job_depth + margin)
      throw at_line(source, offset, too_deep());
  }
}

// PowerShell saves text as UTF-16, with its mark.
std::string as_utf8(const io::Source& file) {
  const std::string_view text = file.text();
  if (!text.starts_with("\xff\xfe") && !text.starts_with("\xfe\xff")) return std::string(text);
  const size_t high = text[0] == '\xff' ? 1 : 0;
  std::u16string units;
  for (size_t i = 2; i + 1 < text.size(); i += 2) {
    units += static_cast<char16_t>(static_cast<uint8_t>(text[i + high]) << 8 |
                                   static_cast<uint8_t>(text[i + 1 - high]));
  }
  std::string converted;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(converted));
  } catch (const utf8::exception&) {
    throw bad_input("{} is damaged UTF-16; save it as UTF-8", file.name());
  }
  return converted;
}

}  // namespace

io::Source yaml_text(const io::Source& file) {
  if (file.text().size() > io::limits::job_bytes) {
    throw bad_input("{}: more than {} bytes, the limit for a job; keep large data in files of its own",
                    file.name(), io::limits::job_bytes);
  }
  std::string text = as_utf8(file);
  file.change_check()();
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }
  return io::Source::from_memory(file.path(), text);
}

io::Node parse_yaml(const io::Source& source) {
  check_characters(source);
  // yaml-cpp notices an unclosed quote only where the last line has no end, so we add such a comment.
  std::istringstream stream(fmt::format("{}{}#", source.text(), source.text().ends_with('\n') ? "" : "\n"));
  TreeBuilder builder(source.text());
  try {
    // This does not go on until the end, since yaml-cpp finds empty documents for ever at a stray comma.
    constexpr int documents_tried = 8;
    YAML::Parser parser(stream);
    for (int tried = 1; parser.HandleNextDocument(builder); ++tried) {
      if (tried == documents_tried) throw bad_input("stray text follows; a file holds one job");
    }
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR)
      throw at_line(source, builder.offset, bad_input("a quote here or further on is never closed"));
    throw at_line(source, std::min<size_t>(offset_of(error.mark), source.text().size() - 1),
                  bad_input("not valid YAML: {}", escape(error.msg)));
  } catch (const Error& error) {
    throw at_line(source, builder.offset, error);
  }
  return builder.root.value_or(io::Node{});
}

Error at_line(const io::Source& source, size_t offset, const Error& error) {
  return error.within(fmt::format("{}: line {}", source.name(), source.line(offset)));
}

}  // namespace zkgpu::cli
