#include "engine/vulkan/transfers.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "engine/base/bits.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/wipe.hpp"

namespace zkgpu::vulkan {
namespace {

// Pieces of an eighth of the total keep the ring busy. Larger ones would take longer to allocate.
uint64_t piece_bytes(uint64_t total) {
  constexpr uint64_t least = uint64_t{512} << 10;
  constexpr uint64_t most = uint64_t{8} << 20;
  return std::min(std::bit_ceil(total), std::clamp(std::bit_floor(total / 8), least, most));
}

// Walks a list of ranges, a staging buffer's worth at a time.
class Gatherer {
 public:
  Gatherer(const Buffer& source, std::span<const ByteRange> ranges) : source_(source), ranges_(ranges) {}

  [[nodiscard]] bool done() const { return ranges_.empty(); }

  // Adds to `batch` the copies of the next ranges to the start of `target`, and returns how many bytes they
  // copy.
  uint64_t add_copies(const Buffer& target, uint64_t capacity, Batch& batch) {
    constexpr size_t max_copies = 4096;
    uint64_t filled = 0;
    while (!done() && filled < capacity && batch.size() < max_copies) {
      const uint64_t bytes = std::min(ranges_.front().bytes - taken_, capacity - filled);
      batch.emplace_back(Copy{&source_, ranges_.front().offset + taken_, &target, filled, bytes});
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

void Transfers::Staging::wipe() {
  if (secret_bytes == 0) return;
  zkgpu::wipe(buffer.mapped().data(), std::exchange(secret_bytes, 0));
  buffer.flush();
}

void Transfers::wipe_staging() {
  for (Staging& stage : ring_) stage.wipe();
  for (const std::shared_ptr<Staging>& stage : parked_) {
    if (stage.use_count() == 1) stage->wipe();
  }
}

Transfers::Staging& Transfers::idle_staging(size_t piece, uint64_t bytes) {
  Staging& stage = ring_[piece % ring_.size()];
  if (stage.last_use) device_.wait(*stage.last_use);
  if (stage.buffer.bytes() < bytes) {
    stage.wipe();
    stage.buffer = device_.allocate_staging(bytes);
  }
  if (device_.wipes()) stage.secret_bytes = std::max(stage.secret_bytes, bytes);
  return stage;
}

void Transfers::upload(std::span<const std::byte> bytes, const Buffer& target) {
  // Most tables are this small, and so need no staging memory. But a command buffer cannot be wiped.
  if (bytes.size() <= max_write_bytes && bytes.size() % 4 == 0 && !device_.wipes())
    return device_.enqueue(Write{&target, bytes});

  const uint64_t capacity = piece_bytes(bytes.size());

  for (uint64_t start = 0; start < bytes.size(); start += capacity) {
    const std::span<const std::byte> piece = bytes.subspan(start, std::min(capacity, bytes.size() - start));
    Staging& stage = idle_staging(start / capacity, capacity);
    copy_in_parallel(piece, stage.buffer.mapped());
    stage.buffer.flush();
    stage.last_use = device_.submit(std::array{Batch{Copy{&stage.buffer, 0, &target, start, piece.size()}}});
  }
}

void Transfers::download(const Buffer& source, std::span<const ByteRange> ranges, const Sink& sink) {
  uint64_t total = 0;
  for (const ByteRange& range : ranges) total += range.bytes;
  const uint64_t capacity = piece_bytes(total);

  Gatherer gatherer(source, ranges);
  for (size_t asked = 0, given = 0; given < asked || !gatherer.done(); ++given) {
    for (; asked < given + ring_.size() && !gatherer.done(); ++asked) {
      Staging& stage = idle_staging(asked, capacity);
      std::array<Batch, 1> copies;
      stage.filled = gatherer.add_copies(stage.buffer, capacity, copies[0]);
      stage.last_use = device_.submit(copies);
    }
    const Staging& stage = idle_staging(given, capacity);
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

std::function<void()> Transfers::start_download(const Buffer& source, std::span<std::byte> target) {
  constexpr uint64_t parked_bytes = 128 << 10;
  const auto free = std::ranges::find_if(parked_, [](const auto& stage) { return stage.use_count() <= 1; });
  if (free == parked_.end() || target.size() > parked_bytes) {
    download(source, std::array{ByteRange{0, target.size()}}, target);
    return [] {};
  }
  std::shared_ptr<Staging>& stage = *free;
  if (!stage) stage = std::make_shared<Staging>(Staging{device_.allocate_staging(parked_bytes)});
  if (device_.wipes()) stage->secret_bytes = std::max(stage->secret_bytes, target.size());
  stage->last_use = device_.submit(std::array{Batch{Copy{&source, 0, &stage->buffer, 0, target.size()}}});
  return [this, stage, target] {
    // The host would only wait here, and wiping the ring after the device's work would delay a proof.
    for (Staging& idle : ring_) {
      if (idle.last_use && idle.last_use->finished) idle.wipe();
    }
    device_.wait(*stage->last_use);
    stage->buffer.invalidate();
    std::ranges::copy(stage->buffer.mapped().first(target.size()), target.begin());
    stage->wipe();
  };
}

}  // namespace zkgpu::vulkan
