#include "tests/vulkan/specimens.hpp"

#include "engine/base/bits.hpp"
#include "engine/math/extension.hpp"

namespace zkgpu::harness {
namespace {

Specimen ntt(const Field& field, unsigned log_size, uint64_t width) {
  return {"ntt",
          NttSpec{Transform::forward, log_size, field.root(log_size)},
          {{field.id, pow2(log_size), width}}};
}

Specimen blowup(const Field& field, unsigned log_size, uint64_t width) {
  const NttSpec spec{Transform::extend, log_size,       field.root(log_size),
                     field.generator,   Order::natural, Order::bit_reversed};
  return {"blowup", spec, {{field.id, pow2(log_size - 1), width}}};
}

Specimen ring(const Field& field, RingOp op, uint64_t rows, uint64_t degree) {
  return {"ring", RingSpec{op}, {2, Shape{field.id, rows, degree}}};
}

Specimen fold(const Extension& extension, unsigned log_rows, Order order) {
  const std::vector<Element> challenge(extension.degree, 5);
  return {
      "fold", FoldSpec{{5, challenge}, 7, order}, {{extension.base, pow2(log_rows), 1, extension.degree}}};
}

Specimen quotient(const Field& field, unsigned log_size) {
  const QuotientSpec spec{QuotientForm::coefficients, log_size, field.root(log_size), field.generator};
  return {"quotient", spec, {3, Shape{field.id, pow2(log_size) - 3}}};
}

Specimen row_check(const Field& field, uint64_t rows) {
  return {"row check", ConstraintCheckSpec{}, {3, Shape{field.id, rows}}};
}

Specimen convert(const Field& field, unsigned log_rows, uint64_t width) {
  return {"convert", ConvertSpec{3, true, Layout::columns}, {{field.id, pow2(log_rows), width}}};
}

Specimen merkle(const Hash& hash, unsigned log_rows, uint64_t width) {
  return {
      "merkle", MerkleSpec{hash.id, Leaves::rows, 0, log_rows}, {{hash.data_field, pow2(log_rows), width}}};
}

Specimen merkle_of_groups(const Hash& hash, unsigned log_rows) {
  return {"merkle of groups",
          MerkleSpec{hash.id, Leaves::rows, 4, log_rows - 4},
          {{hash.data_field, pow2(log_rows), 18}}};
}

Specimen merkle_of_digests(const Hash& hash, unsigned log_rows) {
  return {"merkle of digests",
          MerkleSpec{hash.id, Leaves::digests, 0, log_rows},
          {{hash.state_field(), pow2(log_rows)}}};
}

Specimen grind(const Hash& hash, unsigned bits, uint64_t candidates) {
  return {"grind",
          GrindSpec{hash.id, std::vector<Element>(hash.state_length(), 9), 1, 1, bits, 0, candidates},
          {}};
}

Specimen permute(const Hash& hash, uint64_t rows, uint64_t width) {
  return {"permute",
          permute_spec(hash.id, {hash.state_field(), rows, width}),
          {{hash.state_field(), rows, width}}};
}

Specimen msm(const Group& group, uint64_t points) {
  return {"msm", MsmSpec{}, {{group.curve, points}, points_shape(group, points)}};
}

Specimen key_rows(FieldId curve, uint64_t rows) {
  return {"key rows", KeyRowsSpec{0, rows}, {records_shape(curve, 2 * rows), {curve, rows}}};
}

}  // namespace

std::vector<Specimen> quick_specimens() {
  const Field& narrow = field_of(FieldId::babybear);
  const Hash& poseidon = hash_of(HashId::poseidon2_koalabear);
  return {ntt(field_of(FieldId::goldilocks), 12, 1),
          blowup(narrow, 6, 5),
          ring(narrow, RingOp::negacyclic_product, 5, 64),
          ring(narrow, RingOp::pointwise, 5, 100),
          fold(extensions[1], 10, Order::natural),
          quotient(narrow, 9),
          row_check(narrow, 500),
          convert(narrow, 9, 5),
          merkle(poseidon, 9, 11),
          merkle_of_digests(poseidon, 9),
          grind(poseidon, 10, 100'000),
          permute(poseidon, 300, 16),
          msm(g1(FieldId::bn254), 40)};
}

std::vector<Specimen> full_size_specimens() {
  std::vector<Specimen> all{permute(hash_of(HashId::poseidon2_bn254), pow2(20), 2),
                            blowup(field_of(FieldId::babybear), 21, 64)};
  for (const Field& field : fields) {
    // A large H takes seconds to compile, and fields of one size share their code.
    const bool large_quotient = field.id == FieldId::goldilocks || field.id == FieldId::bls12_381;
    all.insert(all.end(), {ntt(field, 22, 1), quotient(field, large_quotient ? 22 : 2),
                           ring(field, RingOp::pointwise, 4096, 1024), row_check(field, pow2(22)),
                           convert(field, 20, 64)});
    if (field.element_bytes < 32) all.push_back(ring(field, RingOp::negacyclic_product, 1024, 4096));
  }
  for (const Extension& extension : extensions) {
    all.insert(all.end(), {fold(extension, 24, Order::natural), fold(extension, 24, Order::bit_reversed)});
  }
  for (const Curve& curve : curves)
    all.insert(all.end(),
               {msm(g1(curve.id), pow2(22)), msm(g2(curve.id), pow2(22)), key_rows(curve.id, pow2(22))});
  for (const Hash& hash : hashes) {
    all.insert(all.end(), {merkle(hash, 20, 64), merkle(hash, 10, 60'000), merkle_of_groups(hash, 22),
                           merkle_of_digests(hash, 20), permute(hash, pow2(20), hash.state_length())});
    if (has_transcript(hash)) all.push_back(grind(hash, 30, pow2(30)));
  }
  return all;
}

}  // namespace zkgpu::harness
