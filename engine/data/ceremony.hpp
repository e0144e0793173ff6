// What the two phases of a Groth16 ceremony make, as snarkjs has it: powers of tau, which serve any circuit,
// and then one circuit's key with the record of its contributions.
#pragma once

#include <functional>

#include "engine/base/crypto/crypto.hpp"
#include "engine/data/groth16.hpp"

namespace zkgpu {

// A key's domain has at most 2^27 rows, since its H needs a root of twice that order.
inline constexpr unsigned most_domain_bits = 27;

// The lists of a .ptau, in the order of its sections, are the powers of tau times G1, G2, alpha G1 and beta
// G1.
enum class Series : size_t { tau_g1, tau_g2, alpha, beta };
inline constexpr std::array every_series{Series::tau_g1, Series::tau_g2, Series::alpha, Series::beta};

// Readers have checked the sizes, and none of the points.
struct PowersOfTau {
  FieldId curve{};
  unsigned power = 0;  // it serves domains of up to 2^power rows
  std::string name{};  // for messages
  std::array<Matrix, 4> powers{};
  // A prepared file has each series in the Lagrange bases of the sizes 1, 2, 4 and so on, one after another.
  std::optional<std::array<Matrix, 4>> lagrange{};
  Matrix beta_g2{};
  Matrix contributions{};  // the bytes of their section, which open with their number
  // This says that some of the bytes will not be needed soon, so that those of a mapped file take no memory.
  std::function<void(const Matrix&)> release = [](const Matrix&) {};

  [[nodiscard]] const Matrix& operator[](Series series) const {
    return powers.at(static_cast<size_t>(series));
  }
  [[nodiscard]] bool has_contribution() const { return load<uint32_t>(contributions.bytes().data()) > 0; }
  [[nodiscard]] Group group_of(Series series) const { return {curve, series == Series::tau_g2 ? 2U : 1U}; }
  // The first series has twice as many powers as the others, but for the very last.
  [[nodiscard]] unsigned largest_basis(Series series) const {
    return series == Series::tau_g1 ? power + 1 : power;
  }
  [[nodiscard]] Shape powers_shape(Series series) const {
    return {group_of(series), series == Series::tau_g1 ? pow2(power + 1) - 1 : pow2(power)};
  }
  [[nodiscard]] Shape lagrange_shape(Series series) const {
    return {group_of(series), pow2(largest_basis(series) + 1) - 1};
  }
};

// A public source of randomness. Its seed is SHA-256 applied 2^log_iterations times to its bytes.
struct Beacon {
  static constexpr size_t most_bytes = 255;
  static constexpr unsigned least_log_iterations = 10;
  // An audit repeats the hashing, so this bounds the iterations of all a key's beacons together.
  static constexpr unsigned most_log_iterations = 28;

  std::vector<std::byte> bytes;
  unsigned log_iterations = 0;
};

// The record of one secret d, which proves that its contributor knew it. Q is drawn from the transcript.
struct Contribution {
  static constexpr size_t longest_name = 64;  // in the units of UTF-16

  Point delta;   // in G1, after this contribution
  Point s, d_s;  // in G1
  Point d_q;     // in G2
  Hash512 transcript{};
  // No hash covers these two.
  std::string name{};
  std::optional<Beacon> beacon{};
};

struct CeremonyKey : ProvingKey {
  Hash512 circuit_hash{};
  std::vector<Contribution> contributions{};
};

}  // namespace zkgpu
