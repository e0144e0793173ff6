#include "engine/reference/backend.hpp"

#include <limits>
#include <vector>

#include "engine/base/stopwatch.hpp"
#include "engine/data/region.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::reference {
namespace {

struct HostStorage : Storage {
  explicit HostStorage(Matrix held) : matrix(std::move(held)) {}
  Matrix matrix;
};

Value value_of(const Matrix& matrix) { return {matrix.shape(), std::make_shared<HostStorage>(matrix)}; }

Matrix matrix_of(const Value& value) {
  return dynamic_cast<const HostStorage&>(*value.storage).matrix.reshaped(value.shape);
}

struct Computation {
  std::span<const Matrix> in;
  const Progress& progress;

  using Result = Outcome<Value>;
  static Result made(const Matrix& result) { return {value_of(result)}; }

  Result operator()(const NttSpec& spec) const { return made(ntt(spec, in[0])); }
  Result operator()(const RingMulSpec& spec) const { return made(ring_mul(spec, in[0], in[1])); }
  Result operator()(const FriFoldSpec& spec) const { return made(fri_fold(spec, in[0])); }
  Result operator()(const MerkleSpec& spec) const { return made(merkle(spec, in, progress)); }
  Result operator()(const EvaluateSpec& spec) const { return made(evaluate(spec, in[0])); }
  Result operator()(const ReduceSpec& spec) const { return made(reduce(spec, in)); }
  Result operator()(const StarkQuotientSpec& spec) const { return made(stark_quotient(spec, in)); }
  Result operator()(const RowRangeSpec& spec) const { return made(row_range(spec, in[0])); }
  Result operator()(const Groth16HSpec& spec) const { return made(groth16_h(spec, in)); }
  Result operator()(const PermuteSpec& spec) const { return made(permute(spec, in[0])); }
  Result operator()(const ConvertSpec& spec) const { return made(convert(spec, in[0])); }
  Result operator()(const MsmSpec& spec) const {
    return made(msm(in[0], in[1], spec.skipped_scalars, progress));
  }
  Result operator()(const KeyRowsSpec& spec) const { return made(key_rows(spec, in[0], in[1])); }
  Result operator()(const MultiplesSpec& /*spec*/) const { return made(multiples(in[0], in[1])); }
  Result operator()(const SparseSumSpec& spec) const { return made(sparse_sum(spec, in)); }
  Result operator()(const PointNttSpec& spec) const { return made(point_ntt(spec, in[0], progress)); }
  Result operator()(const SubgroupCheckSpec& /*spec*/) const { return {{}, first_outside_subgroup(in[0])}; }
  Result operator()(const GrindSpec& spec) const { return {{}, grind(spec, progress)}; }
  Result operator()(const ConstraintCheckSpec& /*spec*/) const {
    return {{}, first_unsatisfied_row(in[0], in[1], in[2])};
  }
};

// The reference has nothing to prepare.
class HostOperation : public Operation {
 public:
  [[nodiscard]] uint64_t bytes_needed() const override { return 0; }

  Outcome<Value> run(const Spec& spec, std::span<const Value> operands, const Progress& progress) override {
    std::vector<Matrix> matrices;
    for (const Value& operand : operands) matrices.push_back(matrix_of(operand));
    return std::visit(Computation{matrices, progress}, spec);
  }

  std::vector<double> sample_ms(const Spec& spec, std::span<const Value> operands, size_t runs) override {
    return wall_times_ms(runs, [&] {
      if (const auto* grind = std::get_if<GrindSpec>(&spec); grind != nullptr && grind->exhaustive) {
        try_every_candidate(*grind);
      } else {
        run(spec, operands, {});
      }
    });
  }
};

class HostBackend : public Backend {
 public:
  [[nodiscard]] DeviceIdentity identity() const override {
    return {"cpu", DeviceType::reference, "reference"};
  }

  // Splitting would save nothing, since the whole of the operands and the result is on the host anyway.
  [[nodiscard]] uint64_t bytes_available() const override { return std::numeric_limits<uint64_t>::max(); }

  [[nodiscard]] uint64_t footprint(const Shape& /*shape*/) const override { return 0; }

  std::unique_ptr<Operation> prepare(const Problem& /*problem*/) override {
    return std::make_unique<HostOperation>();
  }

  Value upload(const Matrix& matrix) override { return value_of(matrix); }
  void wait() override {}
  Matrix download(const Value& value) override { return matrix_of(value); }
  void stream(const Value& value, const ByteSink& sink) override { sink(matrix_of(value).bytes()); }
  std::vector<Matrix> download_rows(std::span<const Selection<Value>> selections) override {
    std::vector<Matrix> selected;
    for (const auto& [value, rows] : selections) selected.push_back(select_rows(matrix_of(value), rows));
    return selected;
  }
};

}  // namespace

std::unique_ptr<Backend> make_backend() { return std::make_unique<HostBackend>(); }

}  // namespace zkgpu::reference
