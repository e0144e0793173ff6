#include "engine/protocols/fri/grinding.hpp"

namespace zkgpu {

uint64_t find_witness(Runner& runner, const GrindSpec& spec) {
  const std::optional<uint64_t> witness = runner.run(spec, {}).found;
  if (!witness) {
    throw failed_check("no witness of {} bits from {} to {}", spec.bits, spec.start, spec.end - 1)
        .remedy("search another range, or ask for fewer bits");
  }
  if (*witness < spec.start || *witness >= spec.end || !is_witness(spec, *witness)) {
    throw failed_check("{} found the witness {}, which fails on the CPU", runner.identity().name, *witness)
        .remedy("try another", parameter::device);
  }
  return *witness;
}

void check_witness(const GrindSpec& spec, uint64_t witness) {
  if (!is_witness(spec, witness))
    throw failed_check("{} is not a witness of {} bits for this input", witness, spec.bits);
}

}  // namespace zkgpu
