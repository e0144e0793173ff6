#include "cli/results/sha256.hpp"

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include "engine/io/matrices/matrix_writer.hpp"

namespace zkgpu::cli {

std::string sha256(const Data& data, Form form, io::Endian endian) {
  const auto check = [](int status) {
    if (status != 1) throw system_failure("OpenSSL could not compute a SHA-256; check its configuration");
  };
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  check(context ? EVP_DigestInit_ex(context.get(), EVP_sha256(), nullptr) : 0);

  std::vector<std::byte> scaled;
  data.stream([&](std::span<const std::byte> piece) {
    piece = io::as_stored(data.shape().type, form, endian, piece, scaled);
    check(EVP_DigestUpdate(context.get(), piece.data(), piece.size()));
  });

  std::array<unsigned char, 32> digest{};
  check(EVP_DigestFinal_ex(context.get(), digest.data(), nullptr));
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace zkgpu::cli
