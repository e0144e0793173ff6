// The first stage of groth16-prove's batch: from a line of its list to a key and a witness in host memory.
#pragma once

#include <list>

#include "cli/commands/groth16_prove.hpp"
#include "engine/io/files/line_reader.hpp"

namespace zkgpu::cli::groth16_prove_command {

// What an answer says of its request, and all that the host needs to finish it.
struct Ticket {
  uint64_t line = 0;
  std::optional<std::string> id{};  // as JSON
  std::optional<std::string> witness_path{};
  std::optional<Matrix> witness{};  // none where the request only loads its key
  std::optional<Error> failure{};
};

// Keys hold device memory, so only the device's thread may drop the last of one.
struct Request {
  Ticket ticket;
  std::shared_ptr<LoadedKey> key{};
  std::vector<std::shared_ptr<LoadedKey>> retired_keys{};
};

// It may be used from any one thread at a time.
class RequestReader {
 public:
  // Besides KEY, so many keys stay in host memory, unless they would fill more than half of what is
  // available.
  static constexpr size_t most_keys = 64;

  // Reads KEY, if there is one, and opens the list.
  RequestReader(const Options& options, Inputs& inputs);

  // Returns none at the end of the list. A bad line is a request with a failure, and only a failure to read
  // the list is thrown.
  std::optional<Request> next();
  // Any thread may call this at any time.
  void stop() const { lines_.stop(); }

 private:
  struct ResidentKey {
    std::string path;
    uint64_t bytes;
    std::shared_ptr<LoadedKey> key;
  };

  void read(std::string_view line, Request& request);
  void find_key(const std::optional<std::string>& path, Request& request);

  Options options_;
  io::ReadOptions reading_;
  std::shared_ptr<LoadedKey> default_key_;
  io::LineReader lines_;
  std::list<ResidentKey> keys_;  // the last used is the first
  uint64_t most_key_bytes_;
};

}  // namespace zkgpu::cli::groth16_prove_command
