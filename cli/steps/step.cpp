#include "cli/steps/step.hpp"

#include "cli/steps/inputs.hpp"
#include "cli/steps/session.hpp"

namespace zkgpu::cli {

Form Step::form() const { return form_of(options_, option::out_montgomery); }

io::Endian Step::endian() const { return options_[option::out_endian].value_or(io::Endian::little); }

KernelStep::KernelStep(Options options, Work work, const Conventions& conventions)
    : Step(std::move(options),
           work.operands.front().format().with_shape(result_shape(work.spec, work.shapes()).value())),
      work_(std::move(work)),
      conventions_(conventions) {}

KernelStep::KernelStep(Options options, Work work, io::Format format)
    : Step(std::move(options), {result_shape(work.spec, work.shapes()).value(), format}),
      work_(std::move(work)) {}

void KernelStep::run(Session& session) { set_values(session.compute(take_work()).result.value()); }

}  // namespace zkgpu::cli
