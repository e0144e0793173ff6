#include "cli/commands/commands.hpp"
#include "cli/results/circom_result.hpp"
#include "cli/steps/ceremony_inputs.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/json_line.hpp"
#include "engine/data/region.hpp"
#include "engine/protocols/groth16/keys/audit.hpp"
#include "engine/protocols/groth16/keys/powers.hpp"
#include "engine/protocols/groth16/keys/setup.hpp"

namespace zkgpu::cli::groth16_audit_command {
namespace {

std::string hex(std::span<const std::byte> bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

// What a key that has passed says of its ceremony. Its values are the bytes of the hashes.
class Findings final : public Result {
 public:
  explicit Findings(const Options& step_options) : Result(step_options, {{Words{1}}, io::Format::text}) {}

  [[nodiscard]] Data values() const override {
    std::vector hashes{circuit_hash};
    for (const Contribution& record : records) hashes.push_back(contribution_hash(record));
    return matrix_of_bytes({std::as_bytes(std::span(hashes))});
  }

  void write(io::Format wanted, io::Output& output) const override {
    clear_progress();
    output.write(options[option::report_to].value_or(wanted) == io::Format::json ? as_json() : as_text());
    log_notice(
        "the .ptau's own ceremony was not verified; compare its published hash, or run snarkjs powersoftau "
        "verify");
  }

  Hash512 circuit_hash{};
  std::vector<Contribution> records;

 private:
  [[nodiscard]] std::string as_text() const {
    const auto indented = [](const Hash512& hash) {
      return fmt::format("\t{}\n", fmt::join(hash_lines(hash), "\n\t"));
    };
    std::string text = "circuit\n" + indented(circuit_hash);
    for (size_t number = 1; const Contribution& record : records) {
      text += fmt::format("contribution {}{}{}\n{}", number++, record.name.empty() ? "" : ", named ",
                          escape(record.name), indented(contribution_hash(record)));
      if (record.beacon)
        text += fmt::format("\tfrom the beacon {}, hashed 2^{} times\n", hex(record.beacon->bytes),
                            record.beacon->log_iterations);
    }
    return text;
  }

  [[nodiscard]] std::string as_json() const {
    Json report{{"circuit_hash", hex(circuit_hash)}};
    for (const Contribution& record : records) {
      Json entry{{"hash", hex(contribution_hash(record))}, {"name", record.name}};
      if (record.beacon)
        entry.update({{"beacon", hex(record.beacon->bytes)},
                      {"beacon_log_iterations", record.beacon->log_iterations}});
      report["contributions"].push_back(entry);
    }
    return json_line(report);
  }
};

Step make_step(const Options& options, Inputs& inputs) {
  require_operands(options);
  const R1cs r1cs = circuit_input(options, inputs);
  const PowersInput powers = powers_input(options, inputs, 1);
  const auto test_key = [=](Session& session) {
    return set_up(session.runner(), r1cs, powers.whole(session), ContributionRequest{});
  };
  const KeyInput key = options.has(option::random) ? made_when_needed("the test key", CeremonyKey(), test_key)
                                                   : key_input(inputs, 2);
  check_size_suits(*powers.value, r1cs);

  const auto result = std::make_shared<Findings>(options);
  const auto compute = [=, is_for_tests = options[option::insecure_key] ||
                                          options.has(option::random)](Session& session) {
    const PowersOfTau& ptau = powers.whole(session);
    const CeremonyKey& audited = key.whole(session);
    check_ceremony(ptau, is_for_tests);
    try {
      audit(session.runner(), r1cs, ptau, audited);
    } catch (const Error& error) {
      throw error.failure() == Failure::check ? error.within(key.name + " fails the audit") : error;
    }
    result->circuit_hash = audited.circuit_hash;
    result->records = audited.contributions;
  };
  Work work = ceremony_work(r1cs.circuit.field, r1cs.domain_size(), compute,
                            {{{"wires"}, std::to_string(r1cs.circuit.wires)}});
  return {result, compute, [=](Session&) { return work; }};
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      .usage =
          {.name = "groth16-audit",
           .summary = "Check a Groth16 key against its circuit and powers of tau, and list its contributions",
           .synopses = {"[OPTIONS] CIRCUIT.r1cs POWERS.ptau KEY.zkey"},
           .max_operands = 3,
           .needed_operands = 3,
           .groups = {{"Key", {&insecure_key}},
                      {"Input", {&field, &option::random, &seed}},
                      {"Output", {&output, &report_to}},
                      running},
           .narrowings = {fields_with(has_curve)},
           .examples =
               {{"In place of snarkjs zkey verify, here for the circuit x * x = y and powers that are only "
                 "for tests",
                 R"(echo '{"prime": "21888242871839275222246405745257275088548364400416034343698204186575808495617",)"
                 "\n"
                 R"(  "nVars": 3, "nOutputs": 1, "nPubInputs": 0, "nConstraints": 1,)"
                 "\n"
                 R"(  "constraints": [[{"2": 1}, {"2": 1}, {"1": 1}]]}' > square.json)"
                 "\n"
                 "zkgpu gen -f bn254 --random 4 --ptau test.ptau\n"
                 "zkgpu groth16-setup square.json test.ptau square.zkey --insecure-key\n"
                 "zkgpu groth16-audit square.json test.ptau square.zkey --insecure-key"}}},
      .make_step = make_step,
      .bench = {"rows", Counted::rows, {8, 10, 12}},
      .survey = {{"bn254", "-f bn254", 12, 4}},
      .only_checks = true};
}

}  // namespace zkgpu::cli::groth16_audit_command
