#include "engine/vulkan/queue.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace zkgpu::vulkan {
namespace {

// The accesses on one side of a barrier.
struct Scope {
  vk::PipelineStageFlags stages;
  vk::AccessFlags reads;
  vk::AccessFlags writes;

  Scope operator|(const Scope& other) const {
    return {stages | other.stages, reads | other.reads, writes | other.writes};
  }
};

constexpr Scope shader_scope{vk::PipelineStageFlagBits::eComputeShader, vk::AccessFlagBits::eShaderRead,
                             vk::AccessFlagBits::eShaderWrite};
constexpr Scope transfer_scope{vk::PipelineStageFlagBits::eTransfer, vk::AccessFlagBits::eTransferRead,
                               vk::AccessFlagBits::eTransferWrite};
constexpr Scope host_scope{vk::PipelineStageFlagBits::eHost, vk::AccessFlagBits::eHostRead, {}};

Scope scope_of(const Step& step) {
  Scope scope{};
  for (const Command& command : step) {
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
  const uint64_t slab_bytes = buffer.slabs().front()->bytes();
  const Allocation& slab = *buffer.slabs()[offset / slab_bytes];
  return {slab.handle(), offset % slab_bytes, slab.bytes() - offset % slab_bytes};
}

struct Recorder {
  const vk::raii::CommandBuffer& commands;
  vk::PipelineLayout layout;

  void barrier(const Scope& before, const Scope& after) const {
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
    for (const auto& slab : fill.buffer->slabs())
      commands.fillBuffer(slab->handle(), 0, slab->bytes(), fill.word);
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

// Not the zero that markers start as, nor the last marker of the same slot.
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

std::shared_ptr<const Receipt> Queue::submit(std::span<const Step> steps, Stamps stamps) {
  Slot& slot = slots_[submitted_ % slots_.size()];
  if (context_.adapter().timestamp_bits == 0) stamps = Stamps::none;
  unless_broken([&] {
    if (submitted_ - retired_ == slots_.size()) retire_oldest();
    slot.stamps = stamps == Stamps::none   ? 0
                  : stamps == Stamps::ends ? 2
                                           : static_cast<uint32_t>(steps.size()) + 1;
    slot.receipt = std::make_shared<Receipt>();
    prepare(slot);
    context_.attempt(Risk::memory, "record commands", [&] { record(slot, steps, stamps); });

    vk::SubmitInfo info;
    if (!context_.strikes(Fault::unfinished)) info.setCommandBuffers(*slot.commands);
    context_.set_busy(true);
    context_.attempt(Risk::memory_or_loss, "take work", [&] { context_.queue().submit(info, *slot.fence); });
    ++submitted_;
  });
  return slot.receipt;
}

void Queue::wait(const Receipt& receipt) {
  unless_broken([&] {
    while (!receipt.finished) retire_oldest();
  });
}

void Queue::prepare(Slot& slot) {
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
    if (slot.stamps != 0 && !*slot.clock) {
      slot.clock = device.createQueryPool({{}, vk::QueryType::eTimestamp, max_steps + 1});
    }
  });
}

void Queue::record(const Slot& slot, std::span<const Step> steps, Stamps stamps) {
  const vk::raii::CommandBuffer& commands = slot.commands;
  const Recorder recorder{commands, pipelines_.layout()};
  uint32_t stamped = 0;
  const auto stamp = [&] {
    commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *slot.clock, stamped++);
  };

  commands.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  if (stamps != Stamps::none) {
    commands.resetQueryPool(*slot.clock, 0, slot.stamps);
    stamp();
  }
  for (size_t i = 0; i < steps.size(); ++i) {
    if (i > 0) recorder.barrier(scope_of(steps[i - 1]), scope_of(steps[i]));
    for (const Command& command : steps[i]) std::visit(recorder, command);
    if (stamps == Stamps::steps || (stamps == Stamps::ends && i + 1 == steps.size())) stamp();
  }

  // This barrier also orders the next submission. A driver may cancel work and still signal its fence, so the
  // marker proves that the steps before it ran.
  recorder.barrier(shader_scope | transfer_scope, shader_scope | transfer_scope);
  commands.fillBuffer(markers_->handle(), submitted_ % slots_.size() * sizeof(uint32_t), sizeof(uint32_t),
                      marker_of(submitted_));
  recorder.barrier(transfer_scope, host_scope);
  commands.end();
}

void Queue::retire_oldest() {
  const Slot& slot = slots_[retired_ % slots_.size()];
  const vk::Result waited = context_.attempt(Risk::memory_or_loss, "finish its work", [&] {
    return context_.device().waitForFences(*slot.fence, VK_TRUE, std::numeric_limits<uint64_t>::max());
  });
  if (waited != vk::Result::eSuccess || !marker_was_written(retired_)) {
    throw system_failure(
        "{} dropped work without finishing it: see the system's log, or choose another --device",
        context_.info().name);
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
    return slot.clock.getResults<uint64_t>(0, slot.stamps, slot.stamps * bytes, bytes, flags).second;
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
