#include "cli/jobs/job.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/jobs/limits.hpp"
#include "cli/jobs/yaml_tree.hpp"
#include "cli/usage/shared_options.hpp"
#include "cli/usage/suggestion.hpp"
#include "engine/io/escape.hpp"

namespace zkgpu::cli {
namespace {

using Entry = YamlNode::Entry;
using Kind = YamlNode::Kind;

constexpr std::string_view format_version = "1";
constexpr auto job_keys =
    std::to_array<std::string_view>({"version", "source", "options", "inputs", "steps"});
constexpr auto step_keys = std::to_array<std::string_view>({"name", "command", "input", "source", "sha256"});

bool is_among(std::string_view word, std::span<const std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_made_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

// A name has no dot and no slash, and so is never taken for a path.
bool is_name(std::string_view text) {
  const std::string lower = io::lower_case(text);
  return is_made_of(lower, "abcdefghijklmnopqrstuvwxyz0123456789-_") && lower.front() >= 'a';
}

bool is_path(std::string_view text) {
  return text == "-" || text.find_first_of("./") != std::string_view::npos;
}

bool is_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return is_made_of(text, "0123456789abcdefABCDEFxX") && text.front() <= '9';
}

bool is_process_option(std::string_view name) {
  static const OptionGroup running = running_group();
  return std::ranges::find(running.options, name, &Option::name) != running.options.end();
}

class JobReader {
 public:
  explicit JobReader(const io::Source& source)
      : job_{source.name(), std::filesystem::path(source.path()).parent_path()} {}

  Job read(const Entry& root) && {
    try {
      read_root(root);
    } catch (const Error& error) {
      throw at_line(job_.file, line_, error);
    }
    return std::move(job_);
  }

 private:
  // Errors from now on are placed at the entry.
  const YamlNode& enter(const Entry& entry) {
    line_ = entry.line;
    return *entry.value;
  }

  const YamlNode& expect(const Entry& entry, Kind kind, std::string_view what) {
    if (enter(entry).kind == kind) return *entry.value;
    throw bad_input("{}expected {}", entry.key.empty() ? "" : io::escape(entry.key) + ": ", what);
  }

  const std::string& scalar(const Entry& entry) {
    const std::string& text = expect(entry, Kind::scalar, "a single value").text;
    if (text.find('\0') != std::string::npos) throw bad_input("{} holds a null character", io::quote(text));
    return text;
  }

  std::vector<std::string> scalars(const Entry& entry) {
    if (entry.value->kind != Kind::list) return {scalar(entry)};
    std::vector<std::string> texts;
    for (const Entry& item : entry.value->entries) texts.push_back(scalar(item));
    enter(entry);
    return texts;
  }

  std::string joined(const Entry& entry) {
    std::string list;
    for (const std::string& text : scalars(entry)) list += text + ",";
    return list.substr(0, list.size() - 1);
  }

  void read_root(const Entry& root) {
    const YamlNode& top = expect(root, Kind::map, "a job, which opens with 'version: 1' and lists its steps");
    const Entry* version = top.find("version");
    if (version == nullptr) throw bad_input("a job needs 'version: {}'", format_version);
    if (scalar(*version) != format_version) {
      throw bad_input("version {} is not known; this zkgpu reads version {}", io::quote(scalar(*version)),
                      format_version);
    }
    for (const Entry& entry : top.entries) {
      enter(entry);
      if (!is_among(entry.key, job_keys))
        throw bad_input("a job has no key {}; {}", io::quote(entry.key), suggestion(entry.key, job_keys));
    }
    if (const Entry* source = top.find("source")) source_ = scalar(*source);
    if (const Entry* options = top.find("options"))
      defaults_ = expect(*options, Kind::map, "options and their values").entries;
    if (const Entry* inputs = top.find("inputs")) read_inputs(*inputs);

    enter(root);
    const Entry* steps = top.find("steps");
    if (steps == nullptr) throw bad_input("a job needs a list of steps");
    read_steps(*steps);
  }

  void claim_name(const std::string& name) const {
    if (!is_name(name))
      throw bad_input("{} cannot be a name; use a letter, then letters, digits, - and _", io::quote(name));
    if (job_.inputs.contains(name) || job_.step_indices.contains(name))
      throw bad_input("the name {} is taken", io::quote(name));
  }

  void read_inputs(const Entry& inputs) {
    for (const Entry& entry : expect(inputs, Kind::map, "names, each with a file or values").entries) {
      const YamlNode& value = enter(entry);
      claim_name(entry.key);
      JobInput& input = job_.inputs[entry.key] = {.line = entry.line};
      if (value.kind == Kind::scalar) input.path = job_.resolve(scalar(entry));
      if (value.kind == Kind::list || value.kind == Kind::map) input.json = to_json(value);
    }
  }

