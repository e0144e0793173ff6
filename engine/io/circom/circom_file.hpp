// The container that .r1cs, .wtns, .zkey and .ptau share: a magic word, a version, and sections in any order.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/data/circuit.hpp"
#include "engine/io/files/source.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu::io {

// Reads one stretch of a file from its start, and never past its end.
class Section {
 public:
  // `what` is the stretch's name in messages.
  Section(const Source& source, std::string_view what, std::span<const std::byte> bytes)
      : source_(source), what_(what), rest_(bytes) {}

  [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }

  std::span<const std::byte> take(uint64_t bytes) {
    if (bytes > rest_.size()) throw damaged(fmt::format("the {} ends too soon", what_));
    const auto taken = rest_.first(bytes);
    rest_ = rest_.subspan(bytes);
    return taken;
  }

  template <class Word>
  Word take() {
    return load<Word>(take(sizeof(Word)).data());
  }

  // Reads a length and a prime of that many bytes, which must be a curve's scalar field.
  FieldId take_field();
  // Does the same for a curve's base field.
  const Curve& take_curve();

  // These two return the file's own bytes. The second throws unless they are all of the rest.
  Matrix take_matrix(const Shape& shape);
  Matrix take_all(const Shape& shape);

  // Throws unless the rest is exactly `count` items.
  void expect_items(uint64_t count, size_t item_bytes) const;

  // Returns an error at the present place.
  [[nodiscard]] Error damaged(std::string_view cause) const;

 private:
  const Source& source_;
  std::string_view what_;
  std::span<const std::byte> rest_;
};

class CircomFile {
 public:
  CircomFile(const Source& source, std::string_view magic, uint32_t newest_version);

  // Returns none, or the only section of that type.
  [[nodiscard]] std::optional<Section> find(uint32_t type, std::string_view what) const;
  [[nodiscard]] Section section(uint32_t type, std::string_view what) const;

 private:
  struct Entry {
    uint32_t type;
    std::span<const std::byte> payload;
  };

  const Source& source_;
  std::vector<Entry> entries_;
};

// Throws unless there are wires for the constant 1 and the public values.
void check_wires(const Section& header, const Circuit& circuit);

// Returns "r1cs", "wtns", "zkey" or "ptau", or empty for any other file.
std::string_view circom_kind(const Source& source);

}  // namespace zkgpu::io
