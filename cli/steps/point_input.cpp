#include "cli/steps/point_input.hpp"

#include "cli/steps/field_and_hash.hpp"
#include "engine/io/matrices/compressed_points.hpp"
#include "engine/io/matrices/points.hpp"

namespace zkgpu::cli {

PointInput::PointInput(const Options& options, Inputs& inputs) : options_(options), inputs_(inputs) {
  const std::optional<Shape> earlier = inputs.earlier_shape();
  if (!earlier && !options.has(option::random)) file_ = inputs.scope().source(inputs.name(0));
  std::optional<FieldId> of_setup = file_ ? io::ptau_curve(*file_) : std::nullopt;
  is_ptau_ = of_setup.has_value();
  is_kzg_setup_ = file_ && !is_ptau_ && io::is_kzg_setup(*file_);
  if (is_kzg_setup_) of_setup = FieldId::bls12_381;
  group_ = {
      curve_of(chosen_field(options, file_ ? of_setup : inputs.earlier_field())).id,
      options[option::group].value_or(earlier && earlier->type.is_point() ? earlier->group().degree : 1)};
}

Operand PointInput::read(std::optional<uint64_t> powers) const {
  const io::ReadOptions given = inputs_.reading(group_);
  io::ReadOptions reading{.type = group_,
                          .format = given.format,
                          .form = form_of(options_, option::points_montgomery),
                          .rows = given.rows,
                          .bytes = given.bytes,
                          .is_compressed = options_[option::compressed]};
  if (!is_ptau_ && !is_kzg_setup_) return inputs_.matrix(0, reading, file_);

  if (!powers) options_.require(option::rows, "the number of powers to take from the ceremony's file");
  reading.rows = powers;
  Scope& scope = inputs_.scope();
  return scope.shared(inputs_.name(0), "powers", reading, [&] {
    scope.keep(file_->path(), "the ceremony's file");
    if (is_ptau_ && io::has_no_contribution(*file_))
      scope.notices.push_back(file_->name() +
                              " has had no contribution, so anyone can forge openings of its commitments");
    const Matrix points = (is_ptau_ ? io::read_ptau : io::read_kzg_setup)(*file_, group_, *powers);
    return Operand({points.shape()}, Data(points));
  });
}

}  // namespace zkgpu::cli
