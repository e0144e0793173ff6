// Standard hashes, a stream cipher, base64 and secure random numbers, from OpenSSL and the system.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

struct evp_md_ctx_st;
struct evp_cipher_ctx_st;

namespace zkgpu {

using Hash256 = std::array<std::byte, 32>;
using Hash512 = std::array<std::byte, 64>;

// This is SHA-256 for a Hash256, and unkeyed BLAKE2b-512 for a Hash512.
template <class Digest>
class StandardHash {
 public:
  StandardHash();
  StandardHash(const StandardHash& other);
  StandardHash& operator=(const StandardHash&) = delete;

  StandardHash& add(std::span<const std::byte> bytes);
  // Returns the hash of all that was added, and starts anew.
  Digest finish();

 private:
  std::shared_ptr<evp_md_ctx_st> context_;
};

using Sha256 = StandardHash<Hash256>;
using Blake2b = StandardHash<Hash512>;

// This is the key stream of ChaCha20, with counter and nonce starting at zero. Its state is wiped when it
// goes.
class ChaCha20 {
 public:
  explicit ChaCha20(const Hash256& key);

  // Fills less than 2 GiB with the next bytes.
  void fill(std::span<std::byte> bytes);

 private:
  std::shared_ptr<evp_cipher_ctx_st> context_;
};

// Decodes padded base64 into `room`, which has three bytes for every four characters. Returns the number of
// bytes, or none where the text is no base64.
std::optional<size_t> decode_base64(std::string_view text, std::span<std::byte> room);

// Returns bytes from the system's secure generator.
Hash256 secure_seed();

}  // namespace zkgpu
