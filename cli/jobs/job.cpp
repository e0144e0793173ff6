#include "cli/jobs/job.hpp"

#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/jobs/yaml_parser.hpp"
#include "cli/process.hpp"
#include "cli/usage/suggestion.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::cli {
namespace {

using io::Node;
using Kind = Node::Kind;

constexpr std::string_view format_version = "1";
constexpr auto job_keys =
    std::to_array<std::string_view>({"version", "source", "options", "inputs", "steps"});
constexpr auto step_keys = std::to_array<std::string_view>({"name", "command", "input", "source", "sha256"});

// A name has no dot and no slash, and so is never taken for a path.
bool is_name(std::string_view text) {
  const std::string lower = lower_case(text);
  return consists_of(lower, "abcdefghijklmnopqrstuvwxyz0123456789-_") && lower.front() >= 'a';
}

bool is_path(std::string_view text) {
  return text == "-" || text.find_first_of("./") != std::string_view::npos;
}

bool is_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return consists_of(text, "0123456789abcdefABCDEFxX") && text.front() <= '9';
}

bool is_scalar(const Node& node) { return node.kind() == Kind::scalar || node.kind() == Kind::boolean; }

uint32_t offset_of(const JobStep& step, const Error& error, uint32_t otherwise) {
  const auto blamed = std::ranges::find(step.option_offsets, error.culprit().parameter,
                                        &std::pair<Parameter, uint32_t>::first);
  return blamed == step.option_offsets.end() ? otherwise : blamed->second;
}

Error in_keys(const Error& error) { return {error.failure(), message_of(error, true)}; }

class JobReader {
 public:
  explicit JobReader(const io::Source& source) : job_{source, parse_yaml(source)} {}

  Job read() && {
    try {
      read_root(job_.tree.root());
    } catch (const Error& error) {
      throw at_line(job_.file, offset_, in_keys(error));
    }
    return std::move(job_);
  }

 private:
  // Errors from now on are placed at the node.
  const Node& enter(const Node& node) {
    offset_ = node.offset();
    return node;  // NOLINT(bugprone-return-const-ref-from-parameter): nodes live in the tree
  }

  std::span<const Node> items(const Node& node, Kind kind, std::string_view what) {
    if (enter(node).kind() == kind) return node.items();
    throw bad_input("{}expected {}", node.key().empty() ? "" : escape(node.key()) + ": ", what);
  }

  std::string_view text_of(const Node& node) {
    if (!is_scalar(enter(node))) items(node, Kind::scalar, "a single value");
    if (node.text().find('\0') != std::string::npos)
      throw bad_input("{} holds a null character", quote_name(node.text()));
    return node.text();
  }

  std::string scalar(const Node& node) { return std::string(text_of(node)); }

  std::vector<std::string> scalars(const Node& node) {
    if (node.kind() != Kind::list) return {scalar(node)};
    std::vector<std::string> texts;
    for (const Node& item : node.items()) texts.push_back(scalar(item));
    enter(node);
    return texts;
  }

  std::string joined(const Node& node) { return fmt::to_string(fmt::join(scalars(node), ",")); }

  void read_root(const Node& root) {
    items(root, Kind::map, "a job, which opens with 'version: 1' and lists its steps");
    const Node* version = root.find("version");
    if (version == nullptr) throw bad_input("a job needs 'version: {}'", format_version);
    if (scalar(*version) != format_version) {
      throw bad_input("version {} is not known; this zkgpu reads version {}", quote(version->text()),
                      format_version);
    }
    for (const Node& member : root.items()) {
      if (std::ranges::count(job_keys, enter(member).key()) > 0) continue;
      throw bad_input("a job has no key {}; {}", quote(member.key()), suggestion(member.key(), job_keys));
    }
    if (const Node* source = root.find("source")) source_ = text_of(*source);
    if (const Node* options = root.find("options"))
      defaults_ = items(*options, Kind::map, "options and their values");
    if (const Node* inputs = root.find("inputs")) read_inputs(*inputs);
    const Node* steps = enter(root).find("steps");
    if (steps == nullptr) throw bad_input("a job needs a list of steps");
    read_steps(items(*steps, Kind::list, "a list of steps"));
  }

  void claim_name(const std::string& name) const {
    if (!is_name(name))
      throw bad_input("{} cannot be a name; use a letter, then letters, digits, - and _", quote_name(name));
    if (job_.inputs.contains(name) || job_.step_indices.contains(name))
      throw bad_input("the name {} is taken", quote(name));
  }

