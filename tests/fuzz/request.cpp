#include <nlohmann/json.hpp>

#include "engine/io/documents/batch_request.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  io::BatchRequest request;
  allow_refusal([&] { io::read_batch_request(line, request); });
  require(!request.id || nlohmann::json::accept(*request.id), "an id that is JSON");
}
