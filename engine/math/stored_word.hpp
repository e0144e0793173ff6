#pragma once

#include <cstring>

#include "engine/math/prime_field.hpp"

namespace zkgpu {

// Words in files may be unaligned, so load and store copy bytes.
template <class Word>
Word load(const std::byte* source) {
  Word word;
  std::memcpy(&word, source, sizeof word);
  return word;
}

template <class Word>
void store(std::byte* target, const Word& word) {
  std::memcpy(target, &word, sizeof word);
}

template <class Word>
Word low_word(const Element& value) {
  return load<Word>(reinterpret_cast<const std::byte*>(&value));
}

}  // namespace zkgpu
