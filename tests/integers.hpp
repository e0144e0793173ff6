// GMP's integers, as the oracle for field arithmetic.
#pragma once

#include <gmpxx.h>

#include "engine/data/random.hpp"
#include "tests/matrices.hpp"

namespace zkgpu {

template <size_t Words>
mpz_class integer(const Uint<Words>& value) {
  mpz_class result;
  mpz_import(result.get_mpz_t(), value.words.size(), -1, sizeof(uint64_t), 0, 0, value.words.data());
  return result;
}

inline Element element(const mpz_class& value, const Field& field) {
  mpz_class residue;
  mpz_mod(residue.get_mpz_t(), value.get_mpz_t(), integer(field.modulus).get_mpz_t());
  return Uint256::from_decimal(residue.get_str());
}

// Either side of 0, p / 2 and each word's edges, and the values whose Montgomery forms lie there.
inline std::vector<Element> boundary_values(const Field& field) {
  const mpz_class p = integer(field.modulus);
  std::vector<mpz_class> centres{0, p / 2};
  for (const unsigned bit : {24U, 29U, 31U, 32U, 48U, 63U, 64U, 128U, 192U, 232U, 253U})
    centres.emplace_back(mpz_class(1) << bit);
  mpz_class r_inverse = mpz_class(1) << 8 * field.element_bytes;
  mpz_invert(r_inverse.get_mpz_t(), r_inverse.get_mpz_t(), p.get_mpz_t());

  std::vector<Element> values = elements_of(random_matrix({field.id, 8}, 1));
  for (const mpz_class& centre : centres) {
    for (const int step : {-1, 0, 1}) {
      values.push_back(element(centre + step, field));
      values.push_back(element((centre + step) * r_inverse, field));
    }
  }
  return values;
}

}  // namespace zkgpu
