// A separator is these bytes, as in the module `fs` of p3-challenger 0.8.0:
//
// 1. 64 that name the protocol: the version 1, the name, zeros, and the name's length.
// 2. The Keccak-256 hash of a text that has a line for each step of the stage.
// 3. The stage's parameters, each as the length 8 and its value, all after their total length.
// 4. The byte 0x80.
//
// Lengths take 4 bytes and values 8, big-endian. The transcript observes how many bytes there are, and then
// the bytes, packed little-endian into elements.
#include "engine/protocols/fri/domain_separator.hpp"

#include "engine/math/keccak.hpp"

namespace zkgpu {
namespace {

class StageDescription {
 public:
  explicit StageDescription(const FriParameters& parameters) : field_(parameters.field()) {
    const Extension& extension = extension_of(parameters);
    base_type_ = type_of(1, "p3-scalar-basis-v1");
    extension_type_ = type_of(extension.degree, fmt::format("p3-power-basis-v1:X^{}-{}", extension.degree,
                                                            to_string(extension.top[0])));
  }

  void add_step(std::string_view kind, std::string_view label, std::string_view length,
                std::string_view type) {
    steps_.push_back(fmt::format("{} {} {} {} {}", kind, label.size(), label, length, type));
  }
  void add_message(std::string_view label, uint64_t entries) {
    add_step("Atomic Message", label, fixed(entries), extension_type_);
  }
  void add_challenge(std::string_view label) {
    add_step("Atomic Challenge", label, "Scalar", extension_type_);
  }
  void add_work(std::string_view label, uint64_t bits) {
    if (bits > 0) add_step("Atomic Pow", label, fixed(bits), base_type_);
  }
  void add_parameter(uint64_t value) { parameters_ += big_endian(8, 4) + big_endian(value, 8); }

  static std::string fixed(uint64_t length) { return fmt::format("Fixed({})", length); }

  [[nodiscard]] std::vector<Element> separator(std::string_view protocol) const {
    std::string text = fmt::format("Plonky3 Fiat-Shamir Transcript ({} interactions)\n", steps_.size());
    for (size_t i = 0; i < steps_.size(); ++i)
      text += fmt::format("{:0{}} {}\n", i, std::to_string(steps_.size() - 1).size(), steps_[i]);

    std::string bytes = big_endian(1, 1).append(protocol);
    bytes.resize(63);
    bytes += big_endian(protocol.size(), 1);
    for (const uint8_t byte : keccak::hash256(text)) bytes += big_endian(byte, 1);
    bytes += big_endian(parameters_.size(), 4) + parameters_ + big_endian(0x80, 1);

    const size_t bytes_each = (field_.modulus.bit_width() - 1) / 8;
    std::vector<Element> elements{bytes.size()};
    for (size_t at = 0; at < bytes.size(); at += bytes_each)
      bytes.copy(reinterpret_cast<char*>(elements.emplace_back().words.data()), bytes_each, at);
    return elements;
  }

 private:
  static std::string big_endian(uint64_t value, unsigned length) {
    std::string bytes;
    while (length-- > 0) bytes += static_cast<char>(value >> 8 * length);
    return bytes;
  }

  [[nodiscard]] std::string type_of(unsigned degree, std::string_view basis) const {
    return fmt::format("Algebra({}^{};{:02x})", to_string(field_.modulus), degree,
                       fmt::join(keccak::hash256(basis), ""));
  }

  const Field& field_;
  std::string base_type_, extension_type_, parameters_;
  std::vector<std::string> steps_;
};

}  // namespace

std::vector<Element> opening_separator(const Plonky3Statement& statement) {
  StageDescription stage(statement);
  stage.add_parameter(statement.batches.size());
  for (const TraceBatch& batch : statement.batches) {
    stage.add_parameter(batch.size());
    for (const Trace& trace : batch) {
      stage.add_parameter(trace.points);
      for (uint64_t point = 0; point < trace.points; ++point)
        stage.add_message("claimed_evaluations", trace.size.row_length);
    }
  }
  stage.add_work("batch_pow", statement.batch_bits);
  stage.add_challenge("alpha");
  stage.add_step("Begin Protocol", "low_degree_test", "None", "Marker");
  stage.add_step("End Protocol", "low_degree_test", "None", "Marker");
  return stage.separator("p3-fri-pcs");
}

std::vector<Element> rounds_separator(const Plonky3Statement& statement, const FriSchedule& schedule) {
  StageDescription stage(statement);
  stage.add_parameter(floor_log2(statement.blowup));
  stage.add_parameter(floor_log2(statement.arity));
  for (const FriSchedule::Round& round : schedule.rounds) {
    stage.add_parameter(floor_log2(round.arity));
    stage.add_step("Atomic Message", "commit_phase_commitment", "Scalar", "Opaque");
    stage.add_work("commit_pow", statement.commit_bits);
    stage.add_challenge("fold_challenge");
  }
  stage.add_message("final_poly", statement.final_length);
  stage.add_work("query_pow", statement.query_bits);
  stage.add_step("Atomic Challenge", "query_indices", StageDescription::fixed(statement.queries),
                 fmt::format("Bits({})", floor_log2(schedule.first_length)));
  return stage.separator("p3-fri");
}

}  // namespace zkgpu
