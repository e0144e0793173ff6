// A line is "signal,wire,component,name". The wire is -1 where the compiler has optimised the signal away.
#include "engine/io/circom/symbols.hpp"

#include <charconv>

#include "engine/base/text.hpp"
#include "engine/io/matrices/format.hpp"

namespace zkgpu::io {
namespace {

// Reads a number and its comma, and moves the line past them.
std::optional<int64_t> take_column(std::string_view& line) {
  int64_t number = 0;
  const auto [end, status] = std::from_chars(line.begin(), line.end(), number);
  if (status != std::errc{} || end == line.end() || *end != ',') return std::nullopt;
  line = {end + 1, line.end()};
  return number;
}

}  // namespace

void read_symbols(const Source& source, const Circuit& circuit, std::map<uint64_t, std::string>& names) {
  refuse_if_packed(source);
  const std::string_view text = source.text();
  if (trim(text, " \t\r\n").empty()) throw bad_input("{} is empty", source.name());
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of("\r\n", start), text.size());
    std::string_view line = trim(text.substr(start, end - start));
    if (line.empty()) continue;
    const auto signal = take_column(line), wire = take_column(line), component = take_column(line);
    if (!signal || !wire || !component || *wire < -1)
      throw source.error(start, "a line of circom's .sym is three numbers and a name, with commas, in UTF-8");
    if (*wire < 0) continue;
    if (static_cast<uint64_t>(*wire) >= circuit.wires) {
      throw source.error(start, "this names wire {}, but the circuit has {}; compile both files in one run",
                         *wire, circuit.wires);
    }
    if (const auto wanted = names.find(static_cast<uint64_t>(*wire));
        wanted != names.end() && wanted->second.empty())
      wanted->second = line;
  }
}

}  // namespace zkgpu::io
