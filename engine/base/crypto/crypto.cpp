#include "engine/base/crypto/crypto.hpp"

#include <openssl/evp.h>
#include <sys/random.h>
#include <unistd.h>

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"

namespace zkgpu {
namespace {

void require_openssl(int status, std::string_view algorithm) {
  if (status != 1) throw system_failure("OpenSSL could not compute {}; check its configuration", algorithm);
}

template <class Digest>
constexpr const char* hash_name = std::is_same_v<Digest, Hash256> ? "SHA-256" : "BLAKE2b-512";

}  // namespace

template <class Digest>
StandardHash<Digest>::StandardHash() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  const EVP_MD* const kind = std::is_same_v<Digest, Hash256> ? EVP_sha256() : EVP_blake2b512();
  require_openssl(context_ ? EVP_DigestInit_ex(context_.get(), kind, nullptr) : 0, hash_name<Digest>);
}

template <class Digest>
StandardHash<Digest>::StandardHash(const StandardHash& other) : StandardHash() {
  require_openssl(EVP_MD_CTX_copy_ex(context_.get(), other.context_.get()), hash_name<Digest>);
}

template <class Digest>
StandardHash<Digest>& StandardHash<Digest>::add(std::span<const std::byte> bytes) {
  require_openssl(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()), hash_name<Digest>);
  return *this;
}

template <class Digest>
Digest StandardHash<Digest>::finish() {
  Digest digest{};
  require_openssl(
      EVP_DigestFinal_ex(context_.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr),
      hash_name<Digest>);
  require_openssl(EVP_DigestInit_ex(context_.get(), nullptr, nullptr), hash_name<Digest>);
  return digest;
}

template class StandardHash<Hash256>;
template class StandardHash<Hash512>;

ChaCha20::ChaCha20(const Hash256& key) : context_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free) {
  constexpr std::array<unsigned char, 16> counter_and_nonce{};
  const auto* const bytes = reinterpret_cast<const unsigned char*>(key.data());
  require_openssl(
      context_ ? EVP_EncryptInit_ex(context_.get(), EVP_chacha20(), nullptr, bytes, counter_and_nonce.data())
               : 0,
      "ChaCha20");
}

void ChaCha20::fill(std::span<std::byte> bytes) {
  std::ranges::fill(bytes, std::byte{0});
  auto* const start = reinterpret_cast<unsigned char*>(bytes.data());
  int written = 0;
  require_openssl(EVP_EncryptUpdate(context_.get(), start, &written, start, static_cast<int>(bytes.size())),
                  "ChaCha20");
}

std::optional<size_t> decode_base64(std::string_view text, std::span<std::byte> room) {
  const size_t padding = text.size() - std::min(text.find('='), text.size());
  std::atomic<bool> is_valid = padding <= 2 && (padding == 0 || text.ends_with('='));
  parallel_ranges(text.size(), 1 << 18, [&](uint64_t at, uint64_t end) {
    const auto length = static_cast<int>(end - at);
    const int bytes = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(room.data()) + at / 4 * 3,
                                      reinterpret_cast<const unsigned char*>(&text[at]), length);
    if (4 * bytes != 3 * length) is_valid = false;
  });
  return is_valid ? std::optional(text.size() / 4 * 3 - padding) : std::nullopt;
}

Hash256 secure_seed() {
  Hash256 seed;
  if (getentropy(seed.data(), seed.size()) != 0) throw system_failure("the system gives no random numbers");
  return seed;
}

}  // namespace zkgpu
