#include "engine/data/groth16.hpp"

#include "engine/base/error.hpp"

namespace zkgpu {

void check_key_point(std::string_view name, const Point& point) {
  if (!point.is_infinity() && point.is_in_subgroup()) return;
  throw bad_input("{} in {} is {}; the key is damaged or forged, so get it again", name, point.group().name(),
                  point.is_infinity() ? "the point at infinity" : "outside its subgroup");
}

Matrix coordinates_of(const Proof& proof) {
  Matrix matrix(coordinates_shape(proof.a.group().curve));
  auto end = matrix.writable_bytes().begin();
  for (const Point* point : {&proof.a, &proof.b, &proof.c}) end = std::ranges::copy(point->bytes(), end).out;
  coordinates_to_canonical(proof.a.group().curve, matrix.bytes(), matrix.writable_bytes());
  return matrix;
}

}  // namespace zkgpu
