#include "cli/jobs/yaml_parser.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <set>
#include <sstream>

#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/digit_groups.hpp"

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
  using Kind = io::Node::Kind;

  explicit TreeBuilder(std::string_view text) : text_(text) {}

  io::Tree tree;
  uint32_t offset = 0;  // of the latest event

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const bool is_empty_document = tree.depth() == 0;
    if (!is_empty_document) add_leaf(mark, "?", anchor, Kind::null, "");
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    add_leaf(mark, tag, anchor, value == "true" || value == "false" ? Kind::boolean : Kind::scalar, value);
    check_quote_is_closed(text_, offset);
    if (io::has_leading_zero(value) && io::is_between_digits(text_, offset - 1) && text_[offset - 1] == ',')
      throw bad_input("{}", io::comma_in_number);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    offset = offset_of(mark);
    if (++aliases_ > io::limits::job_aliases)
      throw bad_input("more than {} aliases, the limit for a job", io::limits::job_aliases);
    if (!anchors_.contains(anchor)) throw bad_input("an alias stands inside its own anchor");
    count(tree.add_copy(anchors_.at(anchor), offset), tree.depth());
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, tag, anchor, Kind::list);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, tag, anchor, Kind::map);
  }

  void OnSequenceEnd() override { close(); }

  void OnMapEnd() override {
    std::set<std::string_view> keys;
    for (const io::Node& member : close().items()) {
      offset = member.offset();
      if (member.key().empty()) throw bad_input("a key must be a word");
      if (!keys.insert(member.key()).second)
        throw bad_input("{} is given twice as a key", quote_name(member.key()));
    }
  }

 private:
  void begin_node(const YAML::Mark& mark, std::string_view tag) {
    offset = offset_of(mark);
    if (tree.depth() == 0 && bytes_ > 0)
      throw bad_input("a second document starts here; a file holds one job");
    if (tag != "?" && tag != "!" && !tag.ends_with(":str") && !tag.ends_with(":int"))
      throw bad_input("the tag {} means nothing in a job; drop it", quote(tag));
  }

  // Adds the node, which lies within `depth` collections, to the job's size with aliases written out.
  void count(const io::Node& node, size_t depth) {
    bytes_ += node.key().size() + node.text().size() + (node.is_collection() ? 2 : 1);
    if (bytes_ > io::limits::job_expanded_bytes)
      throw bad_input("the aliases expand to more than {} bytes, the limit for a job",
                      io::limits::job_expanded_bytes);
    if (node.is_collection() && depth >= io::limits::job_depth) throw too_deep();
    for (const io::Node& item : node.items()) count(item, depth + 1);
  }

  void add_leaf(const YAML::Mark& mark, std::string_view tag, YAML::anchor_t anchor, Kind kind,
                std::string_view text) {
    begin_node(mark, tag);
    count(anchors_[anchor] = tree.add_leaf(kind, offset, text), tree.depth());
  }

  void open(const YAML::Mark& mark, std::string_view tag, YAML::anchor_t anchor, Kind kind) {
    begin_node(mark, tag);
    if (tree.depth() == io::limits::job_depth) throw too_deep();
    bytes_ += 2;
    tree.open(kind, offset);
    open_anchors_.push_back(anchor);
  }

  io::Node close() {
    const io::Node collection = anchors_[open_anchors_.back()] = tree.close();
    open_anchors_.pop_back();
    return collection;
  }

  std::string_view text_;
  std::vector<YAML::anchor_t> open_anchors_;
  std::map<YAML::anchor_t, io::Node> anchors_;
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

}  // namespace

io::Source yaml_text(const io::Source& file) {
  if (file.text().size() > io::limits::job_bytes) {
    throw bad_input("{}: more than {} bytes, the limit for a job; keep large data in files of its own",
                    file.name(), io::limits::job_bytes);
  }
  std::string text(file.text());
  file.change_check()();
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }
  return io::Source::from_memory(file.path(), text);
}

io::Tree parse_yaml(const io::Source& source) {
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
    const size_t offset = std::min<size_t>(offset_of(error.mark), source.text().size() - 1);
    const std::string_view line = source.text().substr(source.text().substr(0, offset).rfind('\n') + 1);
    const bool has_tab = line.substr(0, line.find_first_not_of(" \t")).find('\t') != line.npos;
    throw at_line(source, offset,
                  bad_input("not valid YAML: {}", escape(error.msg))
                      .remedy(has_tab ? "this line is indented with a tab, and YAML takes only spaces" : ""));
  } catch (const Error& error) {
    throw at_line(source, builder.offset, error);
  }
  return std::move(builder.tree);
}

Error at_line(const io::Source& source, size_t offset, const Error& error) {
  return error.within(fmt::format("{}: line {}", source.name(), source.line(offset)));
}

}  // namespace zkgpu::cli