  void read_inputs(const Node& inputs) {
    for (const Node& member : items(inputs, Kind::map, "names, each with a file or values")) {
      const std::string name(enter(member).key());
      claim_name(name);
      JobInput& input = job_.inputs[name];
      if (is_scalar(member)) input.path = job_.resolve(scalar(member));
      if (member.is_collection()) input.values = member;
    }
  }

  void read_steps(std::span<const Node> steps) {
    if (steps.empty()) throw bad_input("a job needs at least one step");
    if (steps.size() > io::limits::job_steps)
      throw bad_input("more than {} steps, the limit for a job", io::limits::job_steps);
    for (const Node& keys : steps) {
      job_.steps.push_back(read_step(keys));
      job_.step_indices[job_.steps.back().name] = job_.steps.size() - 1;
    }
    for (const Node& option : defaults_) {
      if (!used_defaults_.contains(&enter(option)))
        throw bad_input("no step takes the option {}; drop it", quote(option.key()));
    }
  }

  const Command& read_command(const Node& step) {
    const Node* name = step.find("command");
    if (const Command* command = name != nullptr ? find_command(scalar(*name)) : nullptr) return *command;
    std::vector<std::string_view> names;
    for (const Command& command : commands()) names.push_back(command.usage.name);
    if (name == nullptr) throw bad_input("a step needs a command: {}", alternatives(names));
    throw bad_input("{} is not a command that a step can run; {}", quote(name->text()),
                    suggestion(name->text(), names));
  }

  JobStep read_step(const Node& keys) {
    items(keys, Kind::map, "a step, with a command and its options");
    const Command& command = read_command(keys);
    JobStep step{std::to_string(job_.steps.size() + 1), &command, Options(command.usage), keys.offset()};
    step.source = source_;
    for (const Node& member : keys.items()) read_step_key(step, member);
    std::vector<std::string> default_names;
    for (const Node& option : defaults_) {
      const Option* own = command.usage.find_key(option.key());
      if (own == nullptr) continue;
      if (own->traits.must_be_restated && keys.find(option.key()) == nullptr) {
        enter(keys);
        throw bad_input("the job sets {}, and this step does not say if it takes it", option.key())
            .remedy(fmt::format("repeat {0} here, or give {0}: null", option.key()));
      }
      default_names.emplace_back(option.key());
      used_defaults_.insert(&option);
      if (keys.find(option.key()) == nullptr) read_option(step, option);
    }
    step.options.set_in_job(std::move(default_names));
    if (const auto failure = failure_in([&] { step.options.check_rules(); })) {
      offset_ = offset_of(step, *failure, keys.offset());
      throw Error(*failure);
    }
    if (const Node* input = keys.find("input")) {
      for (const std::string& name : scalars(*input)) step.options.add_operand(reference(step, name));
    }
    enter(keys);
    // A command line would read standard input in place of a missing operand.
    const size_t needed = command.usage.needed_operands;
    if (step.options.has_any(&Traits::replaces_operands) || step.options.operands().size() >= needed)
      return step;
    throw bad_input("{} needs 'input: {}', naming an input, an earlier step or a file", command.usage.name,
                    std::array{"A", "[A, B]", "[A, B, C]"}.at(needed - 1));
  }

  void read_step_key(JobStep& step, const Node& member) {
    const std::string_view key = enter(member).key();
    if (key == "name") {
      claim_name(step.name = scalar(member));
    } else if (key == "source") {
      step.source = text_of(member);
    } else if (key == "sha256") {
      step.sha256 = lower_case(scalar(member));
      if (step.sha256.size() != 64 || !consists_of(step.sha256, "0123456789abcdef"))
        throw bad_input("sha256: expected 64 hex digits");
    } else if (key != "command" && key != "input") {
      const std::string_view meant =
          step.command->usage.find(key) == nullptr ? closest_name(key, step_keys) : "";
      if (!meant.empty()) throw bad_input("a step has no key {}; did you mean {}?", quote(key), meant);
      read_option(step, member);
    }
  }

