#include "cli/bench/report.hpp"

namespace zkgpu::cli {
namespace {

using Terms = std::vector<std::string>;

void add_if(Terms& words, bool holds, std::string word) {
  if (holds) words.push_back(std::move(word));
}

// Instances of one kind run as fast, whatever their constants.
Terms words_for(const Hash& hash) {
  Terms words{std::string(hash.sponge.name)};
  add_if(words, hash.compression.name != hash.sponge.name, std::string(hash.compression.name));
  return words;
}

Terms words_for(const NttSpec& spec) {
  Terms words{spec.transform == Transform::forward   ? "forward"
              : spec.transform == Transform::inverse ? "inverse"
                                                     : "extend",
              fmt::format("size={}", pow2(spec.log_size))};
  add_if(words, spec.shift != 1, "coset");
  add_if(words, spec.in_order == Order::bit_reversed, "in-reversed");
  add_if(words, spec.out_order == Order::bit_reversed, "out-reversed");
  return words;
}

Terms words_for(const RingMulSpec& spec) {
  return {std::array{"negacyclic", "cyclic", "add", "sub", "pointwise"}.at(static_cast<size_t>(spec.op))};
}

Terms words_for(const FriFoldSpec& spec) {
  Terms words{fmt::format("halvings={}", spec.challenges.size()), std::string(name_of(spec.order))};
  add_if(words, spec.own_extension.has_value(), "own-extension");
  return words;
}

Terms words_for(const MerkleSpec& spec) {
  Terms words = words_for(spec.hash);
  words.push_back(fmt::format("depth={}", spec.depth));
  add_if(words, spec.leaves == Leaves::digests, "digests");
  add_if(words, spec.log_rows_per_leaf > 0, fmt::format("rows-per-leaf={}", pow2(spec.log_rows_per_leaf)));
  return words;
}

// The number of candidates is left out, since it goes by the device.
Terms words_for(const GrindSpec& spec) { return words_for(spec.hash); }

Terms words_for(const Groth16HSpec& spec) {
  return {spec.form == QuotientForm::coefficients ? "coefficients" : "odd-coset",
          std::string(name_of(spec.out_order))};
}

Terms words_for(const StarkQuotientSpec& spec) {
  return {fmt::format("points={} nodes={} constraints={} degree={}", pow2(spec.log_points()),
                      spec.program->nodes.size(), spec.program->constraints.size(),
                      spec.weights.shape().columns)};
}

Terms words_for(const PermuteSpec& spec) { return {std::string(spec.permutation.name)}; }

Terms words_for(const ConvertSpec& spec) {
  Terms words{fmt::format("to-{}", name_of(spec.layout))};
  add_if(words, spec.reverse_rows, "reversed");
  return words;
}

// The operands say all of any other.
Terms words_for(const auto& /*spec*/) { return {}; }

}  // namespace

std::string ring_name(const Shape& shape) {
  return shape.type.is_residue() ? fmt::format("mod {}", shape.type.modulus())
                                 : std::string(field_of(shape.field()).name);
}

std::string work_id(std::string_view command, const Work& work) {
  Terms words{std::string(command)};
  if (!work.operands.empty()) words.push_back(ring_name(work.operands.front().shape()));
  for (const Operand& operand : work.operands) {
    const Shape shape = operand.shape().in_numbers();
    const bool by_columns = shape.layout == Layout::columns && shape.columns > 1;
    words.push_back(by_columns ? fmt::format("{}x{}x{}-by-columns", shape.rows, shape.columns, shape.degree)
                               : fmt::format("{}x{}", shape.rows, shape.row_length()));
  }
  std::ranges::move(std::visit([](const auto& spec) { return words_for(spec); }, work.spec),
                    std::back_inserter(words));
  for (const Setting& setting : work.settings)
    words.push_back(fmt::format("{}={}", setting.parameter.name, setting.value));
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace zkgpu::cli
