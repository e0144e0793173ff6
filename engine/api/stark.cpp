// Constraint programs, and their quotients.
#include "engine/api/arguments.hpp"
#include "engine/io/documents/program_json.hpp"
#include "engine/ops/checks.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

Matrix weights_of(const zkgpu_quotient_options& given, const ConstraintProgram& program) {
  const uint64_t degree = given.degree == 0 ? 4 : given.degree;
  check_range(parameter::degree, degree, 1, Extension::most_degree);
  const Shape entry{program->field, 1, degree};
  if (given.alpha != nullptr) {
    if (given.weights != nullptr) throw bad_input("give either alpha or the weights, and not both");
    return powers_as_weights(program, elements_of(given.alpha, entry.bytes(), program->field, "alpha"),
                             modulus_of(given.modulus, entry.bytes(), program->field));
  }
  const uint64_t constraints = program->constraints.size();
  if (given.weights == nullptr && constraints > 0) throw bad_input("give either alpha or the weights");
  Matrix weights(entry.with_rows(std::max<uint64_t>(constraints, 1)));
  copy_in_parallel(
      host_bytes(given.weights, given.weights_bytes, constraints * entry.bytes(), "the list of weights"),
      weights.writable_bytes());
  return weights;
}

}  // namespace

zkgpu_status zkgpu_program_load(const void* json, size_t bytes, zkgpu_program** program) {
  return guarded([&] {
    required(program, "the place for the program") = nullptr;
    *program = new zkgpu_program{io::read_program(borrowed_file(json, bytes, "the program"))};
  });
}

zkgpu_status zkgpu_program_describe(const zkgpu_program* program, zkgpu_program_info* info) {
  return guarded([&] {
    const ConstraintProgram& own = required(program, "the program").program;
    write_info(info,
               {0, c_shape({own->field}).type, own->columns, own->public_values, own->constraints.size()});
  });
}

void zkgpu_program_free(zkgpu_program* program) { delete program; }

zkgpu_status zkgpu_stark_quotient(const zkgpu_program* program, const zkgpu_value* const* matrices,
                                  size_t count, const zkgpu_quotient_options* options, zkgpu_value** result) {
  return make_handle(first_of(matrices, count), "the first matrix", result, [&](Engine& engine) {
    const ConstraintProgram& own = required(program, "the program").program;
    const auto given = read_options(options);
    std::vector<Data> operands = data_of(matrices, count, engine);
    std::vector<Shape> shapes;
    for (const Data& operand : operands) shapes.push_back(operand.shape());
    const StarkQuotientWork work =
        stark_quotient_work({.program = own,
                             .weights = weights_of(given, own),
                             .public_values = elements_of(given.public_values, given.public_bytes, own->field,
                                                          "the list of public values"),
                             .blowup = unless_zero(given.blowup).value_or(2),
                             .chunks = unless_zero(given.chunks),
                             .shift = element_of(given.shift, own->field, "shift")},
                            shapes);
    if (work.periods) operands.emplace_back(*work.periods);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (const auto& transform = work.transforms[i])
        operands[i] = engine.runner.run(*transform, {&operands[i], 1}).result.value();
    }
    return engine.runner.run(work.spec, operands).result.value();
  });
}
