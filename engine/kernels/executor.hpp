// Turns dispatches into pipelines and submissions.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "engine/kernels/pacer.hpp"
#include "engine/kernels/plan.hpp"
#include "engine/vulkan/transfers.hpp"
#include "shaders/catalogue.hpp"

namespace zkgpu::kernels {

// One value for each buffer that a plan can name.
template <class T>
struct PerBuffer {
  std::vector<T> operands;
  T result{};
  std::vector<T> owned;
  T found{};

  const T& operator[](BufferId id) const {
    if (id.kind == BufferId::Kind::result) return result;
    if (id.kind == BufferId::Kind::found) return found;
    return (id.kind == BufferId::Kind::operand ? operands : owned).at(id.index);
  }
};

using BufferSizes = PerBuffer<uint64_t>;
using BufferAddresses = PerBuffer<uint64_t>;

// Dispatches with the pipeline of each.
struct Program {
  std::vector<Dispatch> dispatches;
  std::vector<const vulkan::Pipeline*> pipelines;
};

class Executor {
 public:
  // Takes the share of the work that the device has been given so far.
  using Watcher = std::function<void(double)>;

  Executor(const vulkan::Instance& instance, size_t index, vulkan::Options options,
           std::span<const shaders::Shader> more_shaders);

  [[nodiscard]] const vulkan::Device& device() const { return device_; }
  [[nodiscard]] vulkan::Device& device() { return device_; }
  [[nodiscard]] vulkan::Transfers& transfers() { return transfers_; }
  [[nodiscard]] const Pacer& pacer() const { return pacer_; }

  Program compile(std::vector<Dispatch> dispatches, const BufferSizes& sizes);

  // May return before the device has finished.
  void run(const Program& program, const BufferAddresses& addresses, const Watcher& watcher = {});
  // From the start of the first dispatch to the end of the last.
  double time_ms(const Program& program, const BufferAddresses& addresses);
  // The same for each of several runs, which are queued without waiting.
  std::vector<double> sample_ms(const Program& program, const BufferAddresses& addresses, size_t runs);
  // The clock is read between the dispatches, so these add up to a little more.
  std::vector<double> time_each_ms(const Program& program, const BufferAddresses& addresses);

 private:
  struct Sent {
    Submission submission;
    std::shared_ptr<const vulkan::Receipt> receipt;
  };

  [[nodiscard]] vulkan::PipelineSpec pipeline_spec(const Dispatch& dispatch, const BufferSizes& sizes) const;
  std::vector<Sent> send(const Program& program, const BufferAddresses& addresses, vulkan::Stamps stamps,
                         const Watcher& watcher);
  void wait_for_stamps(const std::vector<Sent>& sent);
  void learn_pace();

  vulkan::Device device_;
  vulkan::Transfers transfers_{device_};
  Pacer pacer_{device_.info().kind};
  std::deque<Sent> being_timed_;
  std::map<std::string_view, std::span<const uint32_t>> shaders_;
};

}  // namespace zkgpu::kernels
