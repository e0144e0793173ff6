// Fields, hashes and provers are records in constant tables.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <vector>

namespace zkgpu {

// Turns an id that is known at run time into a constant: calls `action` with it as a std::integral_constant.
template <const auto& Table, size_t Index = 0, class Id, class Action>
decltype(auto) with_constant_id(Id id, const Action& action) {
  if constexpr (Index + 1 < Table.size()) {
    if (id != Table[Index].id) return with_constant_id<Table, Index + 1>(id, action);
  }
  return action(std::integral_constant<Id, Table[Index].id>{});
}

// Whether each record stands at the index that its id says.
constexpr bool is_in_order(const auto& table) {
  for (size_t index = 0; index < table.size(); ++index) {
    if (static_cast<size_t>(table[index].id) != index) return false;
  }
  return true;
}

// Returns the record of that name, or null.
constexpr const auto* find_named(const auto& table, std::string_view name) {
  for (const auto& record : table) {
    if (record.name == name) return &record;
  }
  return static_cast<decltype(table.data())>(nullptr);
}

// Neighbours that share a name give it once.
std::vector<std::string_view> names_in(const auto& table, const auto& is_wanted) {
  std::vector<std::string_view> names;
  for (const auto& record : table) {
    if (is_wanted(record) && (names.empty() || names.back() != record.name)) names.push_back(record.name);
  }
  return names;
}

std::vector<std::string_view> names_in(const auto& table) {
  return names_in(table, [](const auto& /*record*/) { return true; });
}

}  // namespace zkgpu
