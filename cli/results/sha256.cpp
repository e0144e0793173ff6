#include "cli/results/sha256.hpp"

#include <fmt/ranges.h>

#include "engine/base/crypto/crypto.hpp"
#include "engine/io/matrices/matrix_writer.hpp"

namespace zkgpu::cli {

std::string sha256(const Data& data, Form form, io::Endian endian) {
  Sha256 hash;
  std::vector<std::byte> scaled;
  data.stream([&](std::span<const std::byte> piece) {
    hash.add(io::as_stored(data.shape().type, form, endian, piece, scaled));
  });
  return fmt::format("{:02x}", fmt::join(hash.finish(), ""));
}

}  // namespace zkgpu::cli
