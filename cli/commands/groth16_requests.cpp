#include "cli/commands/groth16_requests.hpp"

#include <filesystem>

#include "engine/base/control_groups.hpp"
#include "engine/base/text.hpp"
#include "engine/io/circom/circom.hpp"
#include "engine/io/documents/batch_request.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::cli::groth16_prove_command {
namespace {

bool names_something(std::string_view name) {
  std::error_code ignored;
  return name.size() <= io::limits::path_bytes && name != "-" && name.find('\0') == name.npos &&
         std::filesystem::exists(name, ignored);
}

// The text may be a witness that was given by mistake, so a refusal never repeats it. Only a regular file
// will do, since a pipe could block the batch, or be the list itself.
std::string file_named_by(std::string_view text, std::string_view what, std::string_view remedy) {
  if (text.size() > io::limits::path_bytes)
    throw bad_input("{} is past the limit of {} bytes for a path", what, io::limits::path_bytes);
  if (text.find('\0') != text.npos) throw bad_input("{} names no file: it is binary, or UTF-16 text", what);
  for (const std::string_view name : {text, trim(text)}) {
    if (!names_something(name)) continue;
    if (std::error_code ignored; std::filesystem::is_regular_file(name, ignored)) return std::string(name);
    throw bad_input("{} names a pipe, a device or a folder, and has to name a regular file", what);
  }
  throw bad_input("{} names no file", what).remedy(remedy);
}

constexpr std::string_view relative_paths = "a relative path starts at the batch's working folder";

}  // namespace

RequestReader::RequestReader(const Options& options, Inputs& inputs)
    : options_(options),
      reading_(inputs.reading(FieldId::bn254)),
      default_key_(options.operands().empty() ? nullptr : std::make_shared<LoadedKey>(options, inputs)),
      lines_(options.text(batch)),
      most_key_bytes_(memory_allowance() / 2) {}

std::optional<Request> RequestReader::next() {
  const SecretWork secret;
  const std::optional<std::string> line = lines_.next();
  if (!line) return std::nullopt;
  Request request{{lines_.number()}};
  request.ticket.failure = failure_in([&] { read(*line, request); });
  return request;
}

void RequestReader::read(std::string_view line, Request& request) {
  Ticket& ticket = request.ticket;
  io::BatchRequest given;
  if (io::is_request(line) && !names_something(line) && !names_something(trim(line))) {
    const std::optional<Error> failure = failure_in([&] { io::read_batch_request(line, given); });
    ticket.id = given.id;
    if (failure) throw Error(*failure);
    if (given.witness) ticket.witness_path = file_named_by(*given.witness, "witness", relative_paths);
  } else {
    ticket.witness_path =
        file_named_by(line, "this line", "a line of --batch is a witness's path, or a JSON object");
  }
  find_key(given.key, request);
  if (ticket.witness_path) given.wtns = io::Source::open(*ticket.witness_path, {.is_copied = true});
  if (given.wtns) ticket.witness = io::read_witness(*given.wtns, request.key->circuit(), reading_);
}

void RequestReader::find_key(const std::optional<std::string>& path, Request& request) {
  if (!path || (default_key_ && *path == options_.operands().front())) {
    request.key = default_key_;
    if (!default_key_)
      throw bad_input("there is no key; give one before --batch, or in a request's member key");
    return;
  }
  if (const auto known = std::ranges::find(keys_, *path, &ResidentKey::path); known != keys_.end()) {
    keys_.splice(keys_.begin(), keys_, known);
    request.key = known->key;
    return;
  }
  const std::string file = file_named_by(*path, "key", relative_paths);
  request.key = std::make_shared<LoadedKey>(options_, file);
  uint64_t bytes = 0;
  for (const Data& part : request.key->prover().parts()) bytes += part.shape().bytes();
  keys_.push_front({*path, bytes, request.key});
  for (const ResidentKey& other : keys_) bytes += other.key == request.key ? 0 : other.bytes;
  for (; keys_.size() > most_keys || (keys_.size() > 1 && bytes > most_key_bytes_); keys_.pop_back()) {
    bytes -= keys_.back().bytes;
    request.retired_keys.push_back(std::move(keys_.back().key));
  }
}

}  // namespace zkgpu::cli::groth16_prove_command
