#include "cli/task/step.hpp"

#include "cli/task/expectation.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/error.hpp"
#include "engine/ops/region.hpp"

namespace zkgpu::cli {

Step::Step(const Command& command, Options options, Scope& scope)
    : command_(command), options_(std::move(options)) {
  Inputs inputs(options_, scope);
  task_ = command.plan(options_, inputs);
  inputs.read_bin_elements();
  if (options_.has("expect")) expected_ = read_expected(*this, inputs);
}

io::Form Step::form() const {
  return task_.kind == ResultKind::witness ? io::Form::canonical : form_of(options_, "out-montgomery");
}

void Step::run(Session& session) {
  product_ = task_.run(session);
  task_.run = nullptr;
  task_.timed = nullptr;
}

const io::MerkleDocument& Step::commitment_heading(const std::string& name) const {
  if (command_.usage.name != "merkle")
    throw bad_input("{} is not a merkle step, so it has no root", io::quote(name));
  return task_.heading;
}

io::MerkleDocument Step::commitment() const {
  io::MerkleDocument whole = task_.heading;
  const Matrix cap = product().values.matrix();
  whole.cap.clear();
  for (uint64_t row = 0; row < cap.shape().rows; ++row) whole.cap.push_back(row_of(cap, row));
  whole.openings = product().openings;
  return whole;
}

std::string Step::document() const {
  if (task_.kind != ResultKind::witness) return io::merkle_json(commitment());
  return io::grind_json(product().values.matrix().get(0).words[0],
                        static_cast<unsigned>(options_.count("bits").value()));
}

void Step::check_expectation(Session& session) {
  if (expected_) compare_with_expected(*this, expected_->values.data(session).matrix(), expected_->origin);
  expected_.reset();
}

}  // namespace zkgpu::cli
