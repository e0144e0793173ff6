#include "cli/steps/outputs.hpp"

#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/base/text.hpp"
#include "engine/io/matrices/matrix_writer.hpp"

namespace zkgpu::cli {
namespace {

io::Format format_for(const io::Output& output, io::Format wanted) {
  return is_binary(wanted) && output.is_terminal() ? io::Format::json : wanted;
}

void write_matrix(const auto& source, const Shape& shape, const io::WriteOptions& options,
                  io::Output& output) {
  const Phase phase("writing");
  io::MatrixWriter writer(output, shape, options);
  uint64_t written = 0;
  source.stream([&](std::span<const std::byte> piece) {
    if (output.is_terminal()) clear_progress();
    writer.write(piece);
    phase.advance(written += piece.size(), shape.bytes());
  });
}

void write_result(const Step& step, const std::string& path, io::Output& output) {
  const io::Format format = format_for(output, written_format(step, path));
  if (const auto* document = dynamic_cast<const DocumentStep*>(&step)) {
    clear_progress();
    if (format == io::Format::json) return output.write(document->document());
  }
  write_matrix(step, step.result().shape, {format, step.form(), step.result().nesting, step.endian()},
               output);
}

}  // namespace

io::Format written_format(const Step& step, const std::string& path) {
  return step.options()[option::to].value_or(io::format_of_extension(path).value_or(step.result().format));
}

void write_rows(const Data& data, const Step& step, const std::string& path, io::Output& output) {
  const io::Format format = format_for(output, io::format_of_extension(path).value_or(io::Format::bin));
  write_matrix(data, data.shape(), {format, step.form(), io::Nesting::rows, step.endian()}, output);
}

void Outputs::add_result(const std::shared_ptr<const Step>& step, const std::string& path) {
  const Options& options = step->options();
  if (const io::Format format = written_format(*step, path);
      format != io::Format::json && !options.has(option::to) && !step->left_out_of_values().empty()) {
    throw bad_input(
        "the name {} asks for {}, and only JSON holds {}; name a .json file, or for the commitments alone "
        "add {}",
        escape(path), name_of(format), step->left_out_of_values(),
        options.spelt(option::to, is_binary(format) ? name_of(format) : "text"));
  }
  add(step, {path, [step, path](io::Output& output) { write_result(*step, path, output); }});
}

void Outputs::add(std::shared_ptr<const Step> step, SideFile target) {
  const std::string& path = target.path;
  const bool both_printed =
      path == "-" && !files_.empty() && files_.back().step == step && files_.back().path == "-";
  File& file = files_.emplace_back(File{std::move(step), std::move(target.write), path,
                                        std::make_unique<io::Output>(path, temporary_files())});
  file.is_staged = file.output->is_staged();

  // Steps may take turns at a pipe or at standard output.
  const std::optional<io::FileId> id = io::file_id(path);
  const File* other = id ? std::exchange(by_id_[*id], &file) : nullptr;
  if (both_printed ||
      (other != nullptr && (other->step == file.step || other->is_staged || file.is_staged))) {
    throw bad_input("two outputs go to {}; give each its own file",
                    path == "-" ? "standard output" : escape(path));
  }
  if (id && scope_.kept.contains(*id) && file.is_staged)
    throw bad_input("{} is {}, and would be overwritten; choose another output", escape(path),
                    scope_.kept.at(*id));
  // A job may have more outputs than a process has descriptors. But a pipe's reader would take a closing for
  // the end.
  if (file.is_staged || !id || other != nullptr) file.output.reset();
}

void Outputs::add_side_outputs(const std::shared_ptr<const Step>& step,
                               const std::function<std::string(const std::string&)>& resolve) {
  for (const SideFile& file : step->side_files()) {
    const std::string path = resolve(file.path);
    add(step, {path, file.write});
    if (file.check_target) file.check_target(path);
  }
}

void Outputs::write() {
  std::vector<io::Output*> staged;
  // What goes to a pipe or is printed cannot be taken back, so it follows the files, which may yet meet a
  // full disk.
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

std::optional<std::string> result_path(const Step& step) {
  const Options& options = step.options();
  if (options.has(option::output)) return options[option::output];
  if (options.has(option::expect) || !step.writes()) return std::nullopt;
  return "-";
}

}  // namespace zkgpu::cli
