#include "cli/steps/point_input.hpp"

#include "cli/steps/field_and_hash.hpp"
#include "engine/io/matrices/points.hpp"

namespace zkgpu::cli {

PointInput::PointInput(const Options& options, Inputs& inputs) : options_(options), inputs_(inputs) {
  const std::optional<Shape> earlier = inputs.earlier_shape();
  if (!earlier && !options.has(option::random)) file_ = inputs.scope().source(inputs.name(0));
  const std::optional<FieldId> of_ptau = file_ ? io::ptau_curve(*file_) : std::nullopt;
  is_ptau_ = of_ptau.has_value();
  group_ = {
      curve_of(chosen_field(options, file_ ? of_ptau : inputs.earlier_field())).id,
      options[option::group].value_or(earlier && earlier->type.is_point() ? earlier->group().degree : 1)};
}

Operand PointInput::read(std::optional<uint64_t> powers) const {
  const io::ReadOptions given = inputs_.reading(group_);
  io::ReadOptions reading{.type = group_,
                          .format = given.format,
                          .form = form_of(options_, option::points_montgomery),
                          .rows = given.rows,
                          .bytes = given.bytes};
  if (!is_ptau_) return inputs_.matrix(0, reading, file_);

  if (!powers) options_.require(option::rows, "the number of powers to take from the .ptau");
  reading.rows = powers;
  Scope& scope = inputs_.scope();
  return scope.shared(inputs_.name(0), "powers", reading, [&] {
    scope.keep(file_->path(), "the ceremony's file");
    if (io::has_no_contribution(*file_))
      scope.notices.push_back(file_->name() +
                              " has had no contribution, so anyone can forge openings of its commitments");
    const Matrix points = io::read_ptau(*file_, group_, *powers);
    return Operand({points.shape()}, Data(points));
  });
}

}  // namespace zkgpu::cli
