#include "tests/vulkan/specimens.hpp"

#include "engine/base/bits.hpp"
#include "engine/kernels/hash/doubles.hpp"
#include "engine/kernels/points/pairs.hpp"
#include "engine/math/extension.hpp"
#include "engine/ops/merkle.hpp"
#include "tests/instances.hpp"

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
  return {"ring", RingMulSpec{op}, {2, Shape{field.id, rows, degree}}};
}

Specimen fold(const Extension& extension, unsigned log_rows, Order order) {
  const std::vector<Element> challenge(extension.degree, 5);
  return {
      "fold", FriFoldSpec{{5, challenge}, 7, order}, {{extension.base, pow2(log_rows), 1, extension.degree}}};
}

Specimen quotient(const Field& field, unsigned log_size) {
  const Groth16HSpec spec{QuotientForm::coefficients, log_size, field.root(log_size), field.generator};
  return {"quotient", spec, {3, Shape{field.id, pow2(log_size) - 3}}};
}

Specimen row_check(const Field& field, uint64_t rows) {
  return {"row check", ConstraintCheckSpec{}, {3, Shape{field.id, rows}}};
}

Specimen convert(const Field& field, unsigned log_rows, uint64_t width) {
  return {"convert", ConvertSpec{3, true, Layout::columns}, {{field.id, pow2(log_rows), width}}};
}

Specimen merkle(const Hash& hash, unsigned log_rows, uint64_t width) {
  return {"merkle", MerkleSpec{hash, Leaves::rows, 0, log_rows}, {{hash.data_field, pow2(log_rows), width}}};
}

Specimen merkle_of_groups(const Hash& hash, unsigned log_rows) {
  return {"merkle of groups",
          MerkleSpec{hash, Leaves::rows, 4, log_rows - 4},
          {{hash.data_field, pow2(log_rows), 18}}};
}

Specimen merkle_of_digests(const Hash& hash, unsigned log_rows) {
  return {"merkle of digests",
          MerkleSpec{hash, Leaves::digests, 0, log_rows},
          {digests_shape(hash, pow2(log_rows))}};
}

Specimen merkle_of_several(const Hash& hash, uint64_t rows) {
  const std::vector<Shape> shapes{
      {hash.data_field, rows, 5}, {hash.data_field, rows / 4, 9}, {hash.data_field, rows, 6}};
  return {"merkle of several", merkle_spec({hash, sizes_of(shapes)}), shapes};
}

Specimen evaluate(const Extension& extension, unsigned log_rows, uint64_t width) {
  return {"evaluate",
          EvaluateSpec{ExtensionElement(extension.degree, 5), 3, Order::bit_reversed, 1},
          {{extension.base, pow2(log_rows), width}}};
}

Specimen reduce(const Extension& extension, unsigned log_rows, uint64_t width) {
  const ExtensionElement entry(extension.degree, 5);
  const OpenedPoint claim{entry, Matrix({extension.base, width, 1, extension.degree})};
  return {"reduce",
          ReduceSpec{{claim, claim}, entry, entry, 3, Order::bit_reversed},
          {{extension.base, pow2(log_rows), width}, {extension.base, pow2(log_rows), extension.degree}}};
}

Specimen stark_quotient(FieldId field, unsigned log_rows, uint64_t width, Layout layout) {
  const ConstraintProgram program = random_program(field, width, 4, 1);
  return {
      "stark quotient",
      StarkQuotientSpec{
          program, log_rows, 1, field_of(field).generator, powers_as_weights(program, {3, 5, 7, 11}), {1, 2}},
      {{field, pow2(log_rows + 1), width, 1, layout}, {field, 8}}};
}

Specimen row_range(uint64_t rows, Layout layout) {
  return {"row range", RowRangeSpec{1, rows - 3}, {{FieldId::babybear, rows, 5, 1, layout}}};
}

Specimen grind(const Hash& hash, unsigned bits, uint64_t candidates) {
  return {
      "grind", GrindSpec{hash, {std::vector<Element>(hash.challenger.width, 9), 1}, bits, 0, candidates}, {}};
}

Specimen permute(const Permutation& permutation, uint64_t rows) {
  return {"permute", PermuteSpec{permutation}, {{permutation.field, rows, permutation.width}}};
}

Specimen msm(const Group& group, uint64_t points) {
  return {"msm", MsmSpec{}, {{group.curve, points}, Shape{group, points}}};
}

Specimen key_rows(FieldId curve, uint64_t rows) {
  return {"key rows", KeyRowsSpec{0, rows}, {records_shape(2 * rows), {curve, rows}}};
}

}  // namespace

