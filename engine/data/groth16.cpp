#include "engine/data/groth16.hpp"

#include "engine/base/error.hpp"

namespace zkgpu {

void check_key_point(std::string_view name, const Point& point) {
  if (!point.is_infinity() && point.is_in_subgroup()) return;
  throw bad_input("{} in {} is {}; the key is damaged or forged, so get it again", name, point.group().name(),
                  point.is_infinity() ? "the point at infinity" : "outside its subgroup");
}

Matrix as_matrix(const Proof& proof) {
  Matrix matrix(proof_shape(proof.a.group().curve));
  auto end = matrix.writable_bytes().begin();
  for (const Point* point : {&proof.a, &proof.b, &proof.c}) end = std::ranges::copy(point->bytes(), end).out;
  return matrix;
}

}  // namespace zkgpu
