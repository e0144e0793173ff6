#include "cli/task/delivery.hpp"

#include <filesystem>

#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "engine/io/escape.hpp"
#include "engine/io/matrix_writer.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

io::Format format_for(const io::Output& output, io::Format wanted) {
  return wanted == io::Format::bin && output.is_terminal() ? io::Format::json : wanted;
}

using Pieces = std::function<void(const ByteSink&)>;

void write_pieces(const Shape& shape, const Pieces& pieces, const io::WriteOptions& options,
                  io::Output& output) {
  const Phase phase("writing");
  io::MatrixWriter writer(output, shape, options);
  uint64_t written = 0;
  pieces([&](std::span<const std::byte> piece) {
    if (output.is_terminal()) clear_progress();
    writer.write(piece);
    phase.advance(written += piece.size(), shape.bytes());
  });
}

void write_result(const Step& step, const std::string& path, io::Output& output) {
  const io::Format implied = io::format_of_extension(path).value_or(step.result().format);
  const io::Format format = format_for(output, step.options().choice<io::Format>("to").value_or(implied));
  if (format == io::Format::json && step.task().kind != ResultKind::matrix) {
    clear_progress();
    output.write(step.document());
  } else {
    if (step.options().has("open")) log_notice("only JSON holds the openings; add --to json to get them");
    const auto stream = [&](const ByteSink& sink) { step.product().values.stream(sink); };
    write_pieces(step.result().shape, step.has_run() ? stream : step.task().pieces,
                 {format, step.form(), step.result().nesting}, output);
  }
}

void write_tree(const Step& step, const std::string& path, io::Output& output) {
  const io::Format format = format_for(output, io::format_of_extension(path).value_or(io::Format::bin));
  const Data& tree = step.product().tree.value();
  write_pieces(tree.shape(), std::bind_front(&Data::stream, tree), {format, step.form(), io::Nesting::rows},
               output);
}

}  // namespace

Delivery::Parcel::Parcel(std::shared_ptr<const Step> of_step, Part its_part, const std::string& target)
    : step(std::move(of_step)), part(its_part), path(target), output(target, temporary_files()) {}

void Delivery::add(std::shared_ptr<const Step> step, Part part, const std::string& path) {
  const std::string file = file_identity(path);
  const bool both_printed =
      path == "-" && !parcels_.empty() && parcels_.back().step == step && parcels_.back().path == "-";
  if (both_printed || (!file.empty() && !files_.insert(file).second)) {
    throw bad_input("two outputs go to {}; give each its own file",
                    path == "-" ? "standard output" : io::escape(path));
  }
  parcels_.emplace_back(std::move(step), part, path);
}

void Delivery::deliver() {
  // What is printed cannot be taken back, so it follows the files, which may yet meet a full disk.
  parcels_.sort([](const Parcel& a, const Parcel& b) { return a.path != "-" && b.path == "-"; });
  for (Parcel& parcel : parcels_) {
    (parcel.part == Part::tree ? write_tree : write_result)(*parcel.step, parcel.path, parcel.output);
  }
  for (Parcel& parcel : parcels_) parcel.output.commit();
}

std::optional<std::string> result_path(const Step& step) {
  const Options& options = step.options();
  if (options.has("output")) return options.text("output");
  if (options.has("expect") || step.task().kind == ResultKind::checked_commitment) return std::nullopt;
  return "-";
}

std::string file_identity(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  return path == "-" || fs::is_other(path, ignored)
             ? ""
             : fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

void print(std::string_view text) {
  clear_progress();
  io::Output("-", temporary_files()).write(text);
}

}  // namespace zkgpu::cli
