#include "engine/data/circuit.hpp"

#include "engine/base/error.hpp"

namespace zkgpu {

void throw_changed_circuit() {
  throw system_failure("the circuit was changed while in use; run again once its file is complete");
}

R1csTerm R1cs::input_term(uint32_t wire) const {
  static constexpr Element one = 1;
  return {0, static_cast<uint32_t>(constraints + wire), wire, reinterpret_cast<const std::byte*>(&one)};
}

}  // namespace zkgpu
