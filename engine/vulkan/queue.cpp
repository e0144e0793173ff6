#include "engine/vulkan/queue.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "engine/base/stopwatch.hpp"

namespace zkgpu::vulkan {
namespace {

constexpr AccessScope shader_scope{vk::PipelineStageFlagBits::eComputeShader, vk::AccessFlagBits::eShaderRead,
                                   vk::AccessFlagBits::eShaderWrite};
constexpr AccessScope transfer_scope{vk::PipelineStageFlagBits::eTransfer, vk::AccessFlagBits::eTransferRead,
                                     vk::AccessFlagBits::eTransferWrite};
constexpr AccessScope host_scope{vk::PipelineStageFlagBits::eHost, vk::AccessFlagBits::eHostRead, {}};

AccessScope scope_of(const Batch& batch) {
  AccessScope scope{};
  for (const Command& command : batch) {
    scope = scope | (std::holds_alternative<Launch>(command) ? shader_scope : transfer_scope);
  }
  return scope;
}

// The rest of the slab in which an offset lies.
struct SlabTail {
  vk::Buffer handle;
  uint64_t offset;
  uint64_t bytes;
};

SlabTail slab_tail(const Buffer& buffer, uint64_t offset) {
  if (offset >= buffer.bytes()) throw system_failure("internal error: a transfer passes the end of a buffer");
  const uint64_t slab_bytes = buffer.slabs().front()->bytes;
  const Slab& slab = *buffer.slabs()[offset / slab_bytes];
  return {slab.allocation->handle(), slab.offset + offset % slab_bytes, slab.bytes - offset % slab_bytes};
}

struct Recorder {
  const vk::raii::CommandBuffer& commands;
  vk::PipelineLayout layout;

  void barrier(const AccessScope& before, const AccessScope& after) const {
    commands.pipelineBarrier(before.stages, after.stages, {},
                             vk::MemoryBarrier(before.writes, after.reads | after.writes), {}, {});
  }

  void operator()(const Launch& launch) const {
    commands.bindPipeline(vk::PipelineBindPoint::eCompute, *launch.pipeline->handle);
    commands.pushConstants<std::byte>(layout, vk::ShaderStageFlagBits::eCompute, 0, launch.arguments);
    commands.dispatch(launch.groups, 1, 1);
  }

  void operator()(const Copy& copy) const {
    for (uint64_t done = 0; done < copy.bytes;) {
      const SlabTail from = slab_tail(*copy.from, copy.from_offset + done);
      const SlabTail to = slab_tail(*copy.to, copy.to_offset + done);
      const uint64_t bytes = std::min({copy.bytes - done, from.bytes, to.bytes});
      commands.copyBuffer(from.handle, to.handle, vk::BufferCopy(from.offset, to.offset, bytes));
      done += bytes;
    }
  }

  void operator()(const Fill& fill) const {
    for (const auto& slab : fill.buffer->slabs()) {
      commands.fillBuffer(slab->allocation->handle(), slab->offset, slab->bytes, fill.word);
    }
  }

