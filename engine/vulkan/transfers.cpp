#include "engine/vulkan/transfers.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/math/bits.hpp"
#include "engine/math/parallel.hpp"

namespace zkgpu::vulkan {
namespace {

// An eighth of the whole keeps the ring busy, and staging memory is slow to allocate.
uint64_t piece_bytes(uint64_t total) {
  constexpr uint64_t least = uint64_t{512} << 10;
  constexpr uint64_t most = uint64_t{8} << 20;
  return std::min(std::bit_ceil(total), std::clamp(std::bit_floor(total / 8), least, most));
}

// One thread is slower than the bus, above all where it must fault the pages in. Small pieces are not worth
// starting the others for.
void copy_in_parallel(std::span<const std::byte> from, std::span<std::byte> to) {
  const uint64_t block = from.size() <= pow2(21) ? pow2(21) : pow2(18);
  parallel_ranges(from.size(), block,
                  [&](uint64_t begin, uint64_t end) { std::memcpy(&to[begin], &from[begin], end - begin); });
}

// Walks a list of ranges, a staging buffer's worth at a time.
class Gatherer {
 public:
  Gatherer(const Buffer& source, std::span<const ByteRange> ranges) : source_(source), ranges_(ranges) {}

  [[nodiscard]] bool done() const { return ranges_.empty(); }

  // Returns the bytes that the copies added to `step` put at the start of `target`.
  uint64_t add_copies(const Buffer& target, uint64_t capacity, Step& step) {
    constexpr size_t max_copies = 4096;
    uint64_t filled = 0;
    while (!done() && filled < capacity && step.size() < max_copies) {
      const uint64_t bytes = std::min(ranges_.front().bytes - taken_, capacity - filled);
      step.emplace_back(Copy{&source_, ranges_.front().offset + taken_, &target, filled, bytes});
      filled += bytes;
      taken_ += bytes;
      if (taken_ == ranges_.front().bytes) {
        ranges_ = ranges_.subspan(1);
        taken_ = 0;
      }
    }
    return filled;
  }

 private:
  const Buffer& source_;
  std::span<const ByteRange> ranges_;
  uint64_t taken_ = 0;  // of the first range
};

}  // namespace

Transfers::Stage& Transfers::idle_stage(size_t piece, uint64_t bytes) {
  Stage& stage = ring_[piece % ring_.size()];
  if (stage.last_use) device_.wait(*stage.last_use);
  if (stage.buffer.bytes() < bytes) stage.buffer = device_.allocate_staging(bytes);
  return stage;
}

std::shared_ptr<const Receipt> Transfers::upload(std::span<const std::byte> bytes, const Buffer& target) {
  // Most tables are this small, and so need no staging memory.
  if (bytes.size() <= max_write_bytes && bytes.size() % 4 == 0) return device_.submit(Write{&target, bytes});

  const uint64_t capacity = piece_bytes(bytes.size());
  std::shared_ptr<const Receipt> last;
  for (uint64_t start = 0; start < bytes.size(); start += capacity) {
    const std::span<const std::byte> piece = bytes.subspan(start, std::min(capacity, bytes.size() - start));
    Stage& stage = idle_stage(start / capacity, capacity);
    copy_in_parallel(piece, stage.buffer.mapped());
    stage.buffer.flush();
    last = stage.last_use = device_.submit(Copy{&stage.buffer, 0, &target, start, piece.size()});
  }
  return last;
}

void Transfers::download(const Buffer& source, std::span<const ByteRange> ranges, const Sink& sink) {
  uint64_t total = 0;
  for (const ByteRange& range : ranges) total += range.bytes;
  const uint64_t capacity = piece_bytes(total);

  Gatherer gatherer(source, ranges);
  for (size_t asked = 0, given = 0; given < asked || !gatherer.done(); ++given) {
    for (; asked < given + ring_.size() && !gatherer.done(); ++asked) {
      Stage& stage = idle_stage(asked, capacity);
      std::array<Step, 1> copies;
      stage.filled = gatherer.add_copies(stage.buffer, capacity, copies[0]);
      stage.last_use = device_.submit(copies);
    }
    const Stage& stage = idle_stage(given, capacity);
    stage.buffer.invalidate();
    sink(stage.buffer.mapped().first(stage.filled));
  }
}

void Transfers::download(const Buffer& source, std::span<const ByteRange> ranges,
                         std::span<std::byte> target) {
  download(source, ranges, Sink([&](std::span<const std::byte> piece) {
             copy_in_parallel(piece, target);
             target = target.subspan(piece.size());
           }));
}

}  // namespace zkgpu::vulkan
