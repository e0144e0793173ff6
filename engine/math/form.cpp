#include "engine/math/form.hpp"

#include <algorithm>
#include <mutex>

#include "engine/base/parallel.hpp"
#include "engine/base/vectorized.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu {
namespace {

// Fewer bytes are not worth waking a thread for. This is also the size of a huge page, which two threads
// should not share.
constexpr size_t block_bytes = size_t{2} << 20;

// Returns false only if every word is below p. The loop has no early exit and no 64-bit comparison, so that
// it is vectorised.
template <class Word>
ZKGPU_VECTORIZED bool may_hold_excess(std::span<const std::byte> block, const Word& p) {
  if constexpr (std::is_same_v<Word, Uint256>) {
    return true;
  } else {
    // The top bit of this expression is the borrow of word - p.
    Word all_borrow = ~Word{};
    for (size_t at = 0; at < block.size(); at += sizeof(Word)) {
      const auto word = load<Word>(&block[at]);
      all_borrow &= (~word & p) | (~(word ^ p) & (word - p));
    }
    return all_borrow >> (8 * sizeof(Word) - 1) == 0;
  }
}

template <class Word>
size_t first_excess_byte(std::span<const std::byte> words, const Word& p) {
  std::mutex lock;
  size_t first = words.size();
  // The scan runs at the speed of memory, so each thread takes more bytes than usual.
  parallel_ranges(words.size(), 8 * block_bytes, [&](uint64_t start, uint64_t end) {
    if (!may_hold_excess(words.subspan(start, end - start), p)) return;
    size_t at = start;
    while (at < end && load<Word>(&words[at]) < p) at += sizeof(Word);
    const std::scoped_lock locked(lock);
    if (at < end) first = std::min(first, at);
  });
  return first;
}

template <class Word>
void scale_words(const Field& field, const Element& factor, std::span<const std::byte> from,
                 std::span<std::byte> to) {
  const auto p = low_word<Word>(field.modulus);
  const uint64_t p_inverse = montgomery::word_inverse(field.modulus.words[0]);
  const auto factor_times_r = low_word<Word>(field.multiply(factor, field.montgomery_factor()));
  parallel_ranges(from.size(), block_bytes, [=](uint64_t start, uint64_t end) {
    for (size_t at = start; at < end; at += sizeof(Word)) {
      store(&to[at], montgomery::multiply(load<Word>(&from[at]), factor_times_r, p, p_inverse));
    }
  });
}

}  // namespace

std::optional<uint64_t> find_non_canonical(FieldId field, std::span<const std::byte> words) {
  const size_t first = with_field(field, [&]<class F>(F) {
    return first_excess_byte(words, low_word<typename F::Word>(F::field.modulus));
  });
  if (first == words.size()) return std::nullopt;
  return first / field_of(field).element_bytes;
}

void scale(FieldId field, const Element& factor, std::span<const std::byte> from, std::span<std::byte> to) {
  with_field(field, [&]<class F>(F) { scale_words<typename F::Word>(F::field, factor, from, to); });
}

Element factor_into(Form form, FieldId field) {
  return form == Form::canonical ? 1 : field_of(field).montgomery_factor();
}

Element factor_out_of(Form form, FieldId field) {
  return with_field(field, [&]<class F>(F) {
    static const Element inverse = F::field.inverse(F::field.montgomery_factor());
    return form == Form::canonical ? 1 : inverse;
  });
}

}  // namespace zkgpu
