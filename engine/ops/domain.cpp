#include "engine/ops/domain.hpp"

#include "engine/math/error.hpp"

namespace zkgpu {

std::optional<unsigned> log_order(const Field& field, Element root) {
  for (unsigned log = 0; log <= field.two_adicity; ++log) {
    if (root == 1) return log;
    root = field.multiply(root, root);
  }
  return std::nullopt;
}

void check_two_adicity(const Field& field, unsigned log_size) {
  if (log_size > field.two_adicity) {
    throw bad_input("this size needs a root of unity of order 2^{}, but those of {} stop at 2^{}", log_size,
                    field.name, field.two_adicity);
  }
}

void check_shift(const Field& field, const Element& shift) {
  if (shift == 0 || shift >= field.modulus) {
    throw bad_input("--shift must be a nonzero element of {}, not {}", field.name, to_string(shift));
  }
}

}  // namespace zkgpu
