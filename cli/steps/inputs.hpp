#pragma once

#include "cli/steps/scope.hpp"
#include "cli/usage/shared_options.hpp"

namespace zkgpu::cli {

// The operands of one step, under the options that shape and spell them.
class Inputs {
 public:
  Inputs(const Options& options, Scope& scope) : options_(options), scope_(scope) {}

  [[nodiscard]] Scope& scope() const { return scope_; }
  // Returns "-" where the operand is missing.
  [[nodiscard]] std::string name(size_t index) const {
    return index < options_.operands().size() ? options_.operands()[index] : "-";
  }
  // These two speak of the first operand, where that is an earlier step's result.
  [[nodiscard]] std::optional<Shape> earlier_shape() const;
  [[nodiscard]] std::optional<FieldId> earlier_field() const;
  // Returns the result of the step of that name, or null if it is no step. Throws unless that is a
  // commitment.
  [[nodiscard]] std::shared_ptr<const Result> earlier_commitment(const std::string& name) const;

  [[nodiscard]] io::Excess excess() const {
    return options_[option::reduce] ? io::Excess::reduce : io::Excess::refuse;
  }
  [[nodiscard]] uint64_t seed() const { return options_[option::seed].value_or(1); }
  // Returns the count that --random gives.
  [[nodiscard]] uint64_t random_rows() const;
  // This is for a command that takes any number of matrices.
  [[nodiscard]] size_t matrix_count() const;
  // Returns what the options say of an operand. A command amends this where it knows the shape.
  [[nodiscard]] io::ReadOptions reading(const ElementType& type, size_t index = 0) const;

  // Opens a file that no output may replace. `role` says what it is.
  [[nodiscard]] io::Source kept_source(const std::string& name, std::string_view role,
                                       const io::OpenOptions& opening = {}) const;
  // Opens a file that must hold a JSON object.
  [[nodiscard]] io::Source document(const std::string& name) const;

  // `opened` is the operand's file, where the command has had to look into it first.
  Operand matrix(size_t index, const io::ReadOptions& reading, const std::optional<io::Source>& opened = {});
  std::vector<Operand> matrices(FieldId field);
  // Reads the first operand as a list of extension elements, whose degree comes from `origin`.
  Operand codeword(FieldId field, uint64_t degree, Parameter origin);
  // Reads what --expect names, if anything, as a result like this one.
  std::optional<Expectation> expectation(const Result& result);

  // From now on --length-prefix is about those files that are bin or hex, as --in-endian is.
  void let_count_skip_other_formats() { count_skips_other_formats_ = true; }
  // Throws where one of those two is given, and none of the matrices that were opened has a byte order.
  void check_byte_order_applies() const;

 private:
  Operand open(const io::Source& source, const io::ReadOptions& reading);
  [[nodiscard]] Operand random(size_t index, const io::ReadOptions& reading) const;

  const Options& options_;
  Scope& scope_;
  std::vector<io::Format> formats_read_;
  bool count_skips_other_formats_ = false;
};

inline Form form_of(const Options& options, const Flag& montgomery) {
  return options[montgomery] ? Form::montgomery : Form::canonical;
}

// Returns an option's value for each of so many matrices, from a list that has one for each or one for all.
template <class Value>
std::vector<std::optional<Value>> one_for_each(const Option& option,
                                               const std::optional<std::vector<Value>>& given, size_t count) {
  using List = std::vector<std::optional<Value>>;
  if (!given) return List(count);
  if (given->size() == 1) return List(count, given->front());
  if (given->size() == count) return List(given->begin(), given->end());
  throw bad_input("has {} values for {} {}", given->size(), count, count == 1 ? "matrix" : "matrices")
      .about(option.parameter())
      .remedy("give one, or one for each");
}

// Returns the elements or the points of --random, after the first `skipped`.
Matrix generated(const Shape& shape, uint64_t seed, uint64_t skipped = 0);

}  // namespace zkgpu::cli
