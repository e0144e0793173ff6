// Keys and powers of tau, as results of steps.
#pragma once

#include "cli/steps/step.hpp"
#include "engine/io/circom/circom_writer.hpp"

namespace zkgpu::cli {

// Throws where the file at that path is one of circom's or snarkjs's binary files, unless it opens with
// `magic`.
void refuse_other_circom_file(const std::string& path, std::string_view magic = {});

// One of snarkjs's binary files. It has no other format, and its values are its bytes.
class CircomResult : public Result {
 public:
  // `magic` is the word that opens the file.
  CircomResult(const Options& step_options, std::string_view magic);

  [[nodiscard]] std::string extension() const { return fmt::format(".{}", magic_); }
  [[nodiscard]] Data values() const override;
  void write(io::Format wanted, io::Output& output) const override;
  [[nodiscard]] std::optional<Expectation> read_stored(const io::Source& source,
                                                       io::Excess excess) const override;
  void check_replaceable(const std::string& path) const override { refuse_other_circom_file(path, magic_); }

 private:
  [[nodiscard]] virtual io::FilePieces pieces() const = 0;
  void compare_contents(const Expectation& expected, Session& session) const override;

  std::string_view magic_;
};

class KeyResult final : public CircomResult {
 public:
  KeyResult(const Options& step_options, const Circuit& circuit, uint64_t domain_size);

  // This also shows the hashes that a ceremony publishes.
  void write(io::Format wanted, io::Output& output) const override;
  [[nodiscard]] const CeremonyKey* proving_key() const override { return &key; }
  [[nodiscard]] const VerifyingKey* verifying_key() const override { return &key.verifying; }

  CeremonyKey key;

 private:
  [[nodiscard]] io::FilePieces pieces() const override;
};

class PowersResult final : public CircomResult {
 public:
  // `outline` has at least the curve and the power.
  PowersResult(const Options& step_options, const PowersOfTau& outline)
      : CircomResult(step_options, "ptau"),
        ptau{.curve = outline.curve, .power = outline.power, .beta_g2 = outline.beta_g2} {}

  [[nodiscard]] const PowersOfTau* powers() const override { return &ptau; }

  // A ceremony's file is replaced only by one that is made from that same ceremony and power.
  void check_replaceable(const std::string& path) const override;

  PowersOfTau ptau;

 private:
  [[nodiscard]] io::FilePieces pieces() const override { return io::ptau_file(ptau); }
};

// Returns the step of a command whose last operand, if it is given, names the result's file.
Step circom_step(const std::shared_ptr<CircomResult>& result, const std::function<void(Session&)>& compute,
                 const Work& timed);

// Returns the result's file at a path that is not given with -o.
OutputFile file_of(const std::shared_ptr<const CircomResult>& result, const std::string& path);

void write_pieces(const io::FilePieces& pieces, io::Output& output);

// Returns a hash as snarkjs shows it, in four lines of four groups.
std::vector<std::string> hash_lines(const Hash512& hash);

}  // namespace zkgpu::cli
