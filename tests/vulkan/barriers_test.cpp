// The validation layer follows descriptors and transfers, and so cannot see shaders that use addresses. This
// test listens to the commands that the queue records, in the driver's place.
#include <algorithm>

#include "engine/vulkan/queue.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

// A dispatch is "D". A barrier is "|" if it shows shaders' writes to later shaders' reads and writes.
std::string recorded;

void hear_dispatch(VkCommandBuffer /*commands*/, uint32_t /*x*/, uint32_t /*y*/, uint32_t /*z*/) {
  recorded += "D";
}

void hear_barrier(VkCommandBuffer /*commands*/, VkPipelineStageFlags before, VkPipelineStageFlags after,
                  VkDependencyFlags /*flags*/, uint32_t count, const VkMemoryBarrier* memory,
                  uint32_t /*buffers*/, const VkBufferMemoryBarrier* /*of_buffers*/, uint32_t /*images*/,
                  const VkImageMemoryBarrier* /*of_images*/) {
  constexpr VkAccessFlags both = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT;
  if ((before & after & VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT) != 0 && count == 1 &&
      (memory->srcAccessMask & VK_ACCESS_SHADER_WRITE_BIT) != 0 && (memory->dstAccessMask & both) == both)
    recorded += "|";
}

TEST(Barriers, PartEveryTwoBatchesOfShadersInOneSubmissionAndAcrossThem) {
  vulkan::Context context(instance(), best_device(instance()), options_for(Rig::native));
  auto& driver = const_cast<std::remove_cvref_t<decltype(*context.device().getDispatcher())>&>(
      *context.device().getDispatcher());
  driver.vkCmdDispatch = hear_dispatch;
  driver.vkCmdPipelineBarrier = hear_barrier;
  vulkan::PipelineStore pipelines(context);
  vulkan::Queue queue(context, pipelines);
  const std::vector<shaders::Shader> all = shaders::built_in();
  const shaders::Shader& clear = *std::ranges::find(all, "elementwise/clear", &shaders::Shader::name);
  const vulkan::Launch launch{
      pipelines.get(std::array{vulkan::PipelineSpec{clear.name, clear.code, {}}})[0], {}, 1};

  queue.enqueue(std::array{vulkan::Batch{launch, launch}, vulkan::Batch{launch}});
  queue.submit(std::array{vulkan::Batch{launch}}, vulkan::Stamps::ends);
  queue.enqueue(std::array{vulkan::Batch{launch}});
  queue.finish();
  EXPECT_EQ(recorded, "DD|D|D|D|");
}

}  // namespace
}  // namespace zkgpu::harness
