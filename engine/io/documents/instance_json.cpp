#include "engine/io/documents/instance_json.hpp"

#include "engine/data/region.hpp"
#include "engine/io/documents/array_printer.hpp"
#include "engine/io/documents/json.hpp"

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

}  // namespace

Poseidon2 read_instance(const Source& source, FieldId field, Excess excess) {
  const JsonDocument json(source, excess);
  const JsonValue root = json.root();
  root.check_keys({"initial", "partial", "final", "sbox", "m4", "diagonal"});
  Poseidon2Request request{.field = field,
                           .initial = root["initial"].arrays(field),
                           .partial = root["partial"].elements(field),
                           .final = root["final"].arrays(field)};
  if (const auto sbox = root.find("sbox")) request.sbox_degree = sbox->count();
  if (const auto block = root.find("m4")) request.block = block->arrays(field);
  if (const auto diagonal = root.find("diagonal")) request.diagonal = diagonal->elements(field);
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

std::vector<std::string> instance_places(const Poseidon2& instance) {
  std::vector<std::string> places{"sbox"};
  for (const auto& [key, rows, is_flat] : members_of(instance)) {
    for (size_t row = 0; row < rows.size(); ++row) {
      for (size_t i = 0; i < rows[row].size(); ++i)
        places.push_back(is_flat ? fmt::format("{}[{}]", key, i) : fmt::format("{}[{}][{}]", key, row, i));
    }
  }
  return places;
}

}  // namespace zkgpu::io
