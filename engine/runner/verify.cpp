#include "engine/runner/verify.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/reference/backend.hpp"

namespace zkgpu {
namespace {

constexpr size_t differences_shown = 3;

class Comparer {
 public:
  Comparer(const Shape& shape, const Matrix& expected)
      : type_(shape.type),
        comparison_{shape.in_numbers(), 0, {}},
        expected_(expected),
        element_bytes_(comparison_.shape.element_bytes()) {}

  void take(std::span<const std::byte> piece) {
    const uint64_t count = piece.size() / element_bytes_;
    parallel_ranges(count, grain_for(1), [&](uint64_t begin, uint64_t end) {
      compare_range(piece.data() + begin * element_bytes_, taken_ + begin, end - begin);
    });
    taken_ += count;
  }

  Comparison finish() {
    const Shape& shape = comparison_.shape;
    for (const auto& [index, values] : earliest_)
      comparison_.first.push_back({shape.row_of(index), shape.place_of(index), values.first, values.second});
    return comparison_;
  }

 private:
  using Earliest =
      std::map<uint64_t, std::pair<Uint384, Uint384>>;  // actual and expected, by place in storage

  [[nodiscard]] Uint384 value_at(const std::byte* stored) const {
    Uint384 value;
    const auto bytes = std::as_writable_bytes(std::span(value.words)).first(element_bytes_);
    std::copy_n(stored, element_bytes_, bytes.begin());
    if (type_.is_point()) coordinates_to_canonical(type_.field(), bytes, bytes);
    return value;
  }

  void compare_range(const std::byte* actual, uint64_t first, uint64_t count) {
    const std::byte* expected = expected_.bytes().data() + first * element_bytes_;
    if (std::memcmp(actual, expected, count * element_bytes_) == 0) return;
    uint64_t differing = 0;
    Earliest found;
    for (uint64_t i = 0; i < count; ++i, actual += element_bytes_, expected += element_bytes_) {
      if (std::memcmp(actual, expected, element_bytes_) != 0 && differing++ < differences_shown) {
        found[first + i] = {value_at(actual), value_at(expected)};
      }
    }
    const std::scoped_lock lock(mutex_);
    comparison_.differing += differing;
    earliest_.merge(found);
    while (earliest_.size() > differences_shown) earliest_.erase(std::prev(earliest_.end()));
  }

  ElementType type_;
  Comparison comparison_;
  const Matrix& expected_;
  size_t element_bytes_;
  uint64_t taken_ = 0;
  std::mutex mutex_;
  Earliest earliest_;
};

std::string found_text(std::optional<uint64_t> found) { return found ? std::to_string(*found) : "none"; }

}  // namespace

Comparison compare(const Data& actual, const Matrix& expected) {
  if (actual.shape().bytes() != expected.shape().bytes()) {
    throw failed_check("the result has {} elements, expected {}", actual.shape().elements(),
                       expected.shape().elements());
  }
  Comparer comparer(actual.shape(), expected);
  actual.stream([&](std::span<const std::byte> piece) { comparer.take(piece); });
  return comparer.finish();
}

std::string to_string(const Comparison& comparison) {
  std::string text = fmt::format("{} of {} elements {}", comparison.differing, comparison.shape.elements(),
                                 comparison.differing == 1 ? "differs" : "differ");
  std::string_view separator = ":";
  for (const Difference& difference : comparison.first) {
    const std::string column =
        comparison.shape.row_length() > 1 ? fmt::format(", element {}", difference.place) : "";
    text += fmt::format("{} row {}{} is {}, expected {}", separator, difference.row, column,
                        to_string(difference.actual), to_string(difference.expected));
    separator = ";";
  }
  return text;
}

void verify(const Spec& spec, std::span<const Data> operands, const Outcome<Data>& outcome,
            const Progress& progress, bool is_secret) {
  const std::unique_ptr<Backend> reference = reference::make_backend();
  std::vector<Shape> shapes;
  std::vector<Value> values;
  for (const Data& operand : operands) {
    shapes.push_back(operand.shape());
    values.push_back(reference->upload(operand.matrix()));
  }
  const Outcome<Value> expected = reference->prepare({spec, std::move(shapes)})->run(spec, values, progress);
  if (outcome.found != expected.found) {
    throw failed_check("the device and the CPU reference disagree: its search found {}, expected {}",
                       found_text(outcome.found), found_text(expected.found));
  }
  if (!expected.result) return;
  Comparison comparison = compare(outcome.result.value(), reference->download(*expected.result));
  if (is_secret) comparison.first.clear();
  if (comparison.differing > 0) {
    throw failed_check("the device and the CPU reference disagree: {}", to_string(comparison));
  }
}

}  // namespace zkgpu