  void operator()(const Write& write) const {
    for (uint64_t done = 0; done < write.bytes.size();) {
      const SlabTail to = slab_tail(*write.buffer, done);
      const uint64_t bytes = std::min({write.bytes.size() - done, to.bytes, max_write_bytes});
      commands.updateBuffer<std::byte>(to.handle, to.offset,
                                       {static_cast<uint32_t>(bytes), &write.bytes[done]});
      done += bytes;
    }
  }
};

// A submission ends by writing its marker. A marker is never zero, the initial value, and differs from the
// slot's previous marker.
uint32_t marker_of(uint64_t submission) { return static_cast<uint32_t>(submission) | 1U << 31; }

}  // namespace

// After a failure nothing is known of the device's memory, so no later result may be trusted.
template <class Action>
void Queue::unless_broken(Action action) {
  if (failure_) std::rethrow_exception(failure_);
  try {
    action();
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
}

void Queue::enqueue(std::span<const Batch> batches) {
  unless_broken([&] { record(open_slot(), batches, Stamps::none); });
  if (batches_recorded_ > max_batches) submit({}, Stamps::none);
}

std::shared_ptr<const Receipt> Queue::submit(std::span<const Batch> batches, Stamps stamps) {
  std::shared_ptr<const Receipt> receipt;
  unless_broken([&] {
    Slot& slot = open_slot();
    record(slot, batches, context_.adapter().timestamp_bits == 0 ? Stamps::none : stamps);
    context_.attempt(Risk::memory, "record commands", [&] { record_end(slot); });
    vk::SubmitInfo info;
    if (!context_.injects(Fault::unfinished)) info.setCommandBuffers(*slot.commands);
    context_.set_busy(true);
    context_.attempt(Risk::memory_or_loss, "take work", [&] { context_.queue().submit(info, *slot.fence); });
    ++submitted_;
    is_open_ = false;
    receipt = slot.receipt;
  });
  return receipt;
}

// Reading a marker costs less than asking the driver about a fence.
bool Queue::has_backlog() const { return submitted_ - retired_ >= 2 && !marker_was_written(submitted_ - 2); }

void Queue::wait(const Receipt& receipt) {
  unless_broken([&] {
    while (!receipt.finished) retire_oldest();
  });
}

void Queue::finish() {
  if (is_open_) submit({}, Stamps::none);
  unless_broken([&] {
    while (retired_ < submitted_) retire_oldest();
  });
}

Queue::Slot& Queue::open_slot() {
  Slot& slot = slots_[submitted_ % slots_.size()];
  if (is_open_) return slot;
  if (submitted_ - retired_ == slots_.size()) retire_oldest();
  if (!markers_) {
    markers_.emplace(context_, slots_.size() * sizeof(uint32_t), Place::host);
    std::ranges::fill(markers_->mapped(), std::byte{0});
    markers_->flush();
  }
  context_.attempt(Risk::memory, "prepare a submission", [&] {
    const vk::raii::Device& device = context_.device();
    if (!*pool_) {
      pool_ = device.createCommandPool(
          {vk::CommandPoolCreateFlagBits::eResetCommandBuffer, context_.adapter().queue_family.value()});
    }
    if (*slot.fence) {
      device.resetFences(*slot.fence);
    } else {
      slot.commands =
          std::move(device.allocateCommandBuffers({*pool_, vk::CommandBufferLevel::ePrimary, 1})[0]);
      slot.fence = device.createFence({});
    }
    slot.commands.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  });
  slot.stamps = 0;
  slot.receipt = std::make_shared<Receipt>();
  batches_recorded_ = 0;
  is_open_ = true;
  return slot;
}

void Queue::record(Slot& slot, std::span<const Batch> batches, Stamps stamps) {
  const Recorder recorder{slot.commands, pipelines_.layout()};
  const auto stamp = [&] {
    slot.commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *slot.clock, slot.stamps++);
  };
  if (stamps != Stamps::none) {
    if (!*slot.clock) {
      slot.clock = context_.attempt(Risk::memory, "prepare its clock", [&] {
        return context_.device().createQueryPool({{}, vk::QueryType::eTimestamp, max_batches + 1});
      });
    }
    slot.commands.resetQueryPool(*slot.clock, 0,
                                 stamps == Stamps::ends ? 2 : static_cast<uint32_t>(batches.size()) + 1);
  }
  for (const Batch& batch : batches) {
    const AccessScope scope = scope_of(batch);
    if (batches_recorded_++ > 0) recorder.barrier(last_batch_, scope);
    last_batch_ = scope;
    if (stamps != Stamps::none && slot.stamps == 0) stamp();
    for (const Command& command : batch) std::visit(recorder, command);
    if (stamps == Stamps::batches || (stamps == Stamps::ends && &batch == &batches.back())) stamp();
  }
}

// The first barrier also orders the next submission. A driver may cancel work and still signal its fence, so
// the marker proves that the batches before it ran.
void Queue::record_end(const Slot& slot) {
  const Recorder recorder{slot.commands, pipelines_.layout()};
  recorder.barrier(shader_scope | transfer_scope, shader_scope | transfer_scope);
  slot.commands.fillBuffer(markers_->handle(), submitted_ % slots_.size() * sizeof(uint32_t),
                           sizeof(uint32_t), marker_of(submitted_));
  recorder.barrier(transfer_scope, host_scope);
  slot.commands.end();
}

void Queue::retire_oldest() {
  const Slot& slot = slots_[retired_ % slots_.size()];
  // A thread that sleeps on the fence may wake half a millisecond late, so a short wait polls the marker
  // instead.
  const double awake_ms = context_.info().limits.software ? 0 : 40;
  for (const Stopwatch waiting; waiting.elapsed_ms() < awake_ms;) {
    if (marker_was_written(retired_)) break;
  }
  const vk::Result waited = context_.attempt(Risk::memory_or_loss, "finish its work", [&] {
    return context_.device().waitForFences(*slot.fence, VK_TRUE, std::numeric_limits<uint64_t>::max());
  });
  if (waited != vk::Result::eSuccess || !marker_was_written(retired_)) {
    throw Error(Failure::device_lost,
                fmt::format("{} dropped work without finishing it", context_.info().name))
        .remedy("see the system's log, or choose another", parameter::device);
  }
  if (slot.stamps != 0) slot.receipt->stamps_ms = read_stamps_ms(slot);
  slot.receipt->finished = true;
  if (++retired_ == submitted_) context_.set_busy(false);
}

bool Queue::marker_was_written(uint64_t submission) const {
  markers_->invalidate();
  uint32_t marker = 0;
  std::memcpy(&marker, &markers_->mapped()[submission % slots_.size() * sizeof marker], sizeof marker);
  return marker == marker_of(submission);
}

std::vector<double> Queue::read_stamps_ms(const Slot& slot) {
  const std::vector<uint64_t> stamps = context_.attempt(Risk::memory_or_loss, "read its clock", [&] {
    const auto flags = vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait;
    constexpr size_t bytes = sizeof(uint64_t);
    // This is a pair in older versions of Vulkan-Hpp, and a struct in newer ones.
    auto [status, values] =
        slot.clock.getResults<uint64_t>(0, slot.stamps, slot.stamps * bytes, bytes, flags);
    return values;
  });
  const Adapter& adapter = context_.adapter();
  const uint64_t mask = ~uint64_t{0} >> (64 - adapter.timestamp_bits);
  std::vector<double> times;
  for (const uint64_t stamp : stamps) {
    ticks_ += (stamp - last_stamp_.value_or(stamp)) & mask;
    last_stamp_ = stamp;
    times.push_back(static_cast<double>(ticks_) * adapter.properties.limits.timestampPeriod / 1e6);
  }
  return times;
}

}  // namespace zkgpu::vulkan
