#include "engine/io/documents/program_json.hpp"

#include <charconv>

#include "engine/base/text.hpp"
#include "engine/io/documents/json.hpp"

namespace zkgpu::io {
namespace {

constexpr uint64_t program_version = 1;

struct TermName {
  std::string_view name;
  ProgramTerm::Kind kind;
  bool has_index;
};

constexpr auto term_names = std::to_array<TermName>({{"local", ProgramTerm::Kind::local, true},
                                                     {"next", ProgramTerm::Kind::next, true},
                                                     {"periodic", ProgramTerm::Kind::periodic, true},
                                                     {"public", ProgramTerm::Kind::public_value, true},
                                                     {"node", ProgramTerm::Kind::node, true},
                                                     {"first_row", ProgramTerm::Kind::first_row, false},
                                                     {"last_row", ProgramTerm::Kind::last_row, false},
                                                     {"transition", ProgramTerm::Kind::transition, false}});

// Returns the number of a text such as "[12]".
std::optional<uint32_t> index_in(std::string_view text) {
  if (!text.starts_with('[')) return std::nullopt;
  uint32_t index = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, failure] = std::from_chars(text.data() + 1, end, index);
  return failure == std::errc{} && std::string_view(rest, end) == "]" ? std::optional(index) : std::nullopt;
}

ProgramTerm read_term(const JsonValue& value, FieldId field) {
  const std::string_view text = value.node.text();
  if (text.empty() || consists_of(text.substr(0, 1), "-0123456789"))
    return {ProgramTerm::Kind::constant, static_cast<uint32_t>(value.element(field).words[0])};
  const std::string_view name = text.substr(0, text.find('['));
  if (const TermName* known = find_named(term_names, name)) {
    if (!known->has_index && name == text) return {known->kind};
    if (const auto index = index_in(text.substr(name.size())); index && known->has_index)
      return {known->kind, *index};
  }
  throw value.error(
      "{} is no term; give a number, local[I], next[I], periodic[I], public[I], node[I], first_row, last_row "
      "or transition",
      quote(text));
}

ProgramNode read_program_node(const JsonValue& value, FieldId field) {
  const std::vector<JsonValue> parts = value.items();
  if (parts.size() != 3) throw value.error(R"(a node has three parts, as in ["local[0]", "*", 2])");
  const std::string_view sign = parts[1].node.text();
  if (!is_among(sign, "+ - *")) throw parts[1].error(R"(an operation is "+", "-" or "*")");
  using enum ProgramNode::Operation;
  return {read_term(parts[0], field),
          sign == "+"   ? add
          : sign == "-" ? subtract
                        : multiply,
          read_term(parts[2], field)};
}

}  // namespace

ConstraintProgram read_program(const Source& source, Excess excess) {
  const JsonDocument json(source, excess);
  const JsonValue root = json.root();
  if (const JsonValue version = root["version"]; version.count() != program_version)
    throw version.error("this zkgpu reads programs of version {}, and not {}", program_version,
                        version.count());
  root.check_keys({"version", "field", "columns", "public_values", "periodic", "nodes", "constraints"});
  const Field* field = find_named(fields, lower_case(root["field"].node.text()));
  if (field == nullptr || !has_programs(*field))
    throw root["field"].error("\"field\" is {}", alternatives(names_in(fields, has_programs)));

  ConstraintProgram::Contents program{field->id, root["columns"].count()};
  if (const auto count = root.find("public_values")) program.public_values = count->count();
  if (const auto periodic = root.find("periodic")) program.periodic = periodic->arrays(field->id);
  program.nodes =
      root["nodes"].each([&](const JsonValue& node) { return read_program_node(node, field->id); });
  program.constraints =
      root["constraints"].each([&](const JsonValue& term) { return read_term(term, field->id); });
  return within(source.name(), [&] { return ConstraintProgram(std::move(program)); });
}

}  // namespace zkgpu::io
