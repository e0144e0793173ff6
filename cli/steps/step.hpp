// A step is one command with its options: a whole command line, a step of a job, or a case of a fixture.
// Making it reads the inputs and settles every shape, so that all that can be checked is checked before
// anything is computed.
#pragma once

#include "cli/advice/diagnosis.hpp"
#include "cli/steps/operand.hpp"
#include "cli/usage/options.hpp"
#include "engine/io/files/output.hpp"

namespace zkgpu::cli {

// Inputs times any c give the result times c, or times c^2, or neither.
enum class Homogeneity { none, linear, quadratic };

// How a step's options bear on its result, for advice after a mismatch.
struct Conventions {
  Homogeneity homogeneity = Homogeneity::none;
  Order order = Order::natural;  // of the result's rows, for a command that has an option for it
};

using Phrases = std::vector<std::string>;

// One way in which the expected data could have been made, and the changes of options that would do so.
struct Account {
  std::string subject = "this result";
  Phrases causes{};
  Phrases changes{};
  std::optional<Layout> layout{};  // of the result, after those
  Diagnosis rest{};                // how the expected data then still differs
  bool has_options = true;         // a mistake has none that make it
};

// A file that a step writes besides its result. It is made once the step has run.
struct SideFile {
  std::string path;
  std::function<void(io::Output&)> write;
  std::function<void(const std::string& path)> check_target{};  // throws where that file must not be replaced
};

class Step {
 public:
  Step(Options options, const MatrixFormat& result) : options_(std::move(options)), result_(result) {}
  virtual ~Step() = default;

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const MatrixFormat& result() const { return result_; }
  // Returns the form in which the result is written.
  [[nodiscard]] virtual Form form() const;
  [[nodiscard]] io::Endian endian() const;
  [[nodiscard]] virtual bool writes() const { return true; }
  [[nodiscard]] virtual std::optional<Conventions> conventions() const { return std::nullopt; }
  // Returns the other computations that make the expected data of the same inputs, once the step has run.
  [[nodiscard]] virtual std::vector<Account> accounts_of(const Matrix& /*expected*/,
                                                         Session& /*session*/) const {
    return {};
  }

  // Names what was asked for and is no part of the values, such as "the openings", or returns nothing.
  [[nodiscard]] virtual std::string_view left_out_of_values() const { return ""; }
  // Throws, before the step runs, unless a match with this expectation would mean that the result is right.
  virtual void check_suits(const std::optional<Expectation>& /*expected*/) const {}

  // Computes the result and lets go of the inputs. The steps that this one reads must have run.
  virtual void run(Session& session) = 0;
  // Returns what --bench times, before the step has run. There is none where no device has a part.
  [[nodiscard]] virtual std::optional<Work> timed(Session& /*session*/) const { return std::nullopt; }

  // These give the matrix, the root or cap, or the witness: what --expect and later steps see.
  [[nodiscard]] virtual Data values() const { return values_.value(); }
  virtual void stream(const ByteSink& sink) const { values().stream(sink); }
  [[nodiscard]] virtual std::vector<SideFile> side_files() const { return {}; }

 protected:
  void set_nesting(io::Nesting nesting) { result_.nesting = nesting; }
  void set_values(Data values) { values_ = std::move(values); }

 private:
  Options options_;
  MatrixFormat result_;
  std::optional<Data> values_;
};

// A step whose result is that of one kernel, spelt as its first operand is.
class KernelStep : public Step {
 public:
  KernelStep(Options options, Work work, const Conventions& conventions);
  // This one has no conventions to advise on, and a format of its own.
  KernelStep(Options options, Work work, io::Format format);

  [[nodiscard]] std::optional<Conventions> conventions() const override { return conventions_; }
  void run(Session& session) override;
  [[nodiscard]] std::optional<Work> timed(Session& /*session*/) const override { return work_; }

 protected:
  Work take_work() { return *std::exchange(work_, std::nullopt); }

 private:
  std::optional<Work> work_;
  std::optional<Conventions> conventions_;
};

// A step whose JSON is an object, which holds its values among other things.
class DocumentStep : public Step {
 public:
  DocumentStep(Options options, const Shape& values) : Step(std::move(options), {values, io::Format::json}) {}

  [[nodiscard]] virtual std::string document() const = 0;
  // Returns the parameters that a stored document must not contradict.
  [[nodiscard]] virtual std::vector<Setting> settings() const = 0;
  [[nodiscard]] virtual io::StoredDocument read_stored(const io::Source& source, io::Excess excess) const = 0;
  // Says where an expected document first departs from this one, if the step can name more than a row of its
  // values.
  [[nodiscard]] virtual std::optional<std::string> difference_from(const Expectation& /*expected*/) const {
    return std::nullopt;
  }
  // Throws unless what else a stored document holds is right, once its values have matched.
  virtual void check_stored(const io::StoredDocument& /*stored*/) const {}
};

}  // namespace zkgpu::cli
