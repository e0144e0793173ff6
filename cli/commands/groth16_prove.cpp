#include "cli/commands/groth16_prove.hpp"

#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/results/groth16_proof.hpp"
#include "engine/base/text.hpp"
#include "engine/io/circom/circom.hpp"
#include "engine/io/circom/circom_file.hpp"
#include "engine/protocols/groth16/quotient.hpp"

namespace zkgpu::cli::groth16_prove_command {
namespace {

constexpr size_t witness_operand = 1, proof_operand = 2, public_operand = 3;

Operand read_witness(const Circuit& circuit, Inputs& inputs) {
  const std::string name = inputs.name(witness_operand);
  if (inputs.scope().result(name)) {
    Operand earlier = inputs.matrix(witness_operand, inputs.reading(circuit.field));
    check_witness(circuit, earlier.shape());
    return earlier;
  }
  const io::Source source = inputs.kept_source(name, "the witness", {.is_secret = true});
  return {{{circuit.field, circuit.wires}},
          Data(io::read_witness(source, circuit, inputs.reading(circuit.field)))};
}

// The outputs are operands like the inputs, so a pattern such as w?.json would reach them. Each therefore
// replaces only an empty file, or one that `is_old_output` accepts. That may throw for no.
void refuse_to_overwrite(std::string_view output, const std::function<bool(const io::Source&)>& is_old_output,
                         const std::string& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return;
  bool may_replace = false;
  std::string_view kind;
  std::ignore = failure_in([&] {
    const io::Source old = io::Source::open(path);
    kind = io::circom_kind(old);
    may_replace = trim(old.text(), " \t\r\n").empty() || is_old_output(old);
  });
  if (may_replace) return;
  throw bad_input(
      "{} {}, and stands where the name of {} is expected; remove it or choose another name, or for several "
      "witnesses give --batch",
      escape(path), kind.empty() ? "holds something else" : fmt::format("is a .{} file", kind), output);
}

std::vector<OutputFile> named_outputs(const std::shared_ptr<Groth16Proof>& result, const Circuit& circuit) {
  const std::vector<std::string>& names = result->options.operands();
  const auto is_no_witness = [=](const io::Source& old) {
    if (io::is_document(old)) return false;
    // This reader puts the constant 1 before the list.
    return io::read_public_wires(old, circuit.field, circuit.public_values).value.shape().rows - 1 !=
           circuit.wires;
  };
  std::vector<OutputFile> files;
  if (names.size() > proof_operand) {
    files.push_back({names[proof_operand],
                     [=](io::Output& output) { result->write(io::Format::json, output); },
                     std::bind_front(refuse_to_overwrite, "the proof", io::is_proof)});
  }
  if (names.size() > public_operand) {
    files.push_back({names[public_operand],
                     [=](io::Output& output) { output.write(io::public_json(result->public_wires)); },
                     std::bind_front(refuse_to_overwrite, "the public values", is_no_witness)});
  }
  return files;
}

Step make_step(const Options& options, Inputs& inputs) {
  guard_secrets();
  const size_t operands = options.operands().size();
  if ((operands > proof_operand || options.has(batch)) &&
      options[option::to].value_or(io::Format::json) != io::Format::json)
    options.forbid(option::to, "is for a single proof on standard output or in the file of -o");
  if (options.has(blinding))
    inputs.scope().notices.emplace_back(
        "with --blinding the proof does not hide the witness; use it in tests alone");
  if (options.has(batch)) return make_batch(options, inputs);
  if (!options.has(option::random) && operands <= witness_operand)
    throw bad_input("a proof needs a key and a witness; usage: {} {}", options.usage().title(),
                    options.usage().synopses.front());
  if (operands > proof_operand) {
    for (const Option* option : std::initializer_list<const Option*>{&option::output, &option::bench})
      options.forbid(*option,
                     fmt::format("does not go with the proof's file {}", quote(inputs.name(proof_operand))));
  }
  const auto key = std::make_shared<LoadedKey>(options, inputs);
  const Circuit& circuit = key->circuit();
  const Operand witness =
      options.has(option::random)
          ? Operand({{circuit.field, circuit.wires}}, [key](Session&) { return Data(key->chain_witness()); })
          : read_witness(circuit, inputs);
  const auto result = std::make_shared<Groth16Proof>(options, circuit.field);
  if (result->format_at(options[option::output].value_or("-")) == io::Format::json &&
      (options.has(option::output) || !options.has(option::expect)))
    options.forbid(option::ethereum, "is for a proof in any format but JSON; add --to hex, bin or text");
  const auto prove = [=](Session& session) {
    const Matrix wires = witness.data(session).matrix();
    result->proof = key->prove(session.runner(), wires);
    result->public_wires = public_wires_of(key->circuit(), wires);
  };
  const auto timed = [=](Session&) {
    const Operand points({{g2(key->circuit().field), key->circuit().wires}},
                         [=](Session&) { return Data(key->prover().key().b_g2); });
    const auto protocol = [=](Session& session) {
      return key->time(session.runner(), witness.data(session).matrix());
    };
    return Work{
        MsmSpec{}, {witness, points}, protocol, {{parameter::rows, std::to_string(key->domain_size())}}};
  };
  return {result, prove, timed, named_outputs(result, circuit), operands <= proof_operand};
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      {.name = "groth16-prove",
       .summary = "Make a Groth16 proof from snarkjs's key and circom's witness, and verify it",
       .synopses = {"[OPTIONS] KEY.zkey WITNESS [PROOF.json [PUBLIC.json]]",
                    "[OPTIONS] [KEY.zkey] --batch FILE"},
       .max_operands = 4,
       .groups = {{"Proof", {&field, &r1cs, &sym, &unchecked, &blinding, &insecure_key}},
                  {"Input", {&batch, &from, &in_endian, &length_prefix, &option::random, &seed}},
                  {"Output", {&output, &to, &out_endian, &ethereum, &expect}},
                  running},
       .narrowings = {fields_with(has_curve)},
       .examples = {{"In place of snarkjs groth16 prove",
                     "zkgpu gen -f bn254 --random 16 --groth16 chain\n"
                     "zkgpu groth16-prove chain.zkey chain.wtns proof.json public.json"},
                    {"Many witnesses under one key",
                     "zkgpu gen -f bn254 --random 16 --groth16 chain\n"
                     "ls *.wtns | zkgpu groth16-prove chain.zkey --batch - > proofs.jsonl"},
                    {"Time a proof of 2^8 constraints",
                     "zkgpu groth16-prove -f bn254 --random 2^8 --bench"}}},
      make_step,
      {"wires", Counted::rows, {10, 13, 16}},
      {{"bn254", "-f bn254", 16, 8}},
      {{"-bn254", "-f bn254", 2, {13, 10}, {6, 10}}, {"-bls12-381", "-f bls12-381", 2, {12, 11}, {5, 10}}}};
}

}  // namespace zkgpu::cli::groth16_prove_command
