#include "cli/steps/outputs.hpp"

#include "cli/process.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {

void Outputs::add(const Step& step, bool may_print) {
  const std::shared_ptr<const Result> result = step.result;
  const Options& options = result->options;
  if (options.has(option::output) || (may_print && step.prints && !options.has(option::expect))) {
    const std::string path = options[option::output].value_or("-");
    const io::Format format = result->format_at(path);
    if (format != io::Format::json && !options.has(option::to) && !result->left_out_of_values.empty()) {
      throw bad_input("the name {} asks for {}, and only JSON holds {}", escape(path), name_of(format),
                      result->left_out_of_values)
          .remedy("name a .json file, or for the commitments alone add " +
                  options.spelt(option::to, is_binary(format) ? name_of(format) : "text"));
    }
    add(*result, {path, [=](io::Output& output) { result->write(format, output); },
                  std::bind_front(&Result::check_replaceable, result)});
  }
  for (const OutputFile& file : step.side_files) add(*result, file);
}

void Outputs::add(const Result& owner, OutputFile target) {
  const std::string path = target.path = scope_.resolve(target.path);
  const bool both_printed =
      path == "-" && !files_.empty() && files_.back().owner == &owner && files_.back().path == "-";
  File& file = files_.emplace_back(
      File{std::move(target), &owner, std::make_unique<io::Output>(path, temporary_files())});
  if (!owner.suits_terminal && file.output->is_terminal())
    throw bad_input("a {} is binary, and would go to a terminal; name a file for it, or redirect the output",
                    owner.kind);
  // Steps may take turns at a pipe or at standard output.
  const std::optional<io::FileId> id = io::file_id(path);
  const File* other = id ? std::exchange(by_id_[*id], &file) : nullptr;
  if (both_printed || (other != nullptr && (other->owner == &owner || other->is_staged || file.is_staged))) {
    throw bad_input("two outputs go to {}; give each its own file",
                    path == "-" ? "standard output" : escape(path));
  }
  if (id && scope_.kept.contains(*id) && file.is_staged)
    throw bad_input("{} is {}, and would be overwritten; choose another output", escape(path),
                    scope_.kept.at(*id));
  if (file.is_staged && file.check_replaceable) file.check_replaceable(path);
  // A job may have more outputs than descriptors, so each is closed, unless that would end a pipe.
  if (file.is_staged || !id || other != nullptr) file.output.reset();
}

void Outputs::write() {
  std::vector<io::Output*> staged;
  // Pipes and standard output cannot be taken back, so they follow the files, which may meet a full disk.
  files_.sort([](const File& a, const File& b) { return a.path != "-" && b.path == "-"; });
  for (const bool staging : {true, false}) {
    scope_.with_stable_inputs([&] {
      for (File& file : files_) {
        if (file.is_staged != staging) continue;
        const bool was_closed = !file.output;
        if (was_closed) file.output = std::make_unique<io::Output>(file.path, temporary_files());
        file.write(*file.output);
        if (was_closed) file.output->close();
        if (file.output->is_staged()) staged.push_back(file.output.get());
      }
    });
  }
  ignore_interruptions();
  io::Output::commit(staged);
}

}  // namespace zkgpu::cli