  void read_option(JobStep& step, const Node& member) {
    if (std::ranges::count(option::running.options, enter(member).key(), &Option::name) > 0) {
      throw bad_input("{0} holds for a whole job; give --{0} on the command line", member.key());
    }
    const Option* const known = step.command->usage.find_key(member.key());
    const Option& option = known != nullptr ? *known : step.command->usage.named(member.key());
    if (option.traits.command_line_only)
      throw bad_input("{} is for the command line, and no job can use it", member.key());
    step.option_offsets.emplace_back(option.parameter(), member.offset());
    if (member.kind() == Kind::null) {
      // It takes back what the job's options give. Anywhere else a value has been forgotten.
      if (std::ranges::count(defaults_, member.key(), &Node::key) > 0) return;
      throw bad_input("{} needs a value", member.key());
    }
    for (const std::string& text : option_values(step, option, member)) {
      option_bytes_ += text.size();
      if (option_bytes_ > io::limits::job_expanded_bytes) {
        throw bad_input("the steps' options come to more than {} bytes, the limit for a job",
                        io::limits::job_expanded_bytes);
      }
      step.options.add(option, text);
    }
  }

  // Returns one value for each time that a command line would give the option.
  std::vector<std::string> option_values(JobStep& step, const Option& option, const Node& member) {
    if (&option == &option::expect && (!is_scalar(member) || is_number(member.text())))
      return {expected_in_place(member)};
    if (option.syntax == Syntax::flag) return std::vector<std::string>(is_set(member) ? 1 : 0);
    if (option.syntax == Syntax::lists) return lists(member);
    if (option.syntax == Syntax::list) return {joined(member)};
    return {option.syntax == Syntax::input_file ? reference(step, scalar(member)) : scalar(member)};
  }

  bool is_set(const Node& flag) {
    const std::string word = lower_case(scalar(flag));
    if (word != "true" && word != "false") throw bad_input("{}: expected true or false", flag.key());
    return word == "true";
  }

  // [3, 5, 7] is one list. [[3, 5, 7], [1, 2, 3]] and ["3,5,7", "1,2,3"] are two.
  std::vector<std::string> lists(const Node& member) {
    const auto is_list = [](const Node& item) {
      return item.kind() == Kind::list || item.text().find(',') != std::string::npos;
    };
    if (member.kind() != Kind::list || std::ranges::none_of(member.items(), is_list)) return {joined(member)};
    std::vector<std::string> all;
    for (const Node& item : member.items()) all.push_back(joined(item));
    return all;
  }

  // Values in place become an input, under a name that no job can spell. Steps that inherit them share it.
  std::string expected_in_place(const Node& values) {
    const auto [entry, is_new] = expected_names_.try_emplace(
        &values, fmt::format("the expectation of step {}", job_.steps.size() + 1));
    if (is_new) job_.inputs[entry->second].values = values;
    return entry->second;
  }

  std::string reference(JobStep& step, const std::string& name) {
    if (is_path(name)) job_.files.push_back(job_.resolve(name));
    if (is_path(name) || (is_name(name) && job_.inputs.contains(name))) return name;
    if (is_name(name) && job_.step_indices.contains(name)) {
      step.reads.push_back(job_.step_indices.at(name));
      return name;
    }
    std::vector<std::string_view> names = job_.input_names();
    for (const JobStep& earlier : job_.steps) {
      if (is_name(earlier.name)) names.emplace_back(earlier.name);
    }
    const std::string_view closest = closest_name(name, names);
    throw bad_input("{} names no input and no earlier step; {}", quote_name(name),
                    closest.empty() ? "values go under inputs, and a file needs a dot or a slash"
                                    : fmt::format("did you mean {}?", closest));
  }

  Job job_;
  uint32_t offset_ = 0;
  size_t option_bytes_ = 0;
  std::string_view source_;
  std::span<const Node> defaults_;
  std::set<const Node*> used_defaults_;
  std::map<const Node*, std::string> expected_names_;
};

}  // namespace

std::vector<std::string_view> Job::input_names() const {
  std::vector<std::string_view> names;
  for (const auto& [name, input] : inputs) {
    if (is_name(name)) names.emplace_back(name);
  }
  return names;
}

std::string Job::resolve(const std::string& path) const {
  if (path == "-" || path.empty()) return path;
  return std::filesystem::path(file.path()).parent_path() / path;
}

Error Job::in_step(size_t index, const Error& error) const {
  const JobStep& step = steps[index];
  return at_line(file, offset_of(step, error, step.offset),
                 in_keys(error).within("step " + escape(step.name)));
}

Job read_job(const io::Source& source) { return JobReader(yaml_text(source)).read(); }

Job open_job(const std::string& path) {
  guard_secrets();  // a job may hold a witness
  return read_job(io::Source::open(path, {io::limits::job_bytes}));
}

}  // namespace zkgpu::cli
