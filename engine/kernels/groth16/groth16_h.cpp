// The quotient H of Groth16 (https://eprint.iacr.org/2016/260), in six NTTs. With A, B and C the polynomials
// through the rows, and primes for their values on the coset, the odd-coset form is a' b' - c'. The
// coefficient form interpolates that and divides by shift^n - 1; as c' interpolates to C again, C is
// subtracted afterwards and never evaluated.
#include "engine/kernels/planner.hpp"

#include "engine/base/bits.hpp"
#include "engine/kernels/ntt/transforms.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {
namespace {

class QuotientPlanner {
 public:
  QuotientPlanner(Plan& plan, const Groth16HSpec& spec, Operands operands, const vulkan::Limits& limits)
      : spec_(spec),
        field_(field_of(operands[0].field())),
        extent_{spec.log_size},
        rows_(operands[0].rows),
        has_c_(operands.size() > 2),
        transforms_(plan, field_, limits),
        first_(plan.add_scratch(extent_.elements() * field_.element_bytes)),
        second_(plan.add_scratch(extent_.elements() * field_.element_bytes)) {}

  void add_odd_coset() {
    add_row_products(first_);
    add_evaluation(first_, second_, spec_.out_order, r_);
    add_evaluation(operand_buffer(0), first_, spec_.out_order, r_);
    add_evaluation(operand_buffer(1), result_buffer, spec_.out_order, 1);
    transforms_.add({product, points_, first_, result_buffer, result_buffer, points_, second_});
  }

  void add_coefficients() {
    const Element vanishing = field_.add(field_.power(spec_.shift, extent_.elements()), field_.negate(1));
    const Element divisor = field_.inverse(vanishing), divisor_r = field_.multiply(divisor, r_);

    add_evaluation(operand_buffer(0), first_, Order::natural, 1);
    add_evaluation(operand_buffer(1), second_, Order::natural, 1);
    transforms_.add({product, points_, first_, second_, first_});
    transforms_.add(interpolation(spec_.shift, divisor_r, extent_.elements(), spec_.out_order), first_,
                    result_buffer);

    if (!has_c_) add_row_products(first_);
    transforms_.add(interpolation(1, has_c_ ? divisor : divisor_r, rows_, spec_.out_order),
                    has_c_ ? operand_buffer(2) : first_, second_);
    transforms_.add({Operator::subtract, points_, result_buffer, second_, result_buffer});
  }

 private:
  static constexpr Operator product = Operator::montgomery_product;

  // Writes a b / R for each row, which is c / R where the constraint holds.
  void add_row_products(BufferId target) {
    transforms_.add({product, rows_, operand_buffer(0), operand_buffer(1), target});
  }

  [[nodiscard]] CosetTransform interpolation(const Element& shift, const Element& scale, uint64_t rows,
                                             Order out_order) const {
    CosetTransform inverse = transforms_.inverse(extent_, spec_.root, shift);
    inverse.scale = field_.multiply(inverse.scale, scale);
    inverse.source_rows = rows;
    inverse.out_order = out_order;
    return inverse;
  }

  // Interpolates the rows, and writes `scale` times the polynomial's values on the coset.
  void add_evaluation(BufferId source, BufferId target, Order order, const Element& scale) {
    transforms_.add(interpolation(1, 1, rows_, opposite(order)), source, target);
    transforms_.add({.extent = extent_,
                     .root = spec_.root,
                     .scale = scale,
                     .in_shift = spec_.shift,
                     .in_order = opposite(order),
                     .out_order = order},
                    target, target);
  }

  const Groth16HSpec& spec_;
  const Field& field_;
  Element r_ = to_montgomery(field_, 1);  // what a pointwise product divides by
  Extent extent_;
  uint64_t points_ = extent_.elements();
  uint64_t rows_;
  bool has_c_;
  TransformPlanner transforms_;
  BufferId first_, second_;
};

}  // namespace

Plan plan(const Groth16HSpec& spec, Operands operands, const vulkan::Limits& limits) {
  Plan plan;
  QuotientPlanner planner(plan, spec, operands, limits);
  if (spec.form == QuotientForm::odd_coset) {
    planner.add_odd_coset();
  } else {
    planner.add_coefficients();
  }
  return plan;
}

}  // namespace zkgpu::kernels
