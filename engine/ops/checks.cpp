#include "engine/ops/checks.hpp"

namespace zkgpu {

void check_operand_count(Operands operands, size_t least, size_t most) {
  if (operands.size() < least || operands.size() > most) {
    throw bad_input("this operation cannot take {} operands", operands.size());
  }
}

void check_point_list(const Shape& shape) {
  if (!shape.type.is_point() || shape.row_length() != 1)
    throw bad_input("an operand holds {}, where a list of points is needed", shape.type.name());
  if (shape.rows > most_points)
    throw bad_input("{} points are past the limit of 2^{}", shape.rows, floor_log2(most_points));
}

void check_rows_layout(Operands operands) {
  for (const Shape& shape : operands) {
    if (shape.layout != Layout::rows) {
      throw bad_input("this operation reads rows, but its input is stored by columns")
          .remedy("convert it with", parameter::out_layout, "rows");
    }
  }
}

void check_height(uint64_t rows, const Setting& setting) {
  if (std::has_single_bit(rows)) return;
  throw bad_input("needs a height that is a power of two, but the matrix has {} rows", rows)
      .about(setting.parameter, setting.value);
}

void check_canonical(const Field& field, std::span<const Element> elements, std::string_view what) {
  for (const Element& element : elements) {
    if (element >= field.modulus) {
      throw bad_input("{} holds {}, which is not below the prime of {}", what, to_string(element),
                      field.name);
    }
  }
}

std::optional<unsigned> log_order(const Field& field, Element root) {
  if (root >= field.modulus) return std::nullopt;
  for (unsigned log = 0; log <= field.two_adicity; ++log) {
    if (root == 1) return log;
    root = field.multiply(root, root);
  }
  return std::nullopt;
}

Element root_of_order(const Field& field, const Element& given, unsigned log_size) {
  const std::optional<unsigned> log_given = log_order(field, given);
  if (!log_given) {
    throw bad_input("is not a root of unity in {} whose order is a power of two", field.name)
        .about(parameter::root, to_string(given));
  }
  if (*log_given < log_size) {
    throw bad_input("has order 2^{}, but this size needs one of order 2^{} or more", *log_given, log_size)
        .about(parameter::root, to_string(given));
  }
  return field.power(given, pow2(*log_given - log_size));
}

void check_two_adicity(const Field& field, unsigned log_size) {
  if (log_size > field.two_adicity) {
    throw bad_input("this size needs a root of unity of order 2^{}, but those of {} stop at 2^{}", log_size,
                    field.name, field.two_adicity);
  }
}

void check_shift(const Field& field, const Element& shift) {
  if (shift == 0 || shift >= field.modulus) {
    throw bad_input("must be a nonzero element of {}, not {}", field.name, to_string(shift))
        .about(parameter::shift);
  }
}

void check_coset(const Field& field, unsigned log_size, const Element& root, const Element& shift) {
  check_two_adicity(field, log_size);
  if (log_order(field, root) != log_size) {
    throw bad_input("{} is not a root of order 2^{} in {}", to_string(root), log_size, field.name);
  }
  check_shift(field, shift);
}

void check_range(Parameter parameter, uint64_t value, uint64_t least, uint64_t most) {
  if (value < least || value > most)
    throw bad_input("is out of range: give {} to {}", least, most).about(parameter, value);
}

void check_power_in_range(Parameter parameter, uint64_t value, uint64_t least, uint64_t most) {
  if (!std::has_single_bit(value)) throw bad_input("is not a power of two").about(parameter, value);
  check_range(parameter, value, least, most);
}

Extension extension_for(const ExtensionElement& entry, FieldId field_id, std::span<const Element> modulus,
                        std::string_view what) {
  const Field& field = field_of(field_id);
  check_canonical(field, entry, what);
  if (modulus.empty()) {
    if (const Extension* known = find_extension(field_id, entry.size())) return *known;
    throw bad_input("{} has {} coefficients, and {} has no extension of that degree", what, entry.size(),
                    field.name);
  }
  if (field.element_bytes > sizeof(uint64_t))
    throw bad_input("needs a field of at most 64 bits, and not {}", field.name).about(parameter::extension);
  if (modulus.size() != entry.size()) {
    throw bad_input("has {} coefficients, and {} {}; leave out the polynomial's leading 1", modulus.size(),
                    what, entry.size())
        .about(parameter::extension);
  }
  if (modulus.size() < 2 || modulus.size() > Extension::most_degree)
    throw bad_input("is of degree {}; give 2 to {}", modulus.size(), Extension::most_degree)
        .about(parameter::extension);
  check_canonical(field, modulus, "the extension's polynomial");
  Extension extension{field_id, static_cast<unsigned>(modulus.size()), {}};
  std::ranges::transform(modulus, extension.top.begin(), [&](const Element& x) { return field.negate(x); });
  return extension;
}

}  // namespace zkgpu
