#include "cli/jobs/yaml_tree.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>

#include "cli/jobs/limits.hpp"
#include "cli/terminal/json_line.hpp"
#include "engine/io/escape.hpp"

namespace zkgpu::cli {
namespace {

using Kind = YamlNode::Kind;

size_t line_of(const YAML::Mark& mark) { return static_cast<size_t>(std::max(mark.line, 0)) + 1; }

Error too_deep() { return bad_input("nested more than {} deep, the limit for a job", job_limits::depth); }

// yaml-cpp's own tree hides aliases, and so cannot bound what they expand to.
class TreeBuilder final : public YAML::EventHandler {
 public:
  std::optional<YamlNode::Entry> root;
  size_t line = 1;  // of the latest event

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const bool is_empty_document = open_.empty();
    if (!is_empty_document) add_leaf(mark, anchor, {});
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    check_tag(mark, tag);
    add_leaf(mark, anchor, {Kind::scalar, value});
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    line = line_of(mark);
    if (++aliases_ > job_limits::aliases)
      throw bad_input("more than {} aliases, the limit for a job", job_limits::aliases);
    if (!anchors_.contains(anchor)) throw bad_input("an alias stands inside its own anchor");
    const Subtree& subtree = anchors_.at(anchor);
    count(subtree.bytes, subtree.depth);
    add(subtree, line, YAML::NullAnchor);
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
  void OnMapEnd() override { close(); }

 private:
  struct Subtree {
    std::shared_ptr<const YamlNode> node;
    size_t bytes;
    size_t depth;
  };

  struct Collection {
    YamlNode node;
    size_t line;
    YAML::anchor_t anchor;
    size_t bytes_before;
    size_t depth = 1;
    std::set<std::string> keys{};
    bool awaits_value = false;
  };

  void check_tag(const YAML::Mark& mark, std::string_view tag) {
    line = line_of(mark);
    if (tag != "?" && tag != "!" && !tag.ends_with(":str") && !tag.ends_with(":int")) {
      throw bad_input("the tag {} means nothing in a job; drop it", io::quote(tag));
    }
  }

  void count(size_t bytes, size_t depth) {
    bytes_ += bytes;
    if (bytes_ > job_limits::expanded_bytes) {
      throw bad_input("the aliases expand to more than {} bytes, the limit for a job",
                      job_limits::expanded_bytes);
    }
    if (open_.size() + depth > job_limits::depth) throw too_deep();
  }

  void open(const YAML::Mark& mark, std::string_view tag, YAML::anchor_t anchor, Kind kind) {
    check_tag(mark, tag);
    open_.push_back({{kind}, line, anchor, bytes_});
    count(2, 0);
  }

  void close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    add({std::make_shared<YamlNode>(std::move(done.node)), bytes_ - done.bytes_before, done.depth}, done.line,
        done.anchor);
  }

  void add_leaf(const YAML::Mark& mark, YAML::anchor_t anchor, YamlNode leaf) {
    line = line_of(mark);
    const size_t bytes = leaf.text.size() + 1;
    count(bytes, 0);
    add({std::make_shared<YamlNode>(std::move(leaf)), bytes, 0}, line, anchor);
  }

  void add(const Subtree& subtree, size_t first_line, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_.insert_or_assign(anchor, subtree);
    if (open_.empty()) {
      line = first_line;
      if (root) throw bad_input("a second document starts here; a file holds one job");
      root = {"", first_line, subtree.node};
      return;
    }
    Collection& parent = open_.back();
    parent.depth = std::max(parent.depth, subtree.depth + 1);
    if (parent.node.kind == Kind::list) {
      parent.node.entries.push_back({"", first_line, subtree.node});
    } else if (std::exchange(parent.awaits_value, !parent.awaits_value)) {
      parent.node.entries.back().value = subtree.node;
    } else {
      const YamlNode& key = *subtree.node;
      if (key.kind != Kind::scalar) throw bad_input("a key must be a word");
      if (!parent.keys.insert(key.text).second)
        throw bad_input("the key {} is given twice", io::quote(key.text));
      parent.node.entries.push_back({key.text, first_line, nullptr});
    }
  }

  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Subtree> anchors_;
  size_t aliases_ = 0;
  size_t bytes_ = 0;
};

// yaml-cpp would scan a whole line of brackets, at hundreds of bytes each, before its first event. Those in
// comments and quotes count too, hence the margin.
void refuse_deep_brackets(std::string_view text, const std::string& file) {
  constexpr size_t margin = 1000;
  size_t depth = 0;
  size_t line = 1;
  for (const char letter : text) {
    if (letter == '\n') ++line;
    if ((letter == ']' || letter == '}') && depth > 0) --depth;
    if ((letter == '[' || letter == '{') && ++depth > job_limits::depth + margin)
      throw at_line(file, line, too_deep());
  }
}

// Counts and flags are bare in the documents of merkle and grind. An element is read alike in quotes.
Json json_scalar(const std::string& text) {
  if (text == "true" || text == "false") return text == "true";
  const bool is_count =
      !text.empty() && text.size() < 16 && text.find_first_not_of("0123456789") == std::string::npos;
  return is_count ? Json(std::stoull(text)) : Json(text);
}

Json json_value(const YamlNode& node) {
  if (node.kind == Kind::null) return nullptr;
  if (node.kind == Kind::scalar) return json_scalar(node.text);
  Json value = node.kind == Kind::list ? Json::array() : Json::object();
  for (const YamlNode::Entry& entry : node.entries) {
    if (node.kind == Kind::list) {
      value.push_back(json_value(*entry.value));
    } else {
      // The keys are known to differ, and looking each up would take quadratic time.
      value.get_ref<Json::object_t&>().emplace_back(entry.key, json_value(*entry.value));
    }
  }
  return value;
}

}  // namespace

const YamlNode::Entry* YamlNode::find(std::string_view key) const {
  const auto found = std::ranges::find(entries, key, &Entry::key);
  return found == entries.end() ? nullptr : &*found;
}

YamlNode::Entry parse_yaml(std::string_view text, const std::string& file) {
  if (text.size() > job_limits::file_bytes) {
    throw bad_input("{}: more than {} bytes, the limit for a job; keep large data in files of its own", file,
                    job_limits::file_bytes);
  }
  refuse_deep_brackets(text, file);
  std::istringstream stream{std::string(text)};
  TreeBuilder builder;
  try {
    // Not until the end, since yaml-cpp finds empty documents for ever at a stray comma.
    constexpr int documents_tried = 8;
    YAML::Parser parser(stream);
    for (int tried = 1; parser.HandleNextDocument(builder); ++tried) {
      if (tried == documents_tried) throw bad_input("stray text follows; a file holds one job");
    }
  } catch (const YAML::Exception& error) {
    throw at_line(file, line_of(error.mark), bad_input("not valid YAML: {}", io::escape(error.msg)));
  } catch (const Error& error) {
    throw at_line(file, builder.line, error);
  }
  return builder.root.value_or(YamlNode::Entry{"", 1, std::make_shared<YamlNode>()});
}

std::string to_json(const YamlNode& node) { return json_line(json_value(node)); }

Error at_line(const std::string& file, size_t line, const Error& error) {
  return {error.failure(), fmt::format("{}: line {}: {}", file, line, error.what())};
}

}  // namespace zkgpu::cli
