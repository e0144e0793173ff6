#include "cli/usage/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "engine/base/text.hpp"

namespace zkgpu::cli {
namespace {

// Counts the insertions, deletions, changes and swaps of neighbours that turn one word into the other.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const size_t change = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string_view closest_name(std::string_view typed, std::span<const std::string_view> names) {
  constexpr size_t longest_compared = 64;
  const std::string word = lower_case(typed.substr(0, longest_compared));
  const auto is_shortened = [&](std::string_view name) {
    return word.size() >= 3 && name.find(word) != name.npos;
  };
  if (std::ranges::count_if(names, is_shortened) == 1) return *std::ranges::find_if(names, is_shortened);

  std::string_view best;
  size_t best_distance = std::max<size_t>(word.size() / 3, 1) + 1;
  for (const std::string_view name : names) {
    const size_t distance = edit_distance(word, name.substr(0, longest_compared));
    if (distance < best_distance) {
      best = name;
      best_distance = distance;
    }
  }
  return best;
}

bool differs_in_number(std::string_view typed, std::string_view name) {
  const auto digits_of = [](std::string_view word) {
    std::string digits;
    std::ranges::copy_if(word, std::back_inserter(digits), [](char c) { return c >= '0' && c <= '9'; });
    return digits;
  };
  return !name.starts_with(typed) && !name.ends_with(typed) &&
         !std::ranges::is_permutation(digits_of(typed), digits_of(name));
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
  const std::string_view closest = closest_name(typed, names);
  return closest.empty() ? fmt::format("choose {}", alternatives(names))
                         : fmt::format("did you mean {}?", closest);
}

}  // namespace zkgpu::cli
