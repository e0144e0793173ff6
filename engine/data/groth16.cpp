#include "engine/data/groth16.hpp"

namespace zkgpu {

Matrix as_matrix(const Proof& proof) {
  Matrix matrix(proof_shape(proof.a.group().curve));
  auto end = matrix.writable_bytes().begin();
  for (const Point* point : {&proof.a, &proof.b, &proof.c}) end = std::ranges::copy(point->bytes(), end).out;
  return matrix;
}

}  // namespace zkgpu
