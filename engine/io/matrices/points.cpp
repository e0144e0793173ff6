#include "engine/io/matrices/points.hpp"

#include <numeric>

#include "engine/base/text.hpp"
#include "engine/io/circom/circom_file.hpp"
#include "engine/io/documents/point_json.hpp"
#include "engine/io/matrices/compressed_points.hpp"
#include "engine/io/matrices/list.hpp"
#include "engine/io/matrices/npy.hpp"
#include "engine/io/matrices/raw_bytes.hpp"

namespace zkgpu::io {
namespace {

// Returns how many values make a point.
uint64_t point_length(const Source& source, const Group& group, uint64_t values,
                      std::span<const uint64_t> inner) {
  const uint64_t affine = 2 * group.degree, with_z = 3 * group.degree;
  const uint64_t flat = values == with_z ? with_z : affine;
  const uint64_t length =
      inner.empty() ? flat : std::reduce(inner.begin(), inner.end(), uint64_t{1}, std::multiplies{});
  if ((length == affine || length == with_z) && values % length == 0 &&
      (inner.size() < 2 || inner[1] == group.degree))
    return length;
  throw bad_input("{} holds no points of {}, which are {}", source.name(), group.name(),
                  group.degree == 1 ? "[x, y]" : "[[x0, x1], [y0, y1]]")
      .remedy("check", parameter::group);
}

Matrix listed_points(const Source& source, const Group& group, List& list) {
  if (list.size() == 0) throw bad_input("{} holds no points", source.name());
  const uint64_t length = point_length(source, group, list.size(), list.inner_lengths),
                 count = list.size() / length;
  const std::shared_ptr<std::byte> words = std::move(list.words).release();
  const std::span values(reinterpret_cast<const Uint384*>(words.get()), count * length);
  Matrix points({group, count});
  for (uint64_t index = 0; index < count; ++index) {
    const std::span<std::byte> target = points.row_range(index, 1).writable_bytes();
    std::string_view fault;
    if (const auto failure =
            failure_in([&] { fault = pack_point(group, values.subspan(index * length, length), target); }))
      throw failure->within(fmt::format("{}: point {}", source.name(), index));
    if (!fault.empty()) throw bad_point(source, {index, fault});
  }
  return points;
}

Matrix binary_points(const Source& source, Format format, const ReadOptions& options) {
  const Group& group = options.type.group();
  if (is_raw(format)) {
    const RawBytes raw(source, format, options);
    if (raw.elements() == 0) throw bad_input("{} holds no points", source.name());
    return raw.words({group, raw.elements()});
  }
  const NpyArray array(source, curve_of(group.curve).coordinate_bytes);
  if (array.elements() == 0) throw bad_input("{} holds no points", source.name());
  const uint64_t length = point_length(source, group, array.elements(), array.inner_lengths());
  if (length != 2 * group.degree) throw bad_input("{} has points with z; save just x and y", source.name());
  const Shape shape{group, array.elements() / length};
  return array.words(shape.in_numbers(), Excess::refuse).reshaped(shape);
}

// Returns the refusal of a bad point, with the slip that explains it, if there is one.
Error explained(const Source& source, const BadPoint& bad, const Matrix& point, Format format,
                const ReadOptions& options) {
  const Group& group = point.shape().group();
  Error refusal = bad_point(source, bad);
  const bool is_canonical = options.form == Form::canonical;
  if (!find_bad_point(group, point.bytes(), is_canonical ? Form::montgomery : Form::canonical)) {
    return refusal.remedy(
        is_canonical ? "it is in Montgomery form, so give" : "it is in canonical form, so drop",
        parameter::points_montgomery);
  }
  if (has_swapped_halves(group, point.bytes())) return refusal.remedy(swapped_halves);
  Matrix reversed(point.shape());
  swap_byte_order(curve_of(group.curve).coordinate_bytes, point.bytes(), reversed.writable_bytes());
  if (is_raw(format) && (!find_bad_point(group, reversed.bytes(), options.form) ||
                         has_swapped_halves(group, reversed.bytes()))) {
    return refusal.remedy("its bytes are in the other order, so give", parameter::in_endian,
                          name_of(opposite(options.bytes.endian)));
  }
  return refusal;
}

Input open_affine_points(const Source& source, Format format, const ReadOptions& options) {
  const Group& group = options.type.group();
  const Form form = options.form;
  std::optional<List> list;
  if (format == Format::json) list = read_point_objects(source, group);
  if (!list && (format == Format::json || format == Format::text))
    list = read_list(source, format, CoordinateScanner(group.curve));
  const Matrix stored = list ? listed_points(source, group, *list) : binary_points(source, format, options);
  if (const std::optional<BadPoint> bad = find_bad_point(group, stored.bytes(), form))
    throw explained(source, *bad, stored.row_range(bad->index, 1), format, options);
  Matrix points = form == Form::canonical && is_binary(format) ? Matrix(stored.shape()) : stored;
  if (form == Form::canonical)
    coordinates_to_montgomery(group.curve, stored.bytes(), points.writable_bytes());
  return {
      {points.shape(), format}, [=] { return points; }, list ? list->notices : std::vector<std::string>{}};
}

}  // namespace

Error bad_point(const Source& source, const BadPoint& bad) {
  return bad_input("{}: point {} {}", source.name(), bad.index, bad.fault);
}

void swap_halves(FieldId curve, std::span<std::byte> points) {
  const size_t half = curve_of(curve).coordinate_bytes;
  for (; !points.empty(); points = points.subspan(2 * half))
    std::ranges::swap_ranges(points.first(half), points.subspan(half, half));
}

bool has_swapped_halves(const Group& group, std::span<const std::byte> point) {
  if (group.degree == 1) return false;
  std::vector swapped(point.begin(), point.end());
  swap_halves(group.curve, swapped);
  return !find_bad_point(group, swapped, Form::canonical);
}

std::string_view pack_point(const Group& group, std::span<const Uint384> values,
                            std::span<std::byte> target) {
  const Curve& curve = curve_of(group.curve);
  const std::span affine = values.first(2 * group.degree), z = values.subspan(affine.size());
  if (!z.empty() && (z.front() > 1 || (z.size() > 1 && z[1] != 0)))
    throw bad_input("z is neither 1 nor 0; write the point in affine form");
  if (std::ranges::max(affine) >= curve.modulus) return coordinate_out_of_range;
  const bool is_finite = z.empty() || z.front() == 1;
  if (!z.empty() && is_finite && std::ranges::max(affine) == 0) return off_the_curve;
  for (size_t i = 0; i < affine.size(); ++i) {
    const Uint384 value = is_finite ? affine[i] : 0;
    std::memcpy(&target[i * curve.coordinate_bytes], &value, curve.coordinate_bytes);
  }
  return {};
}

Input open_points(const Source& source, Format format, const ReadOptions& options) {
  try {
    return open_affine_points(source, format, options);
  } catch (const Error&) {
    if (!holds_compressed_points(source, options)) throw;
  }
  throw bad_input("{} holds compressed points", source.name())
      .remedy("only msm reads those, with", parameter::compressed);
}

std::optional<FieldId> ptau_curve(const Source& source) {
  if (circom_kind(source) != "ptau" && !lower_case(source.path()).ends_with(".ptau")) return std::nullopt;
  return CircomFile(source, "ptau", 1).section(1, "header section").take_curve().id;
}

bool has_no_contribution(const Source& ptau) {
  std::optional<Section> contributions = CircomFile(ptau, "ptau", 1).find(7, "section of contributions");
  return !contributions || contributions->take<uint32_t>() == 0;
}

Matrix read_ptau(const Source& source, const Group& group, uint64_t count) {
  Section powers = CircomFile(source, "ptau", 1).section(1 + group.degree, "section of powers");
  if (const uint64_t held = powers.rest().size() / group.point_bytes(); held < count) {
    throw bad_input("{} has {} powers in {}, and {} are needed; use a larger ceremony's file", source.name(),
                    held, group.name(), count);
  }
  Matrix points = powers.take_matrix(Shape{group, count});
  if (const auto bad = find_bad_point(group, points.bytes(), Form::montgomery)) throw bad_point(source, *bad);
  return points;
}

}  // namespace zkgpu::io
