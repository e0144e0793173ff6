#include "cli/task/task.hpp"

#include <algorithm>

#include "cli/task/session.hpp"

namespace zkgpu::cli {

std::vector<Shape> Work::shapes() const {
  std::vector<Shape> shapes(operands.size());
  std::ranges::transform(operands, shapes.begin(), &Operand::shape);
  return shapes;
}

std::vector<Data> Work::data(Session& session) const {
  std::vector<Data> all;
  all.reserve(operands.size());
  for (const Operand& operand : operands) all.push_back(operand.data(session));
  return all;
}

Task matrix_task(Work work, Homogeneity homogeneity) {
  const Shape result = result_shape(work.spec, work.shapes()).value();
  return {.result = work.operands.front().outline.with_shape(result),
          .homogeneity = homogeneity,
          .run = [work](Session& session) { return Product{session.compute(work).data.value()}; },
          .timed = [work](Session&) { return work; }};
}

}  // namespace zkgpu::cli
