#include "engine/curves/curve.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace zkgpu {

void refuse_field_without_curve(FieldId field) {
  throw bad_input("is the field of no curve")
      .about(parameter::field, field_of(field).name)
      .remedy("choose " + alternatives(names_in(curves)));
}

std::string Group::name() const { return fmt::format("{} G{}", curve_of(curve).name, degree); }

}  // namespace zkgpu
