#include "engine/io/documents/batch_request.hpp"

#include <nlohmann/json.hpp>

#include "engine/base/crypto/crypto.hpp"
#include "engine/base/text.hpp"
#include "engine/io/documents/json.hpp"

namespace zkgpu::io {
namespace {

// Returns the contents of the first long string that follows a key "wtns", at any depth, or nothing.
std::string_view long_wtns_in(std::string_view line) {
  constexpr std::string_view key = R"("wtns")";
  const std::string_view start = line.substr(0, limits::request.bytes);
  for (size_t at = start.find(key); at != start.npos; at = start.find(key, at + 1)) {
    const size_t open = start.find_first_not_of(": \t\r", at + key.size());
    if (open == start.npos || start[open] != '"' || start.substr(at, open - at).find(':') == start.npos)
      continue;
    const std::string_view value = line.substr(open + 1, line.find('"', open + 1) - open - 1);
    if (value.size() > limits::path_bytes && !value.ends_with('\\')) return value;
  }
  return {};
}

// Returns a member's value as a view of the line.
std::string_view spelling_of(const JsonValue& root, const Node& member) {
  const std::string_view text = root.source.text();
  const size_t end = &member == &root.node.items().back() ? text.rfind('}') : (&member + 1)->offset();
  const size_t colon = text.find(':', member.offset());
  return trim(text.substr(colon + 1, end - colon - 1), ", \t\r");
}

// A parser would round a long number, so an id is repeated as it is spelt, but in printable ASCII.
std::string id_of(std::string_view spelling) {
  std::string id;
  while (!spelling.empty()) {
    const std::string character(spelling.substr(0, std::max<size_t>(first_character(spelling).length, 1)));
    spelling.remove_prefix(character.size());
    const bool is_ascii = character.size() == 1 && character != "\x7f";
    id += is_space(character[0]) ? " "
          : is_ascii             ? character
                                 : std::string(unquoted(nlohmann::json(character).dump(-1, ' ', true)));
  }
  return id;
}

Source decoded(std::string_view base64) {
  // Some programs escape / or +, and some break base64 into lines.
  std::string plain;
  if (base64.find('\\') != base64.npos || base64.find('\n') != base64.npos) {
    const auto parsed = nlohmann::json::parse(fmt::format("\"{}\"", base64), nullptr, false);
    plain = parsed.is_string() ? parsed.get<std::string>() : std::string(base64);
    std::erase_if(plain, [](char c) { return c == '\r' || c == '\n'; });
    base64 = plain;
  }
  GrowingBytes bytes;
  const size_t most_bytes = base64.size() / 4 * 3 + 3;
  const std::span<std::byte> room = bytes.room(most_bytes).first(most_bytes);
  const std::optional<size_t> size = decode_base64(base64, room);
  bytes.advance(size.value_or(most_bytes));  // so that they are wiped even after a failure
  if (!size) throw bad_input("wtns is no base64; use the standard alphabet, with + and /, and its padding");
  return Source::from_bytes("the request's .wtns", std::move(bytes));
}

// `base64` was taken out of the line at `gap`, unless that is npos. Returns false, and reads nothing, where
// it was not the value of wtns.
bool read_members(std::string_view line, size_t gap, std::string_view base64, BatchRequest& request) {
  const Source source = Source::from_memory("the request", line);
  check_size(source, limits::request);
  const Tree tree = parse_json(source, limits::request);
  const Node object = tree.root();
  const JsonValue root{source, Excess::refuse, object};
  const auto wtns = root.find("wtns");
  if (gap != line.npos && (!wtns || spelling_of(root, wtns->node).data() + 1 != &source.text()[gap]))
    return false;

  if (const auto id = root.find("id")) request.id = id_of(spelling_of(root, id->node));
  if (failure_in([&] { root.check_keys({"id", "key", "witness", "wtns"}); }))
    throw bad_input("a request's members are id, key, witness and wtns, each at most once; this has more");
  const auto text_of = [&](std::string_view key) -> std::optional<std::string> {
    const auto member = root.find(key);
    if (!member) return std::nullopt;
    if (!spelling_of(root, member->node).starts_with('"')) throw bad_input("{} has to be a string", key);
    return std::string(member->node.text());
  };
  request.key = text_of("key");
  request.witness = text_of("witness");
  if (wtns && request.witness) throw bad_input("a request has witness or wtns, and not both");
  if (const auto text = text_of("wtns")) request.wtns = decoded(gap == line.npos ? *text : base64);
  return true;
}

}  // namespace

// A JSON parser takes longer over a witness than the device does, so a long string is kept from it.
void read_batch_request(std::string_view line, BatchRequest& request) {
  if (line.size() > limits::request_bytes)
    throw bad_input("this request is past the limit of {} bytes; give its witness as a file",
                    limits::request_bytes);
  if (const std::string_view base64 = long_wtns_in(line); !base64.empty()) {
    const auto gap = static_cast<size_t>(base64.begin() - line.begin());
    const std::string_view after = line.substr(gap + base64.size(), limits::request.bytes);
    if (read_members(fmt::format("{}{}", line.substr(0, gap), after), gap, base64, request)) return;
  }
  read_members(line.substr(0, limits::request.bytes + 1), line.npos, {}, request);
}

}  // namespace zkgpu::io
