// Each prover's conventions. An entry keeps the meaning of the version that zkgpu-provers(7) names.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/data/matrix.hpp"
#include "engine/math/transcript.hpp"

namespace zkgpu {

struct FoldConvention {
  unsigned goldilocks_degree;  // of the extension
  unsigned other_degree;       // over the other fields; 0 where the prover has none
  Order order;
  uint64_t shift;

  [[nodiscard]] unsigned degree_over(FieldId field) const {
    return field == FieldId::goldilocks ? goldilocks_degree : other_degree;
  }
};

// A proof shows that one codeword is of low degree, or opens the commitments to traces.
enum class FriSubject { codeword, traces };

struct FriConvention {
  FriSubject subject;
  uint64_t blowup;
  uint64_t queries;
  uint64_t query_bits;
  // Whether the transcript observes a description of each stage before that stage. Such a prover can also do
  // a proof of work before it combines the openings.
  bool describes_stages = false;
};

struct TreeConvention {
  std::optional<HashId> hash;  // none: the field's own Poseidon2
  Heights heights;             // the hash may allow fewer
};

// Whether a row a = w_j, b = c = 0 follows a .r1cs's constraints for the constant 1 and each public value.
enum class InputRows { appended, omitted };

enum class QuotientForm { coefficients, odd_coset };

struct QuotientConvention {
  QuotientForm form = QuotientForm::coefficients;
  Order order = Order::natural;
  InputRows input_rows = InputRows::appended;
};

// A prover without a convention does not work with the commands that need it.
struct Prover {
  std::string_view name;

  std::optional<FieldId> field{};
  // On the two curves, roots of unity are powers of this base rather than of the field's generator.
  std::optional<uint64_t> curve_root_base{};
  bool ring = false;                             // ring-mul
  std::optional<FoldConvention> fold{};          // fri-fold
  std::optional<FriConvention> fri{};            // fri-prove
  std::optional<TreeConvention> tree{};          // merkle, permute
  std::optional<Duplex> duplex{};                // grind
  std::optional<QuotientConvention> quotient{};  // groth16-h
  bool squeezes_before_work = false;             // grind, under Keccak
};

inline constexpr auto provers = std::to_array<Prover>({
    {.name = "jali", .field = FieldId::goldilocks, .ring = true},
    {.name = "triton",
     .field = FieldId::goldilocks,
     .fold = FoldConvention{3, 0, Order::natural, 7},
     .fri = FriConvention{FriSubject::codeword, 4, 80, 0},
     .tree = TreeConvention{HashId::tip5, Heights::any}},
    {.name = "plonky3",
     .fold = FoldConvention{2, 4, Order::bit_reversed, 1},
     .fri = FriConvention{FriSubject::traces, 2, 100, 16},
     .tree = TreeConvention{std::nullopt, Heights::any},
     .duplex = Duplex::length_tagged},
    {.name = "plonky3-0.8",
     .fold = FoldConvention{2, 4, Order::bit_reversed, 1},
     .fri = FriConvention{FriSubject::traces, 2, 100, 16, true},
     .tree = TreeConvention{std::nullopt, Heights::any},
     .duplex = Duplex::length_tagged,
     .squeezes_before_work = true},
    {.name = "openvm",
     .field = FieldId::babybear,
     .tree = TreeConvention{HashId::poseidon2_babybear, Heights::powers_of_two},
     .duplex = Duplex::plain},
    {.name = "bellman", .field = FieldId::bls12_381, .quotient = QuotientConvention{}},
    {.name = "arkworks", .quotient = QuotientConvention{}},
    {.name = "gnark",
     .quotient = QuotientConvention{.order = Order::bit_reversed, .input_rows = InputRows::omitted}},
    {.name = "snarkjs",
     .field = FieldId::bn254,
     .curve_root_base = 5,
     .quotient = QuotientConvention{.form = QuotientForm::odd_coset}},
});

// Returns the Poseidon2 hash whose state and data are both over `field`, if there is one.
std::optional<HashId> own_poseidon2(std::optional<FieldId> field);

// In the functions below and in every request, a null prover means that none was chosen.

// Returns the hash that the prover implies, given the field if that is known.
std::optional<HashId> default_hash(const Prover* prover, std::optional<FieldId> field);
// Returns the given rule, or the prover's where the hash has it, or else the plain one. Throws where a rule
// is given and the hash has no duplex.
Duplex duplex_rule(const Prover* prover, const HashKind& hash, std::optional<Duplex> given = {});
QuotientConvention quotient_convention(const Prover* prover);

// Returns the element whose powers are the roots of unity.
uint64_t root_base(const Prover* prover, FieldId field);

constexpr bool has_fri(const Prover& prover) { return prover.fri.has_value(); }
// Whether a prover that has FRI runs it with that hash.
constexpr bool has_hash(const Prover& prover, const HashKind& hash) {
  return prover.tree->hash ? prover.tree->hash == hash.id : hash.heights == Heights::any;
}

}  // namespace zkgpu
