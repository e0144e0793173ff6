#include "cli/jobs/sha256.hpp"

#include <openssl/evp.h>

#include <array>
#include <vector>

#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

void check(int status) {
  if (status != 1) throw system_failure("OpenSSL could not compute a SHA-256; check its configuration");
}

}  // namespace

std::string sha256(const Data& data, io::Form form) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  check(context ? EVP_DigestInit_ex(context.get(), EVP_sha256(), nullptr) : 0);

  const FieldId field = data.shape().field;
  std::vector<std::byte> scaled;
  data.stream([&](std::span<const std::byte> piece) {
    if (form != io::Form::canonical) {
      scaled.resize(piece.size());
      io::scale(field, io::factor_into(form, field), piece, scaled);
      piece = scaled;
    }
    check(EVP_DigestUpdate(context.get(), piece.data(), piece.size()));
  });

  std::array<unsigned char, 32> digest{};
  check(EVP_DigestFinal_ex(context.get(), digest.data(), nullptr));
  std::string hex;
  for (const unsigned char byte : digest) hex += fmt::format("{:02x}", byte);
  return hex;
}

}  // namespace zkgpu::cli
