// Each prover's conventions. An entry keeps the meaning of the version that it names.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/math/transcript.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu {

struct FoldConvention {
  unsigned goldilocks_degree;  // of the extension
  unsigned other_degree;       // over the other fields; 0 where the prover has none
  Order order;
  uint64_t shift;
};

// The heights of a matrix that a tree takes.
enum class Heights { powers_of_two, as_the_hash_allows };

struct TreeConvention {
  std::optional<HashId> hash;  // none: the field's own Poseidon2
  Heights heights;
};

// Whether a row a = w_j, b = c = 0 follows a .r1cs's constraints for the constant 1 and each public value.
enum class InputRows { appended, omitted };

struct QuotientConvention {
  QuotientForm form = QuotientForm::coefficients;
  Order order = Order::natural;
  InputRows input_rows = InputRows::appended;
};

// A prover without a convention does not work with the commands that need it.
struct Prover {
  std::string_view name;
  std::string_view version;
  std::optional<FieldId> field{};
  // On the two curves, roots are its powers and not the generator's.
  std::optional<uint64_t> curve_root_base{};
  bool ring = false;                             // ring-mul
  std::optional<FoldConvention> fold{};          // fri-fold
  std::optional<TreeConvention> tree{};          // merkle, permute
  std::optional<Duplex> duplex{};                // grind
  std::optional<QuotientConvention> quotient{};  // groth16-h
};

inline constexpr std::array<Prover, 8> provers{{
    {.name = "jali", .version = "", .field = FieldId::goldilocks, .ring = true},
    {.name = "triton",
     .version = "3.0",
     .field = FieldId::goldilocks,
     .fold = FoldConvention{3, 0, Order::natural, 7},
     .tree = TreeConvention{HashId::tip5, Heights::as_the_hash_allows}},
    {.name = "plonky3",
     .version = "0.6",
     .fold = FoldConvention{2, 4, Order::bit_reversed, 1},
     .tree = TreeConvention{std::nullopt, Heights::as_the_hash_allows},
     .duplex = Duplex::length_tagged},
    {.name = "openvm",
     .version = "2.0",
     .field = FieldId::babybear,
     .tree = TreeConvention{HashId::poseidon2_babybear, Heights::powers_of_two},
     .duplex = Duplex::plain},
    {.name = "bellman", .version = "0.14", .field = FieldId::bls12_381, .quotient = QuotientConvention{}},
    {.name = "arkworks", .version = "0.5", .quotient = QuotientConvention{}},
    {.name = "gnark",
     .version = "0.14",
     .quotient = QuotientConvention{.order = Order::bit_reversed, .input_rows = InputRows::omitted}},
    {.name = "snarkjs",
     .version = "0.7",
     .field = FieldId::bn254,
     .curve_root_base = 5,
     .quotient = QuotientConvention{.form = QuotientForm::odd_coset}},
}};

// Null where there is none of that name.
constexpr const Prover* find_prover(std::string_view name) {
  for (const Prover& prover : provers) {
    if (prover.name == name) return &prover;
  }
  return nullptr;
}

// From here on, and wherever a request names one, a null prover means that none was chosen.

// The hash that the prover implies, given the field if that is known.
std::optional<HashId> default_hash(const Prover* prover, std::optional<FieldId> field);
// The prover's rule where the hash has it, and otherwise the plain one.
Duplex default_duplex(const Prover* prover, HashId hash);
// The element whose powers are the roots of unity.
uint64_t root_base(const Prover* prover, FieldId field);

}  // namespace zkgpu
