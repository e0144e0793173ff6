// What a step makes. It has its shape as soon as the step is made, and its contents once the step has run.
#pragma once

#include "cli/advice/advice.hpp"
#include "cli/steps/operand.hpp"
#include "engine/data/ceremony.hpp"
#include "engine/data/fri.hpp"
#include "engine/io/files/output.hpp"

namespace zkgpu::cli {

class Commitment;
class Groth16Proof;

// A stored result, or an earlier step's.
struct Expectation {
  Operand values;
  std::vector<Setting> stated{};
  std::shared_ptr<const Result> whole{};  // where it is more than a list
};

// A plain result is a matrix. A derived one is a JSON document, and other formats hold only its values.
class Result {
 public:
  // The step's options say how the result is written.
  Result(Options step_options, MatrixFormat own_format, std::optional<Conventions> own_conventions = {});
  virtual ~Result() = default;

  [[nodiscard]] const Shape& shape() const { return format.shape; }
  [[nodiscard]] virtual Data values() const { return data.value(); }
  virtual void stream(const ByteSink& sink) const { values().stream(sink); }

  // Returns the format in which the result goes to that path, unless that is a terminal.
  [[nodiscard]] io::Format format_at(const std::string& path) const;
  virtual void write(io::Format wanted, io::Output& output) const;
  // Throws where the file at that path must not be replaced by this result.
  virtual void check_replaceable(const std::string& /*path*/) const {}
  // Throws a failed check unless the result has the expected parameters, values and shape.
  void compare(const Expectation& expected, Session& session) const;
  // Reads a stored document of this kind. Returns none for a matrix, which has no document.
  [[nodiscard]] virtual std::optional<Expectation> read_stored(const io::Source& /*source*/,
                                                               io::Excess /*excess*/) const {
    return std::nullopt;
  }

  // Each of these returns null unless the result is of that kind.
  [[nodiscard]] virtual const Commitment* commitment() const { return nullptr; }
  [[nodiscard]] virtual const Groth16Proof* groth16_proof() const { return nullptr; }
  [[nodiscard]] virtual const CeremonyKey* proving_key() const { return nullptr; }
  [[nodiscard]] virtual const VerifyingKey* verifying_key() const { return nullptr; }
  [[nodiscard]] virtual const PowersOfTau* powers() const { return nullptr; }
  [[nodiscard]] virtual const FriProof* fri_proof() const { return nullptr; }
  [[nodiscard]] virtual const Poseidon2* instance() const { return nullptr; }

  Options options;
  MatrixFormat format;
  Form form;
  io::Endian endian;
  std::optional<Conventions> conventions;
  std::optional<Data> data;
  std::vector<Setting> settings;        // that a stored document must not contradict
  std::string kind;                     // results of one kind and type read a stored file alike
  std::string_view left_out_of_values;  // what else was asked for, such as "the openings"
  bool is_stored_whole = false;         // so a stored one is never just a list of its values
  bool suits_terminal = true;

 protected:
  [[nodiscard]] virtual std::optional<std::string> json() const { return std::nullopt; }
  virtual void compare_contents(const Expectation& expected, Session& session) const {
    compare_values(expected, session);
  }
  // `last_advice` follows a difference that has no known cause. By default it says where the differences lie.
  void compare_values(const Expectation& expected, Session& session, std::string_view last_advice = "") const;
};

// Returns the failure of --expect.
Error mismatch(std::string_view cause);
// Returns a document's digests, of any lengths, as one list.
Operand digest_list(const HashKind& hash, const std::vector<Digest>& digests);

}  // namespace zkgpu::cli
