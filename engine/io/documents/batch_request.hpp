// A line of groth16-prove's batch that is a JSON object. No message here quotes the line, which may be
// secret.
#pragma once

#include "engine/io/files/source.hpp"

namespace zkgpu::io {

struct BatchRequest {
  std::optional<std::string> id;  // as JSON in ASCII
  std::optional<std::string> key, witness;
  std::optional<Source> wtns;
};

// Fills in the id first, so that a caller has it even where this throws.
void read_batch_request(std::string_view line, BatchRequest& request);

}  // namespace zkgpu::io
