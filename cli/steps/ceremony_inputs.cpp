#include "cli/steps/ceremony_inputs.hpp"

#include "cli/steps/field_and_hash.hpp"
#include "engine/base/text.hpp"
#include "engine/io/circom/circom.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/io/documents/groth16_reader.hpp"
#include "engine/io/limits.hpp"
#include "engine/protocols/groth16/keys/test_ceremony.hpp"

namespace zkgpu::cli {
namespace {

FieldId random_curve(const Options& options) { return curve_of(chosen_field(options, std::nullopt)).id; }

template <class Value>
std::shared_ptr<const Value> made_by_step(Inputs& inputs, size_t operand,
                                          const Value* (Result::*part)() const, std::string_view what) {
  const std::shared_ptr<const Result> earlier = inputs.scope().result(inputs.name(operand));
  if (!earlier) return nullptr;
  if (const Value* value = ((*earlier).*part)()) return {earlier, value};
  throw bad_input("{} makes no {}", quote(inputs.name(operand)), what);
}

}  // namespace

void require_operands(const Options& options) {
  const Usage& usage = options.usage();
  if (options.has(option::random) || options.operands().size() >= usage.needed_operands) return;
  throw bad_input("{} needed; usage: {} {}",
                  std::array{"a file is", "two files are", "three files are"}.at(usage.needed_operands - 1),
                  usage.title(), usage.synopses.front());
}

R1cs circuit_input(const Options& options, Inputs& inputs) {
  if (options.has(option::random))
    return random_circuit(random_curve(options), power_for(inputs.random_rows()), inputs.seed());
  const io::Source source = inputs.kept_source(inputs.name(0), "the circuit");
  const Phase phase("reading " + source.name());
  return io::read_r1cs(source);
}

PowersInput powers_input(const Options& options, Inputs& inputs, size_t operand,
                         io::LagrangeSections lagrange) {
  PowersInput input;
  if (options.has(option::random)) {
    const PowersOfTau outline{random_curve(options), power_for(inputs.random_rows())};
    input = made_when_needed("the test .ptau", outline, [outline, seed = inputs.seed()](Session& session) {
      return known_powers(session.runner(), outline.curve, outline.power, seed);
    });
  } else if (const auto earlier = made_by_step(inputs, operand, &Result::powers, "powers of tau")) {
    input = {quote(inputs.name(operand)), earlier, true};
  } else {
    const io::Source source = inputs.kept_source(inputs.name(operand), "the ceremony's file");
    input = {source.name(), std::make_shared<PowersOfTau>(io::read_powers_of_tau(source, lagrange))};
  }
  chosen_field(options, input.value->curve);
  return input;
}

KeyInput key_input(Inputs& inputs, size_t operand) {
  if (const auto earlier = earlier_key(inputs, operand)) return {quote(inputs.name(operand)), earlier, true};
  const io::Source source = inputs.kept_source(inputs.name(operand), "the key that is read");
  const Phase phase("reading " + source.name());
  return {source.name(), std::make_shared<CeremonyKey>(io::read_ceremony_key(source))};
}

VerifyingKeyInput verifying_key_input(Inputs& inputs) {
  if (const auto earlier = made_by_step(inputs, 0, &Result::verifying_key, "key"))
    return {quote(inputs.name(0)), earlier, true};
  const io::Source source =
      inputs.kept_source(inputs.name(0), "the key", {io::limits::verification_key.bytes, "zkey"});
  return {source.name(), std::make_shared<VerifyingKey>(io::read_verifying_key(source))};
}

std::shared_ptr<const CeremonyKey> earlier_key(Inputs& inputs, size_t operand) {
  return made_by_step(inputs, operand, &Result::proving_key, "proving key");
}

// The operands only give the report its sizes.
Work ceremony_work(FieldId curve, uint64_t rows, const std::function<void(Session&)>& protocol,
                   std::vector<Setting> settings) {
  const auto sized = [](const Shape& shape) {
    return Operand({shape}, [=](Session&) { return Data(Matrix(shape)); });
  };
  const auto time = [=](Session& session) { return session.runner().time([&] { protocol(session); }, {}); };
  return {MultiplesSpec{}, {sized({curve, rows}), sized({g1(curve), rows})}, time, std::move(settings)};
}

}  // namespace zkgpu::cli
