#include "engine/kernels/run/row_download.hpp"

#include "engine/base/error.hpp"
#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {
namespace {

using Kind = BufferId::Kind;

// A copy command costs microseconds and a proof opens thousands of rows, so beyond this many copies a shader
// gathers the rows. It also does for several selections, whose copies would each wait for the device.
constexpr uint64_t most_copies = 64;
constexpr uint32_t invocations = 128;

Shape selected_shape(const Selection<Value>& selection) {
  Shape shape = selection.source.shape.with_rows(selection.rows.size());
  shape.layout = Layout::rows;
  return shape;
}

// The ranges come in the order of the rows layout, with neighbours joined.
std::vector<vulkan::ByteRange> ranges_of_rows(const Shape& shape, std::span<const uint64_t> rows) {
  const uint64_t run = shape.row_stride();
  std::vector<vulkan::ByteRange> ranges;
  for (const uint64_t row : rows) {
    for (uint64_t place = 0; place < shape.row_length(); place += run) {
      const uint64_t offset = shape.index(row, place) * shape.element_bytes();
      if (ranges.empty() || ranges.back().offset + ranges.back().bytes != offset)
        ranges.push_back({offset, 0});
      ranges.back().bytes += run * shape.element_bytes();
    }
  }
  return ranges;
}

void copy_rows(Executor& executor, std::span<const Selection<Value>> selections,
               std::span<std::byte> target) {
  for (const Selection<Value>& selection : selections) {
    executor.transfers().download(buffer_of(selection.source),
                                  ranges_of_rows(selection.source.shape, selection.rows), target);
    target = target.subspan(selected_shape(selection).bytes());
  }
}

void gather_rows(Executor& executor, std::span<const Selection<Value>> selections,
                 std::span<std::byte> target) {
  BufferSizes sizes;
  BufferAddresses addresses;
  const auto name = [&](Kind kind, const vulkan::Buffer& buffer) {
    sizes.add(kind, buffer.bytes());
    addresses.add(kind, buffer.address());
  };
  std::vector<uint64_t> list, counts;
  std::vector<Shape> shapes;
  for (const auto& [source, rows] : selections) {
    name(Kind::operand, buffer_of(source));
    shapes.push_back(source.shape);
    counts.push_back(rows.size());
    list.insert(list.end(), rows.begin(), rows.end());
  }
  const vulkan::Buffer listed = executor.device().allocate(list.size() * sizeof(uint64_t));
  const vulkan::Buffer gathered = executor.device().allocate(target.size());
  name(Kind::call, listed);
  name(Kind::result, gathered);
  executor.transfers().upload(std::as_bytes(std::span(list)), listed);
  executor.record(executor.compile(plan_gathering(shapes, counts).dispatches, sizes), addresses);
  executor.transfers().download(gathered, std::array{vulkan::ByteRange{0, target.size()}}, target);
}

}  // namespace

Plan plan_gathering(Operands sources, std::span<const uint64_t> counts) {
  Plan plan;
  uint64_t rows_before = 0, words_before = 0;
  for (size_t i = 0; i < sources.size(); ++i) {
    const Shape& shape = sources[i];
    const uint64_t each = shape.element_bytes() / 4, words = counts[i] * shape.row_length() * each;
    plan.dispatches.push_back(
        {.shader = "convert/gather",
         .invocations = invocations,
         .constants = {},
         .arguments = {operand_buffer(i), call_buffer, result_buffer, rows_before, words_before, words,
                       each * shape.row_length(), each * shape.degree, each * shape.row_stride(),
                       each * shape.column_stride()},
         .groups = ceil_div(words, invocations),
         .cost = 400});
    rows_before += counts[i];
    words_before += words;
  }
  plan.call_bytes = rows_before * sizeof(uint64_t);
  return plan;
}

std::vector<Matrix> download_rows(Executor& executor, std::span<const Selection<Value>> selections) {
  uint64_t bytes = 0, listed = 0, copies = 0;
  for (const auto& selection : selections) {
    const Shape& shape = selection.source.shape;
    if (const uint64_t last = std::ranges::max(selection.rows); last >= shape.rows)
      throw bad_input("there is no row {} among {}", last, shape.rows);
    bytes += selected_shape(selection).bytes();
    listed += selection.rows.size();
    copies += selection.rows.size() * (shape.layout == Layout::rows ? 1 : shape.columns);
  }
  const vulkan::Device& device = executor.device();
  const bool has_room =
      device.footprint(bytes) + device.footprint(listed * sizeof(uint64_t)) <= device.bytes_available();
  Matrix words({Words{sizeof(uint32_t)}, bytes / sizeof(uint32_t)});
  if ((copies > most_copies || selections.size() > 1) && has_room) {
    gather_rows(executor, selections, words.writable_bytes());
  } else {
    copy_rows(executor, selections, words.writable_bytes());
  }

  std::vector<Matrix> selected;
  uint64_t first = 0;
  for (const auto& selection : selections) {
    const Shape shape = selected_shape(selection);
    selected.push_back(words.row_range(first, shape.bytes() / sizeof(uint32_t)).reshaped(shape));
    first += shape.bytes() / sizeof(uint32_t);
  }
  return selected;
}

}  // namespace zkgpu::kernels
