// The C interface's handles, owned as a C++ caller would own them. Host memory is held in strings.
#pragma once

#include <zkgpu.h>

#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace zkgpu::test {

using Context = std::shared_ptr<zkgpu_context>;
using Value = std::shared_ptr<zkgpu_value>;

inline void check(zkgpu_status status) {
  if (status != ZKGPU_OK) throw std::runtime_error(zkgpu_last_error());
}

inline Context open_context(zkgpu_context_options options = {}) {
  options.size = sizeof options;
  zkgpu_context* context = nullptr;
  check(zkgpu_open(&options, &context));
  return {context, zkgpu_close};
}

// Calls a function whose last argument is the place for a new value.
Value made_by(auto function, auto... arguments) {
  zkgpu_value* value = nullptr;
  check(function(arguments..., &value));
  return {value, zkgpu_value_free};
}

inline Value upload(const Context& context, const zkgpu_shape& shape, const std::string& bytes,
                    uint32_t form = ZKGPU_CANONICAL) {
  return made_by(zkgpu_upload, context.get(), &shape, form, bytes.data(), bytes.size());
}

inline std::string download(const Value& value, uint32_t form = ZKGPU_CANONICAL) {
  zkgpu_shape shape{};
  check(zkgpu_value_shape(value.get(), &shape));
  const size_t element_bytes = shape.type >= ZKGPU_BN254_G1
                                   ? std::array{64, 128, 96, 192}.at(shape.type - ZKGPU_BN254_G1)
                                   : std::array{8, 4, 4, 32, 32}.at(shape.type - 1);
  std::string bytes(shape.rows * shape.columns * shape.degree * element_bytes, 0);
  check(zkgpu_download(value.get(), form, bytes.data(), bytes.size()));
  return bytes;
}

template <class Word = uint32_t>
std::string bytes_of(const std::vector<Word>& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word)};
}

}  // namespace zkgpu::test