  void read_steps(const Entry& steps) {
    const std::vector<Entry>& entries = expect(steps, Kind::list, "a list of steps").entries;
    if (entries.empty()) throw bad_input("a job needs at least one step");
    if (entries.size() > job_limits::steps)
      throw bad_input("more than {} steps, the limit for a job", job_limits::steps);
    for (const Entry& entry : defaults_) {
      enter(entry);
      const auto has_it = [&](const Command& command) { return command.usage.find(entry.key) != nullptr; };
      if (std::ranges::none_of(commands(), has_it))
        throw bad_input("no command has the option {}", io::quote(entry.key));
    }
    for (const Entry& entry : entries) {
      JobStep step = read_step(entry);
      job_.step_indices[step.name] = job_.steps.size();
      job_.steps.push_back(std::move(step));
    }
    for (const Entry& entry : defaults_) {
      enter(entry);
      if (!used_defaults_.contains(entry.key))
        throw bad_input("no step takes the option {}; drop it", io::quote(entry.key));
    }
  }

  const Command& read_command(const YamlNode& step) {
    std::vector<std::string_view> names;
    for (const Command& command : commands()) names.push_back(command.usage.name);
    const Entry* entry = step.find("command");
    if (entry == nullptr) throw bad_input("a step needs a command: {}", alternatives(names));
    if (const Command* command = find_command(scalar(*entry))) return *command;
    throw bad_input("{} is not a command that a step can run; {}", io::quote(scalar(*entry)),
                    suggestion(scalar(*entry), names));
  }

  JobStep read_step(const Entry& entry) {
    const YamlNode& keys = expect(entry, Kind::map, "a step, with a command and its options");
    const Command& command = read_command(keys);
    JobStep step{.name = std::to_string(job_.steps.size() + 1),
                 .line = entry.line,
                 .command = &command,
                 .options = Options(command.usage),
                 .source = source_};
    for (const Entry& item : keys.entries) read_step_key(step, item);
    for (const Entry& item : defaults_) {
      if (command.usage.find(item.key) == nullptr) continue;
      used_defaults_.insert(item.key);
      if (keys.find(item.key) == nullptr) read_option(step, item);
    }
    enter(entry);
    check_operand_count(step.options);
    return step;
  }

  void read_step_key(JobStep& step, const Entry& entry) {
    enter(entry);
    if (entry.key == "name") {
      claim_name(step.name = scalar(entry));
    } else if (entry.key == "input") {
      for (const std::string& name : scalars(entry)) step.options.add_operand(reference(step, name));
    } else if (entry.key == "source") {
      step.source = scalar(entry);
    } else if (entry.key == "sha256") {
      step.sha256 = io::lower_case(scalar(entry));
      if (step.sha256.size() != 64 || !is_made_of(step.sha256, "0123456789abcdef"))
        throw bad_input("sha256: expected 64 hex digits");
    } else if (entry.key != "command") {
      const std::string_view meant =
          step.options.usage().find(entry.key) == nullptr ? closest_name(entry.key, step_keys) : "";
      if (!meant.empty())
        throw bad_input("a step has no key {}; did you mean {}?", io::quote(entry.key), meant);
      read_option(step, entry);
    }
  }

  // A command line would read standard input in place of a missing operand.
  static void check_operand_count(const Options& options) {
    const size_t needed = std::min<size_t>(options.usage().max_operands, 2);
    const bool has_other_input =
        options.has("random") || options.has("r1cs") || options.has("zkey") ||
        (options.has("check") && options.usage().find("check")->kind == ValueKind::file);
    if (has_other_input || options.operands().size() >= needed) return;
    throw bad_input("{} needs 'input: {}', naming an input, an earlier step or a file", options.usage().name,
                    needed == 1 ? "A" : "[A, B]");
  }

  void read_option(JobStep& step, const Entry& entry) {
    const YamlNode& value = enter(entry);
    if (is_process_option(entry.key))
      throw bad_input("{0} holds for a whole job; give --{0} on the command line", entry.key);
    const Option& option = option_named(step.options.usage(), entry.key);
    step.lines[entry.key] = entry.line;
    if (value.kind == Kind::null) {
      // It takes back what the job's options give. Anywhere else a value has been forgotten.
      if (std::ranges::find(defaults_, entry.key, &Entry::key) != defaults_.end()) return;
      throw bad_input("{} needs a value", entry.key);
    }
    for (const std::string& text : option_values(step, option, entry)) {
      option_bytes_ += text.size();
      if (option_bytes_ > job_limits::expanded_bytes)
        throw bad_input("the steps' options come to more than {} bytes, the limit for a job",
                        job_limits::expanded_bytes);
      step.options.add(option.name, text);
    }
  }