std::vector<Specimen> quick_specimens(HashId of_several_matrices) {
  const Field& narrow = field_of(FieldId::babybear);
  const Hash poseidon = HashId::poseidon2_koalabear;
  // The validation layer guards each load, which makes unrolled rounds take a minute to compile.
  const Hash rolled = HashId::poseidon2_goldilocks;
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
          grind(rolled, 10, 10'000),
          permute(rolled.sponge, 300),
          merkle_of_several(of_several_matrices, 256),
          evaluate(extensions[2], 9, 5),
          reduce(extensions[2], 8, 8),
          stark_quotient(narrow.id, 6, 40, Layout::rows),
          row_range(100, Layout::columns),
          msm(g1(FieldId::bn254), 40)};
}

std::vector<Specimen> full_size_specimens() {
  const Shape residues{Residues{UINT64_MAX}, 64, 4};
  std::vector<Specimen> all{blowup(field_of(FieldId::babybear), 21, 64),
                            {"ring", RingMulSpec{}, {2, residues}}};
  for (const Field& field : fields) {
    // A large H takes seconds to compile, and fields of one size share their code.
    const bool large_quotient = field.id == FieldId::goldilocks || field.id == FieldId::bls12_381;
    all.insert(all.end(), {ntt(field, 22, 1), quotient(field, large_quotient ? 22 : 2),
                           ring(field, RingOp::pointwise, 4096, 1024), row_check(field, pow2(22)),
                           convert(field, 20, 64)});
    if (field.element_bytes < 32) all.push_back(ring(field, RingOp::negacyclic_product, 1024, 4096));
  }
  // These take bundles of four columns, of two, and none.
  for (const Field& field : {field_of(FieldId::babybear), field_of(FieldId::koalabear)})
    all.insert(all.end(), {blowup(field, 19, 100), blowup(field, 21, 102), blowup(field, 21, 65)});
  all.insert(all.end(), {stark_quotient(FieldId::babybear, 15, 2633, Layout::rows),
                         stark_quotient(FieldId::koalabear, 20, 64, Layout::columns),
                         row_range(pow2(20), Layout::rows)});
  for (const Extension& extension : extensions) {
    all.insert(all.end(), {fold(extension, 24, Order::natural), fold(extension, 24, Order::bit_reversed),
                           evaluate(extension, 21, 64), reduce(extension, 21, 64), reduce(extension, 21, 7)});
  }
  for (const Curve& curve : curves)
    all.insert(all.end(),
               {msm(g1(curve.id), pow2(22)), msm(g2(curve.id), pow2(22)), key_rows(curve.id, pow2(22))});
  for (const Curve& curve : curves) {
    for (const Group& group : {g1(curve.id), g2(curve.id)}) {
      const Shape scalars{curve.id, pow2(20)}, points{group, pow2(20)};
      all.insert(all.end(),
                 {{"multiples", MultiplesSpec{}, {scalars, points}},
                  {"subgroup", SubgroupCheckSpec{}, {points}},
                  {"sparse sum", SparseSumSpec{pow2(18)}, {scalars, points, sum_numbers_shape(points.rows)}},
                  {"ntt of points", point_ntt_spec({}, points), {points}}});
    }
  }
  for (const Hash& hash : every_hash()) {
    all.insert(all.end(), {merkle(hash, 20, 64), merkle(hash, 10, 60'000), merkle_of_digests(hash, 20),
                           hash.heights == Heights::any ? merkle_of_several(hash, pow2(20))
                                                        : merkle_of_groups(hash, 22)});
    if (has_proof_of_work(hash)) all.push_back(grind(hash, 30, pow2(30)));
    if (hash.compression.is_general()) all.push_back(permute(hash.compression, pow2(20)));
  }
  for (const PermutationKind& kind : permutations) {
    if (!kind.has_lanes()) all.push_back(permute(kind.id, pow2(20)));
  }
  return all;
}

std::vector<PlannedSpecimen> plans_of(const std::vector<Specimen>& specimens, const vulkan::Limits& limits) {
  const Shape rows{FieldId::babybear, 1024, 8};
  std::vector<PlannedSpecimen> plans{
      {"gather", kernels::plan_gathering({&rows, 1}, std::array{rows.rows}), {rows}, rows}};
  vulkan::Limits with_doubles = limits;
  with_doubles.fast_doubles = true;
  plans.push_back({"trial of doubles", kernels::plan_trial_of_doubles(limits), {}, std::nullopt});
  plans.push_back({"trial of pairs", kernels::plan_trial_of_pairs(limits), {}, std::nullopt});
  for (const auto& [name, spec, operands] : specimens) {
    plans.push_back(
        {name, kernels::plan_for(spec, operands, limits), operands, result_shape(spec, operands)});
    if (kernels::Plan plan = kernels::plan_for(spec, operands, with_doubles); kernels::uses_doubles(plan))
      plans.push_back({name + " in doubles", std::move(plan), operands, result_shape(spec, operands)});
  }
  for (auto& [name, plan, operands, result] : plans)
    plan.dispatches.insert(plan.dispatches.end(), plan.setup.begin(), plan.setup.end());
  return plans;
}

}  // namespace zkgpu::harness
