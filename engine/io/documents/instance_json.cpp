#include "engine/io/documents/instance_json.hpp"

#include "engine/data/region.hpp"
#include "engine/io/documents/array_printer.hpp"
#include "engine/io/documents/document_reader.hpp"

namespace zkgpu::io {
namespace {

using Rows = Poseidon2Request::Rows;

// An array of the file. One that is flat has a single row here.
struct Member {
  std::string_view key;
  Rows rows;
  bool is_flat;
};

std::vector<Member> members_of(const Poseidon2& instance) {
  const auto cut = [](std::span<const Element>& elements, size_t count, size_t length) {
    Rows rows;
    for (; rows.size() < count; elements = elements.subspan(length))
      rows.emplace_back(elements.begin(), elements.begin() + static_cast<ptrdiff_t>(length));
    return rows;
  };
  std::span<const Element> block = instance.block, constants = instance.round_constants;
  return {{"m4", cut(block, 4, 4), false},
          {"diagonal", {instance.diagonal}, true},
          {"initial", cut(constants, instance.initial_rounds, instance.width()), false},
          {"partial", cut(constants, 1, instance.partial_rounds), true},
          {"final", cut(constants, instance.final_rounds, instance.width()), false}};
}

std::optional<std::string> first_difference(const Member& own, const Member& expected) {
  if (own.rows.size() != expected.rows.size())
    return fmt::format("{} has {} rows, expected {}", own.key, own.rows.size(), expected.rows.size());
  for (size_t row = 0; row < own.rows.size(); ++row) {
    const std::vector<Element>&ours = own.rows[row], &theirs = expected.rows[row];
    const std::string name = own.is_flat ? std::string(own.key) : fmt::format("{}[{}]", own.key, row);
    if (ours.size() != theirs.size())
      return fmt::format("{} has {} elements, expected {}", name, ours.size(), theirs.size());
    if (const auto [a, b] = std::ranges::mismatch(ours, theirs); a != ours.end())
      return fmt::format("{}[{}] is {}, expected {}", name, a - ours.begin(), to_string(*a), to_string(*b));
  }
  return std::nullopt;
}

}  // namespace

Poseidon2 read_instance(const Source& source, FieldId field, Excess excess) {
  const DocumentReader json(source, excess);
  const Node& root = json.root();
  json.check_keys(root, {"initial", "partial", "final", "sbox", "m4", "diagonal"});
  Poseidon2Request request{.field = field,
                           .initial = json.arrays(json.get(root, "initial"), field),
                           .partial = json.elements(json.get(root, "partial"), field),
                           .final = json.arrays(json.get(root, "final"), field)};
  if (const Node* sbox = root.find("sbox")) request.sbox_degree = json.count(*sbox);
  if (const Node* block = root.find("m4")) request.block = json.arrays(*block, field);
  if (const Node* diagonal = root.find("diagonal")) request.diagonal = json.elements(*diagonal, field);
  return within(source.name(), [&] { return requested_instance(request); });
}

std::string instance_json(const Poseidon2& instance) {
  std::string text = fmt::format("{{\"sbox\": {}", instance.sbox_degree);
  for (const auto& [key, rows, is_flat] : members_of(instance)) {
    std::vector<std::string> lines;
    for (const std::vector<Element>& row : rows) lines.push_back(ArrayPrinter()(row));
    text += is_flat ? fmt::format(",\n \"{}\": {}", key, lines[0])
                    : fmt::format(",\n \"{}\": [\n  {}]", key, fmt::join(lines, ",\n  "));
  }
  return text + "}\n";
}

Matrix instance_list(const Poseidon2& instance) {
  const uint64_t count = 1 + instance.block.size() + instance.width() + instance.round_constants.size();
  return matrix_of_rows(
      {instance.field, count},
      Rows{{instance.sbox_degree}, instance.block, instance.diagonal, instance.round_constants});
}

std::optional<std::string> first_difference(const Poseidon2& instance, const Poseidon2& expected) {
  if (instance.sbox_degree != expected.sbox_degree)
    return fmt::format("sbox is {}, expected {}", instance.sbox_degree, expected.sbox_degree);
  const std::vector<Member> ours = members_of(instance), theirs = members_of(expected);
  for (size_t i = 0; i < ours.size(); ++i) {
    if (auto difference = first_difference(ours[i], theirs[i])) return difference;
  }
  return std::nullopt;
}

}  // namespace zkgpu::io
