// The checks that several operations make. Each throws where it fails.
#pragma once

#include <optional>

#include "engine/base/error.hpp"
#include "engine/data/matrix.hpp"
#include "engine/math/extension.hpp"

namespace zkgpu {

void check_operand_count(Operands operands, size_t least, size_t most);
void check_rows_layout(Operands operands);
void check_range(Parameter parameter, uint64_t value, uint64_t least, uint64_t most);
void check_power_in_range(Parameter parameter, uint64_t value, uint64_t least, uint64_t most);
// A list of points is no longer than this, so that shaders can count its tasks in 32 bits. An MSM has no such
// limit.
inline constexpr uint64_t most_points = uint64_t{1} << 30;
void check_point_list(const Shape& shape);
// Throws unless `rows` is a power of two, and names `setting` as what needs that.
void check_height(uint64_t rows, const Setting& setting);
void check_canonical(const Field& field, std::span<const Element> elements, std::string_view what);

// Returns the extension in which `entry` lies. `modulus` is its monic polynomial without the leading 1, or is
// empty for the provers' extension of that degree. Throws where there is none, or either is not canonical.
Extension extension_for(const ExtensionElement& entry, FieldId field, std::span<const Element> modulus,
                        std::string_view what);

// Returns the k for which `root` has order exactly 2^k, if there is one.
std::optional<unsigned> log_order(const Field& field, Element root);

// Returns the power of a user's root that has order 2^log_size.
Element root_of_order(const Field& field, const Element& given, unsigned log_size);

// Throws unless the field has a root of unity of order 2^log_size.
void check_two_adicity(const Field& field, unsigned log_size);
void check_shift(const Field& field, const Element& shift);
// Throws unless `root` has order exactly 2^log_size and `shift` is a nonzero element.
void check_coset(const Field& field, unsigned log_size, const Element& root, const Element& shift);

}  // namespace zkgpu
