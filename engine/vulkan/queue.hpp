// Records and submits commands. All barriers are placed here. Private to this folder.
#pragma once

#include <array>
#include <exception>

#include "engine/vulkan/allocation.hpp"
#include "engine/vulkan/commands.hpp"
#include "engine/vulkan/pipeline_store.hpp"

namespace zkgpu::vulkan {

// The accesses on one side of a barrier.
struct AccessScope {
  vk::PipelineStageFlags stages;
  vk::AccessFlags reads;
  vk::AccessFlags writes;

  AccessScope operator|(const AccessScope& other) const {
    return {stages | other.stages, reads | other.reads, writes | other.writes};
  }
};

class Queue {
 public:
  Queue(Context& context, const PipelineStore& pipelines) : context_(context), pipelines_(pipelines) {}

  // Device documents these five functions.
  void enqueue(std::span<const Batch> batches);
  std::shared_ptr<const Receipt> submit(std::span<const Batch> batches, Stamps stamps);
  [[nodiscard]] bool has_backlog() const;
  void wait(const Receipt& receipt);
  void finish();

 private:
  // What one submission in flight holds. Submission n uses slot n mod 4.
  struct Slot {
    vk::raii::CommandBuffer commands{nullptr};
    vk::raii::Fence fence{nullptr};
    vk::raii::QueryPool clock{nullptr};
    uint32_t stamps = 0;
    std::shared_ptr<Receipt> receipt;
  };

  template <class Action>
  void unless_broken(Action action);
  Slot& open_slot();
  void record(Slot& slot, std::span<const Batch> batches, Stamps stamps);
  void record_end(const Slot& slot);
  void retire_oldest();
  [[nodiscard]] bool marker_was_written(uint64_t submission) const;
  std::vector<double> read_stamps_ms(const Slot& slot);

  Context& context_;
  const PipelineStore& pipelines_;
  vk::raii::CommandPool pool_{nullptr};
  std::array<Slot, 4> slots_;
  std::optional<Allocation> markers_;  // a word for each slot
  bool is_open_ = false;               // whether the next submission is being recorded
  size_t batches_recorded_ = 0;
  AccessScope last_batch_{};
  uint64_t submitted_ = 0;
  uint64_t retired_ = 0;
  std::exception_ptr failure_;

  // The device's clock may wrap within minutes, so its differences are summed.
  std::optional<uint64_t> last_stamp_;
  uint64_t ticks_ = 0;
};

}  // namespace zkgpu::vulkan
