#include "engine/curves/compression.hpp"

#include "engine/base/parallel.hpp"
#include "engine/curves/group_law.hpp"
#include "engine/curves/square_root.hpp"

namespace zkgpu {
namespace {

constexpr std::byte compressed_flag{0x80}, infinity_flag{0x40}, larger_flag{0x20};

// Reversing all the bytes of c0 and c1 makes both big-endian, and puts c1 first.
template <class F>
using BigEndian = std::array<std::byte, sizeof(F)>;

template <class F>
using Parts = std::array<Fq<F::group.curve>, F::group.degree>;

template <class F>
BigEndian<F> big_endian(const F& value) {
  auto parts = std::bit_cast<Parts<F>>(value);
  for (auto& part : parts) part.residue = part.value();
  auto bytes = std::bit_cast<BigEndian<F>>(parts);
  std::ranges::reverse(bytes);
  return bytes;
}

template <class F>
BigEndian<F> compress(const Affine<F>& point) {
  if (point.is_infinity()) return {compressed_flag | infinity_flag};
  BigEndian<F> bytes = big_endian(point.x);
  bytes[0] |= big_endian(point.y) > big_endian(-point.y) ? compressed_flag | larger_flag : compressed_flag;
  return bytes;
}

// Returns the fault, or nothing once it has written the point.
template <class F>
std::string_view decompress(const BigEndian<F>& given, std::byte* target) {
  if ((given[0] & compressed_flag) == std::byte{0}) return "lacks the top bit, which a compressed point has";
  if ((given[0] & infinity_flag) != std::byte{0}) {
    store(target, Affine<F>{});
    return given == compress(Affine<F>{}) ? "" : "is flagged as infinity, but has other bits too";
  }
  BigEndian<F> bytes = given;
  bytes[0] &= ~(compressed_flag | larger_flag);
  std::ranges::reverse(bytes);
  auto parts = std::bit_cast<Parts<F>>(bytes);
  for (auto& part : parts) {
    if (part.residue >= part.q) return coordinate_out_of_range;
    part = part.from(part.residue);
  }
  const auto x = std::bit_cast<F>(parts);
  const F square = x.squared() * x + F::curve_constant();
  const Affine<F> point{x, root_if_any(square)};
  if (point.y.squared() != square) return off_the_curve;
  store(target, compress(point) == given ? point : -point);
  return "";
}

}  // namespace

void compress_points(const Group& group, std::span<const std::byte> points, std::span<std::byte> compressed) {
  with_group(group, [&]<class F>(F) {
    parallel_ranges(compressed.size(), sizeof(F) * grain_for(64), [&](uint64_t at, uint64_t end) {
      for (; at < end; at += sizeof(F)) store(&compressed[at], compress(load<Affine<F>>(&points[2 * at])));
    });
  });
}

std::optional<BadPoint> decompress_points(const Group& group, std::span<const std::byte> compressed,
                                          std::span<std::byte> points) {
  return with_group(group, [&]<class F>(F) -> std::optional<BadPoint> {
    const auto fault_at = [&](uint64_t i) {
      return decompress<F>(load<BigEndian<F>>(&compressed[i * sizeof(F)]), &points[2 * i * sizeof(F)]);
    };
    const auto first =
        find_first(0, compressed.size() / sizeof(F), 64, [&](uint64_t i) { return !fault_at(i).empty(); });
    return first ? std::optional(BadPoint{*first, fault_at(*first)}) : std::nullopt;
  });
}

}  // namespace zkgpu