  // One for each time that a command line would give the option.
  std::vector<std::string> option_values(JobStep& step, const Option& option, const Entry& entry) {
    if (option.name == "expect") return {expectation(step, entry)};
    switch (option.kind) {
      case ValueKind::flag:
        return std::vector<std::string>(flag(entry) ? 1 : 0);
      case ValueKind::counts:
        return {joined(entry)};
      case ValueKind::elements:
        return element_lists(entry);
      case ValueKind::file:
        return {option.name == "output" || option.name == "tree" ? scalar(entry)
                                                                 : reference(step, scalar(entry))};
      default:
        return {scalar(entry)};
    }
  }

  bool flag(const Entry& entry) {
    const std::string word = io::lower_case(scalar(entry));
    if (word != "true" && word != "false") throw bad_input("{}: expected true or false", entry.key);
    return word == "true";
  }

  // [3, 5, 7] is one list. [[3, 5, 7], [1, 2, 3]] and ["3,5,7", "1,2,3"] are two.
  std::vector<std::string> element_lists(const Entry& entry) {
    const std::vector<Entry>& items = entry.value->entries;
    const auto is_list = [](const Entry& item) {
      return item.value->kind == Kind::list || item.value->text.find(',') != std::string::npos;
    };
    if (entry.value->kind != Kind::list || std::ranges::none_of(items, is_list)) return {joined(entry)};
    std::vector<std::string> lists;
    lists.reserve(items.size());
    for (const Entry& item : items) lists.push_back(joined(item));
    return lists;
  }

  // Values in place become an input, under a name that no job can spell.
  std::string expectation(JobStep& step, const Entry& entry) {
    const YamlNode& value = *entry.value;
    if (value.kind == Kind::scalar && !is_number(value.text)) return reference(step, scalar(entry));
    std::string name = fmt::format("the expectation of step {}", job_.steps.size() + 1);
    job_.inputs[name] = {.json = value.kind == Kind::scalar ? "[" + value.text + "]" : to_json(value),
                         .line = entry.line};
    return name;
  }

  std::string reference(JobStep& step, const std::string& name) const {
    if (is_path(name) || (is_name(name) && job_.inputs.contains(name))) return name;
    if (is_name(name) && job_.step_indices.contains(name)) {
      step.reads.push_back(job_.step_indices.at(name));
      return name;
    }
    std::vector<std::string_view> names;
    for (const auto& input : job_.inputs) names.emplace_back(input.first);
    for (const JobStep& earlier : job_.steps) names.emplace_back(earlier.name);
    std::erase_if(names, std::not_fn(is_name));
    const std::string_view closest = closest_name(name, names);
    throw bad_input("{} names no input and no earlier step; {}", io::quote(name),
                    closest.empty() ? "values go under inputs, and a file needs a dot or a slash"
                                    : fmt::format("did you mean {}?", closest));
  }

  Job job_;
  size_t line_ = 1;
  size_t option_bytes_ = 0;
  std::string source_;
  std::vector<Entry> defaults_;
  std::set<std::string> used_defaults_;
};

}  // namespace

std::string Job::resolve(const std::string& path) const {
  if (path == "-" || path.empty()) return path;
  return std::filesystem::path(folder) / path;
}

Error Job::in_step(size_t index, const Error& error) const {
  const JobStep& step = steps[index];
  std::string message = error.what();
  size_t line = step.line;
  if (message.starts_with("--")) {
    const auto option = step.lines.find(message.substr(2, message.find_first_of(" :") - 2));
    if (option != step.lines.end()) line = option->second;
  } else if (const size_t place = message.find(": line 1, column "); place != std::string::npos) {
    // Values in the job were read as JSON, whose columns mean nothing to the user.
    const auto input = inputs.find(message.substr(0, place));
    if (input != inputs.end() && !input->second.json.empty()) {
      line = input->second.line;
      message.erase(place, message.find(':', place + 1) - place);
    }
  }
  return at_line(file, line, {error.failure(), fmt::format("step {}: {}", io::escape(step.name), message)});
}

Job read_job(const io::Source& source) {
  return JobReader(source).read(parse_yaml(source.text(), source.name()));
}

Job open_job(const std::string& path) { return read_job(io::Source::open(path, job_limits::file_bytes)); }

}  // namespace zkgpu::cli
