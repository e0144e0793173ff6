#include "engine/io/documents/point_json.hpp"

#include "engine/base/text.hpp"

namespace zkgpu::io {
namespace {

// Returns the items of an array, or the members of an object in the order of `keys`, each of which lists the
// names that it may have. Returns none unless the object has just those members.
std::vector<JsonValue> parts_of(const JsonValue& value, std::array<std::string_view, 2> keys) {
  if (value.node.kind() == Node::Kind::list) return value.items();
  std::vector<JsonValue> parts;
  for (const std::string_view names : keys) {
    const auto has_name = [&](const Node& member) { return is_among(lower_case(member.key()), names); };
    const auto member = std::ranges::find_if(value.node.items(), has_name);
    if (member == value.node.items().end() || value.node.items().size() != keys.size()) return {};
    parts.push_back({value.source, value.excess, *member});
  }
  return parts;
}

bool opens_with_object(const Source& source) {
  if (const std::optional<Node>& node = source.value())
    return node->kind() == Node::Kind::map ||
           (!node->items().empty() && node->items()[0].kind() == Node::Kind::map);
  std::string_view text = source.text();
  for (const std::string_view opening : {"[", "{", "\""}) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (!text.starts_with(opening) && opening != "[") return false;
    text.remove_prefix(text.starts_with(opening) ? 1 : 0);
  }
  return is_among(lower_case(text.substr(0, 2)), "x\" y\"");
}

}  // namespace

std::vector<Uint384> point_values(const JsonValue& point, const Group& group) {
  const auto malformed = [&] {
    return point.error("a point of {} is {}, or an object with just x and y", group.name(),
                       group.degree == 1 ? "[x, y, z]" : "[[x0, x1], [y0, y1], [z0, z1]]");
  };
  const std::vector<JsonValue> coordinates = parts_of(point, {"x", "y"});
  if (coordinates.size() != 2 && coordinates.size() != 3) throw malformed();
  std::vector<Uint384> values;
  for (const JsonValue& coordinate : coordinates) {
    const std::vector<JsonValue> parts =
        group.degree == 1 ? std::vector{coordinate} : parts_of(coordinate, {"c0 a0", "c1 a1"});
    if (parts.size() != group.degree || parts[0].node.is_collection()) throw malformed();
    for (const JsonValue& part : parts) values.push_back(part.integer());
  }
  return values;
}

std::optional<List> read_point_objects(const Source& source, const Group& group) {
  if (!opens_with_object(source)) return std::nullopt;
  const bool is_one = is_document(source);
  const JsonDocument json(source, Excess::refuse, limits::document,
                          is_one ? Node::Kind::map : Node::Kind::list);
  List list(sizeof(Uint384));
  list.inner_lengths = {2, group.degree};
  for (const JsonValue& point : is_one ? std::vector{json.root()} : json.root().items()) {
    if (point.node.kind() != Node::Kind::map)
      throw point.error("the first point is an object, and this is not");
    for (const Uint384& value : point_values(point, group)) list.append(value);
  }
  return list;
}

}  // namespace zkgpu::io
