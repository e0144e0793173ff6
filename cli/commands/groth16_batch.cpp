// groth16-prove --batch: one answer for each line of a list, whatever the line holds.
#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/commands/groth16_prove.hpp"
#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/json_line.hpp"
#include "engine/base/text.hpp"
#include "engine/io/circom/circom.hpp"
#include "engine/io/documents/groth16_json.hpp"
#include "engine/io/files/line_reader.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::cli::groth16_prove_command {
namespace {

// The list may be a witness that was given by mistake, so a refusal never repeats the line. Only a regular
// file will do, since a pipe could block the batch, or be the list itself.
std::string file_named_by(std::string_view line) {
  if (line.size() > io::limits::line_bytes)
    throw bad_input("this line is past the limit of {} bytes", io::limits::line_bytes);
  if (line.find('\0') != line.npos) throw bad_input("this line names no file: it is binary, or UTF-16 text");
  for (const std::string_view name : {line, trim(line)}) {
    std::error_code ignored;
    if (name == "-" || !std::filesystem::exists(name, ignored)) continue;
    if (std::filesystem::is_regular_file(name, ignored)) return std::string(name);
    throw bad_input("this line names a pipe, a device or a folder, and a witness has to be a regular file");
  }
  throw bad_input("this line names no file; --batch takes a list of the witnesses' paths");
}

void prove_each(io::LineReader& lines, LoadedKey& key, const io::ReadOptions& reading, Runner& runner) {
  uint64_t count = 0, failures = 0;
  Failure worst = Failure::check;
  for (std::optional<std::string> line; (line = lines.next()); ++count) {
    Json answer{{"line", lines.number()}};
    const std::optional<Error> failure = failure_in([&] {
      const std::string path = file_named_by(*line);
      answer = {{"witness", path}};
      const Matrix witness =
          io::read_witness(io::Source::open(path, {.is_copied = true}), key.circuit(), reading);
      const Proof proof = key.prove(runner, witness);
      answer["proof"] = Json::parse(io::proof_json(proof));
      answer["public"] = Json::parse(io::public_json(public_wires_of(key.circuit(), witness)));
    });
    if (failure) {
      answer["status"] = exit_status(failure->failure());
      answer["error"] = message_of(*failure);
      worst = std::ranges::max(worst, failure->failure(), {}, exit_status);
      ++failures;
      // Reading a malformed witness leaves pieces of it on the stack.
      wipe_stack();
    }
    print(json_line(answer));
    // A device that has failed would fail every later line, so waiting for it throws and ends the batch.
    if (failure) runner.wait();
  }
  if (count == 0) log_notice("the list of --batch is empty, so nothing was proved");
  if (failures > 0) throw Error(worst, fmt::format("{} of {} witnesses gave no proof", failures, count));
}

}  // namespace

Step make_batch(const Options& options, Inputs& inputs) {
  if (options.operands().size() != 1) options.forbid(batch, "goes with a key, and no other file");
  if (options.text(batch) == "-" && inputs.name(0) == "-")
    options.forbid(batch, "cannot share standard input with the key");
  const auto key = std::make_shared<LoadedKey>(options, inputs);
  const auto lines = std::make_shared<io::LineReader>(options.text(batch));
  const io::ReadOptions reading = inputs.reading(key->circuit().field);
  return {.result = std::make_shared<Result>(options, MatrixFormat{}),
          .compute = [=](Session& session) { prove_each(*lines, *key, reading, session.runner()); },
          .prints = false};
}

}  // namespace zkgpu::cli::groth16_prove_command
