#include "cli/usage/suggestion.hpp"

#include <numeric>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {
namespace {

// Counts the insertions, deletions and changes of letters that turn one word into the other.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> cost(b.size() + 1);
  std::iota(cost.begin(), cost.end(), 0);
  for (const char letter : a) {
    for (size_t j = 1, diagonal = cost[0]++; j <= b.size(); ++j)
      diagonal = std::exchange(
          cost[j], std::min({cost[j] + 1, cost[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)}));
  }
  return cost.back();
}

}  // namespace

std::string_view closest_name(std::string_view typed, std::span<const std::string_view> names) {
  constexpr size_t longest_compared = 64;
  const std::string word = lower_case(typed.substr(0, longest_compared));
  const auto is_shortened = [&](std::string_view name) {
    return word.size() >= 3 && name.find(word) != name.npos;
  };
  if (std::ranges::count_if(names, is_shortened) == 1) return *std::ranges::find_if(names, is_shortened);

  // Letters in the wrong order count as one slip.
  const auto distance = [&](std::string_view name) {
    return std::ranges::is_permutation(word, name) ? 1
                                                   : edit_distance(word, name.substr(0, longest_compared));
  };
  const auto best = std::ranges::min_element(names, {}, distance);
  return best != names.end() && distance(*best) <= std::max<size_t>(word.size() / 3, 1) ? *best : "";
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
  const std::string_view closest = closest_name(typed, names);
  return closest.empty() ? fmt::format("choose {}", alternatives(names))
                         : fmt::format("did you mean {}?", closest);
}

}  // namespace zkgpu::cli
