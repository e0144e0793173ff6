#include "cli/commands/commands.hpp"
#include "cli/results/circom_result.hpp"
#include "cli/steps/ceremony_inputs.hpp"
#include "cli/terminal/console.hpp"
#include "engine/curves/pairing.hpp"
#include "engine/io/documents/groth16_json.hpp"
#include "engine/io/documents/groth16_reader.hpp"
#include "engine/protocols/groth16/verifier.hpp"

namespace zkgpu::cli::groth16_export_command {
namespace {

// A verification key, which a later step may verify under. Its values are its coordinates.
class Exported final : public Result {
 public:
  Exported(const Options& step_options, std::shared_ptr<const VerifyingKey> key)
      : Result(step_options,
               {coordinates_shape(key->alpha.group().curve, 14 + 2 * key->public_wires.shape().rows),
                io::Format::json}),
        key_(std::move(key)) {
    kind = "verification key";
    is_stored_whole = true;
  }

  [[nodiscard]] Data values() const override { return coordinates_of(*key_); }
  [[nodiscard]] const VerifyingKey* verifying_key() const override { return key_.get(); }

  void check_replaceable(const std::string& path) const override { refuse_other_circom_file(path); }

  void write(io::Format /*wanted*/, io::Output& output) const override {
    output.write(io::verifying_key_json(*key_, snarkjs_pairing({key_->alpha, key_->beta})));
    if (output.is_terminal()) output.write("\n");
  }

  [[nodiscard]] std::optional<Expectation> read_stored(const io::Source& source,
                                                       io::Excess /*excess*/) const override {
    const Matrix stored = coordinates_of(io::read_verifying_key(source));
    if (stored.shape().type != shape().type) throw bad_input("{} is a key on another curve", source.name());
    return Expectation{{{stored.shape(), io::Format::json}, stored}};
  }

 private:
  std::shared_ptr<const VerifyingKey> key_;
};

Step make_step(const Options& options, Inputs& inputs) {
  require_operands(options);
  const VerifyingKeyInput key = verifying_key_input(inputs);
  const auto judge = [key, is_for_tests = options[option::insecure_key]](Session&) {
    within(key.name, [&] { check_fit_to_verify(*key.value, true); });
    if (const auto forgery = evident_forgery(*key.value); forgery && !is_for_tests)
      log_notice(forgery->remedy("").within(key.name).what());
  };
  return {std::make_shared<Exported>(options, key.value), judge};
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "groth16-export",
           .summary = "Write the verification key of a Groth16 key, as snarkjs's JSON",
           .synopses = {"[OPTIONS] KEY.zkey"},
           .max_operands = 1,
           .groups = {{"Key", {&insecure_key}},
                      {"Output", {&output, &expect}},
                      {"Running", {&device, &verbose, &quiet, &help}}},
           .examples = {{"In place of snarkjs zkey export verificationkey",
                         "zkgpu gen -f bn254 --random 16 --groth16 chain\n"
                         "zkgpu groth16-export chain.zkey -o verification_key.json"}}},
          make_step};
}

}  // namespace zkgpu::cli::groth16_export_command
