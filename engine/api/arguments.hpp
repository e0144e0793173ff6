// From the C interface's structs, numbers and bytes to the engine's types. Each throws on a bad argument.
#pragma once

#include <algorithm>
#include <cstring>

#include "engine/api/handles.hpp"
#include "engine/io/files/source.hpp"

namespace zkgpu::api {

// A program built against an older header passes a shorter struct, whose missing members are zero. A longer
// one will do as long as it asks for nothing new.
template <class Options>
Options read_options(const Options* given) {
  Options options{};
  if (given == nullptr) return options;
  constexpr uint32_t most_bytes = 4096;
  if (given->size < sizeof given->size || given->size > most_bytes || given->size % alignof(Options) != 0) {
    throw bad_input("the options' size is {}; set it to the size of their struct", given->size);
  }
  const std::span bytes(reinterpret_cast<const unsigned char*>(given), given->size);
  const size_t known = std::min(bytes.size(), sizeof options);
  if (std::ranges::any_of(bytes.subspan(known), std::identity{})) {
    throw bad_input("the options use a member that this version of zkgpu does not have");
  }
  std::memcpy(&options, given, known);
  return options;
}

// The interface's numbers count from 1, in the order of `choices`, which therefore only ever grows at its
// end.
template <class Choice>
std::optional<Choice> choice_of(uint32_t number, std::string_view member,
                                std::initializer_list<Choice> choices) {
  if (number > choices.size())
    throw bad_input("{} is {}, which names nothing in this version of zkgpu", member, number);
  return number == 0 ? std::nullopt : std::optional(choices.begin()[number - 1]);
}

inline std::optional<uint64_t> unless_zero(uint64_t count) {
  return count == 0 ? std::nullopt : std::optional(count);
}

bool flag_of(uint64_t number, std::string_view member);
std::optional<Order> order_of(uint32_t number, std::string_view member);
// Falls back on the prover's hash.
HashId hash_of(uint32_t number, const Prover* prover, std::optional<FieldId> field);
std::optional<Permutation> instance_of(const zkgpu_poseidon2* instance, const HashKind& hash,
                                       Parameter member);

Shape shape_of(const zkgpu_shape* shape);
zkgpu_shape c_shape(const Shape& shape);

// The value must belong to this engine.
const Data& data_of(const zkgpu_value* value, std::string_view name, const Engine& engine);
// These two are for a list of at most `most_matrices` values. The first returns null for an empty one.
const zkgpu_value* first_of(const zkgpu_value* const* values, size_t count);
std::vector<Data> data_of(const zkgpu_value* const* values, size_t count, const Engine& engine);

// Checks that a caller's memory has exactly the size that is needed.
std::span<std::byte> host_bytes(const void* start, size_t bytes, uint64_t needed, std::string_view name);
// Writes the bytes at the start of `rest`, and moves that past them.
void append(std::span<const std::byte> bytes, std::span<std::byte>& rest);
Matrix borrowed_matrix(const void* start, size_t bytes, const Shape& shape, std::string_view name);
io::Source borrowed_file(const void* start, size_t bytes, const std::string& name);
std::vector<Element> elements_of(const void* start, size_t bytes, FieldId field, std::string_view name);
std::vector<std::vector<Element>> lists_of(const void* start, size_t count, size_t bytes_each, FieldId field,
                                           std::string_view name);
std::optional<Element> element_of(const void* start, FieldId field, std::string_view name);
// Returns nothing for NULL.
std::vector<Element> modulus_of(const void* start, size_t bytes, FieldId field);

// Fills in a struct whose size the caller has set.
template <class Info>
void write_info(Info* given, Info info) {
  info.size = required(given, "the info").size;
  if (info.size < sizeof info)
    throw bad_input("the info's size is {}; set it to the size of its struct", info.size);
  *given = info;
}

}  // namespace zkgpu::api
