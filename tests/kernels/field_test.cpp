#include <cstring>

#include "engine/base/bits.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/ntt/ntt_tables.hpp"
#include "tests/integers.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

TEST(ShaderFields, ArithmeticEqualsGmpAtBoundaryValues) {
  for (const Field& field : fields) {
    const std::vector<Element> values = boundary_values(field);
    const auto count = static_cast<uint32_t>(values.size());
    const Shape shape{field.id, uint64_t{count} * count, 10};
    kernels::Plan plan;
    const kernels::BufferId twiddles = plan.add_table(kernels::twiddle_table(field, values));
    plan.dispatches = {{kernels::variant_of("kernels/arithmetic", field.id),
                        64,
                        {},
                        {kernels::operand_buffer(0), twiddles, kernels::result_buffer, count},
                        ceil_div(shape.rows, 64),
                        1000}};

    const bool is_wide = field.element_bytes == 32;
    const unsigned levels = is_wide ? 2 : 5;
    mpz_class r_inverse = mpz_class(1) << (is_wide ? 261 : 8 * field.element_bytes);
    mpz_invert(r_inverse.get_mpz_t(), r_inverse.get_mpz_t(), integer(field.modulus).get_mpz_t());
    const mpz_class i = integer(field.root(2));
    std::vector<Element> expected;
    for (const Element& first : values) {
      for (const Element& second : values) {
        const mpz_class a = integer(first), b = integer(second);
        for (const mpz_class& result : std::initializer_list<mpz_class>{
                 a + b, a - b, a * b, a * b * r_inverse, a * b * r_inverse, a * b, a << levels,
                 (a - b) * b << (levels - 1), (a - b) * i, (a - b) * b * i}) {
          expected.push_back(element(result, field));
        }
      }
    }
    EXPECT_TRUE(same_elements(run_plan(backend(), plan, {matrix_of({field.id, count}, values)}, shape),
                              matrix_of(shape, expected)))
        << field.name;
  }
}

TEST(ShaderFields, TotalsReduceUpToTheirBounds) {
  constexpr uint32_t multiples = 128;
  for (const FieldId id : {FieldId::goldilocks, FieldId::babybear, FieldId::koalabear}) {
    const Field& field = field_of(id);
    const std::vector<Element> values = boundary_values(field);
    const auto count = static_cast<uint32_t>(values.size());
    const uint32_t most = id == FieldId::goldilocks ? (1U << 20) - 1 : multiples - 1;
    const Shape shape{id, uint64_t{count} * count, multiples};
    kernels::Plan plan;
    plan.dispatches = {{kernels::variant_of("kernels/totals", id),
                        multiples,
                        {},
                        {kernels::operand_buffer(0), kernels::result_buffer, count, most},
                        shape.rows,
                        100}};
    std::vector<Element> expected;
    for (const Element& a : values) {
      for (const Element& b : values) {
        for (uint32_t i = 0; i < multiples; ++i)
          expected.push_back(field.add(field.multiply(a, most - i), b));
      }
    }
    EXPECT_TRUE(same_elements(run_plan(backend(), plan, {matrix_of({id, count}, values)}, shape),
                              matrix_of(shape, expected)))
        << field.name;
  }
}

}  // namespace
}  // namespace zkgpu::harness
