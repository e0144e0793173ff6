#include "cli/usage/shared_options.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/ops/provers.hpp"

namespace zkgpu::cli {
namespace {

template <class Table>
std::vector<std::string_view> names_in(const Table& table) {
  std::vector<std::string_view> names(table.size());
  std::ranges::transform(table, names.begin(), &Table::value_type::name);
  return names;
}

const Option& shared_option(std::string_view name) {
  using enum ValueKind;
  static const std::vector<Option> table{
      {"field", choice, "FIELD", "The field", names_in(fields), 'f'},
      {"hash", choice, "HASH", "The hash, which implies the field", names_in(hashes)},
      {"like", choice, "PROVER", "Follow the conventions of a prover", names_in(provers)},

      {"width", count, "W", "Entries in a row of flat input"},
      {"ext", count, "D", "Base coefficients in an entry of flat input"},
      layout_option("layout", "What the file holds one after another (default rows)"),
      {"rows", count, "N", "Fail unless the first input has N rows"},
      {"from",
       choice,
       "FORMAT",
       "The input's format (default by name, then content)",
       {"bin", "json", "text"}},
      {"reduce", flag, "", "Take values of p or more mod p"},
      {"in-montgomery", flag, "", "The input is in Montgomery form"},
      {"random", range, "N", "Use N rows made by gen as input; with --bench, A..B sweeps by doubling"},
      {"seed", count, "S", "The seed of --random (default 1)"},

      {"output", file, "FILE", "Write the result here (default standard output)", {}, 'o'},
      {"to", choice, "FORMAT", "The output's format", {"bin", "json", "text"}},
      {"out-montgomery", flag, "", "Write the result in Montgomery form"},
      {"expect", file, "FILE", "Compare with a stored result, and write only to -o"},

      {"device", text, "DEVICE",
       "auto, gpu, cpu, an index or part of a name (default $ZKGPU_DEVICE, or auto)"},
      {"max-memory", bytes, "SIZE", "Use at most this much device memory, such as 512M or 8G"},
      {"verify", flag, "", "Compare every element with the CPU reference"},
      {"bench", flag, "", "Verify, then print timings in place of the result"},
      {"no-verify", flag, "", "Let --bench skip verification"},
      {"verbose", flag, "", "Log the device, the plan and the phases", {}, 'v'},
      {"quiet", flag, "", "Print no notices and no progress", {}, 'q'},
      {"help", flag, "", "Print this help", {}, 'h'},
      {"version", flag, "", "Print the version"},
  };
  const auto found = std::ranges::find(table, name, &Option::name);
  if (found == table.end()) throw std::logic_error("a command names a shared option that does not exist");
  return *found;
}

void append(OptionGroup& group, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) group.options.push_back(shared_option(name));
}

}  // namespace

OptionGroup shared_group(std::string_view title, std::initializer_list<std::string_view> names) {
  OptionGroup group{title, {}};
  append(group, names);
  return group;
}

OptionGroup mathematics_group(std::vector<Option> own) {
  OptionGroup group = shared_group("Mathematics", {"field", "hash", "like"});
  std::ranges::move(own, std::back_inserter(group.options));
  return group;
}

OptionGroup input_group(std::initializer_list<std::string_view> shaping) {
  OptionGroup group = shared_group("Input", shaping);
  append(group, {"rows", "from", "reduce", "in-montgomery", "random", "seed"});
  return group;
}

OptionGroup output_group() { return shared_group("Output", {"output", "to", "out-montgomery", "expect"}); }

OptionGroup running_group() {
  return shared_group("Running",
                      {"device", "max-memory", "verify", "bench", "no-verify", "verbose", "quiet", "help"});
}

Option report_format_option() {
  return {"to", ValueKind::choice, "FORMAT", "The report's format", {"text", "json"}};
}

Option order_option(std::string_view name, std::string_view help) {
  return {name, ValueKind::choice, "ORDER", help, {"natural", "bit-reversed"}};
}

Option layout_option(std::string_view name, std::string_view help) {
  return {name, ValueKind::choice, "LAYOUT", help, {"rows", "columns"}};
}

}  // namespace zkgpu::cli
