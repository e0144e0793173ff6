#pragma once

#include "cli/steps/scope.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/io/matrices/matrix_reader.hpp"

namespace zkgpu::cli {

// The operands of one step, under the options that shape and spell them.
class Inputs {
 public:
  // Checks those options.
  Inputs(const Options& options, Scope& scope);

  [[nodiscard]] Scope& scope() const { return scope_; }
  // Returns "-" where the operand is missing.
  [[nodiscard]] std::string name(size_t index) const;
  // These two speak of the first operand, where that is an earlier step's result.
  [[nodiscard]] std::optional<Shape> earlier_shape() const;
  [[nodiscard]] std::optional<FieldId> earlier_field() const;

  [[nodiscard]] io::Excess excess() const;
  [[nodiscard]] uint64_t seed() const { return options_[option::seed].value_or(1); }
  // Returns the count that --random gives.
  [[nodiscard]] uint64_t random_rows() const;
  // Returns what the options say. A command amends this where it knows the shape.
  [[nodiscard]] io::ReadOptions reading(FieldId field) const;

  // These two are for a command that takes several matrices, and lists of widths.
  [[nodiscard]] size_t matrix_count() const;
  [[nodiscard]] io::ReadOptions reading_of(size_t index, FieldId field) const;

  [[nodiscard]] io::Source source(const std::string& name, const io::OpenOptions& opening = {}) const;
  // Opens one that no output may replace. `role` says what it is.
  [[nodiscard]] io::Source kept_source(const std::string& name, std::string_view role,
                                       const io::OpenOptions& opening = {}) const;

  // Opens one that must hold a JSON object.
  [[nodiscard]] io::Source document(const std::string& name) const;
  // Does the same for one that an option names, and that --from says nothing of.
  [[nodiscard]] io::Source side_document(const std::string& name) const;

  Operand matrix(size_t index, io::ReadOptions reading);
  std::vector<Operand> matrices(FieldId field);
  // Reads the first operand as a list of extension elements, whose degree comes from `origin`.
  Operand codeword(io::ReadOptions reading, uint64_t degree, Parameter origin);
  // Reads an earlier step's result as if it came through a pipe.
  [[nodiscard]] Operand earlier_result(const std::string& name, const io::ReadOptions& reading) const;
  [[nodiscard]] Operand earlier_points(const std::string& name, const Group& group, Form form) const;
  [[nodiscard]] Operand adopt(io::Input input) const;

  // A binary file's size or header gives its shape, so its elements wait for this call, and a huge one that
  // the command cannot take is refused at once.
  void read_binary_elements();
  // Throws where --in-endian is given, and none of the inputs that were read has a byte order.
  void check_byte_order_applies() const;

 private:
  Operand file(size_t index, io::ReadOptions reading);
  [[nodiscard]] Operand random(size_t index, const io::ReadOptions& reading) const;

  const Options& options_;
  Scope& scope_;
  std::vector<std::function<void()>> binary_readers_;
  mutable std::vector<io::Format> formats_read_;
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

// Two readings of one name give the same matrix if they have the same key.
std::string reading_key(const std::string& name, const io::ReadOptions& reading);

}  // namespace zkgpu::cli
