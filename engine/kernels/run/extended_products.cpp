// A module of SPIR-V is a header and then instructions, each of which opens with its length and its opcode.
// See the SPIR-V specification, sections 2.3 and 2.4.
#include "engine/kernels/run/extended_products.hpp"

#include <array>
#include <set>

namespace zkgpu::kernels {
namespace {

constexpr size_t header_words = 5, place_of_next_id = 3;

enum SpirvOp : uint32_t {
  type_int = 21,
  type_vector = 23,
  type_struct = 30,
  constant = 43,
  function = 54,
  composite_construct = 80,
  composite_extract = 81,
  signed_convert = 114,
  bitcast = 124,
  integer_multiply = 132,
  signed_multiply_extended = 152,
};

class ProductRewriter {
 public:
  explicit ProductRewriter(std::span<const uint32_t> header) : code_(header.begin(), header.end()) {}

  // Types come before constants, and both before the first function.
  void take(uint32_t op, std::span<const uint32_t> words) {
    if (op == type_int && words[2] == 1) (words[1] == 32 ? int_ : long_) = words[0];
    if (op == type_vector && words[1] == int_ && words[2] == 2) vector_ = words[0];
    if (op == function && pair_ == 0 && int_ != 0) add_types();
    // A constant of 64 bits is two words, the low one first.
    const bool is_short_constant = op == constant && words[0] == long_ && words[3] + (words[2] >> 31) == 0;
    if (is_short_constant || (op == signed_convert && words[0] == long_)) widened_.insert(words[1]);

    if (op == integer_multiply && pair_ != 0 && widened_.contains(words[2]) && widened_.contains(words[3])) {
      add_product(words);
    } else {
      add(op, words);
    }
  }

  std::vector<uint32_t> code() && { return std::move(code_); }

 private:
  uint32_t new_id() { return code_[place_of_next_id]++; }

  void add(uint32_t op, std::span<const uint32_t> words) {
    code_.push_back(static_cast<uint32_t>(words.size() + 1) << 16 | op);
    code_.insert(code_.end(), words.begin(), words.end());
  }

  // Adds an instruction that has a result, and returns that.
  uint32_t add_value(SpirvOp op, uint32_t type, auto... operands) {
    const uint32_t id = new_id();
    add(op, std::array{type, id, operands...});
    return id;
  }

  void add_types() {
    if (vector_ == 0) add(type_vector, std::array<uint32_t, 3>{vector_ = new_id(), int_, 2});
    add(type_struct, std::array{pair_ = new_id(), int_, int_});
  }

  // The driver sees that narrowing a widened word gives that word.
  void add_product(std::span<const uint32_t> words) {
    const uint32_t a = add_value(signed_convert, int_, words[2]),
                   b = add_value(signed_convert, int_, words[3]);
    const uint32_t product = add_value(signed_multiply_extended, pair_, a, b);
    const uint32_t low = add_value(composite_extract, int_, product, 0U);
    const uint32_t high = add_value(composite_extract, int_, product, 1U);
    add(bitcast, std::array{words[0], words[1], add_value(composite_construct, vector_, low, high)});
  }

  std::vector<uint32_t> code_;
  // These are the ids of types, or 0: signed integers of 32 and of 64 bits, and a vector and a struct of two
  // of the first.
  uint32_t int_ = 0, long_ = 0, vector_ = 0, pair_ = 0;
  std::set<uint32_t> widened_;  // the values of 64 bits that are known to fit 32
};

}  // namespace

std::vector<uint32_t> with_extended_products(std::span<const uint32_t> code) {
  ProductRewriter rewriter(code.first(header_words));
  for (size_t at = header_words; at < code.size(); at += code[at] >> 16)
    rewriter.take(code[at] & 0xffff, code.subspan(at + 1, (code[at] >> 16) - 1));
  return std::move(rewriter).code();
}

}  // namespace zkgpu::kernels
