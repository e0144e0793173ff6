#include "cli/task/mathematics.hpp"

#include "cli/usage/suggestion.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

std::string choices_of(const Options& options, std::string_view name) {
  return alternatives(options.usage().find(name)->choices);
}

}  // namespace

const Prover* chosen_prover(const Options& options) { return find_prover(options.text("like").value_or("")); }

const Prover* chosen_prover(const Options& options, bool (*suits)(const Prover&)) {
  const Prover* prover = chosen_prover(options);
  if (prover == nullptr || suits(*prover)) return prover;
  std::vector<std::string_view> suitable;
  for (const Prover& other : provers) {
    if (suits(other)) suitable.push_back(other.name);
  }
  throw bad_input("--like {} has no conventions for {}; choose {}, or drop --like", prover->name,
                  options.usage().name, alternatives(suitable));
}

FieldId chosen_field(const Options& options, std::optional<FieldId> of_input) {
  std::optional<FieldId> stated = options.choice<FieldId>("field");
  if (const auto hash = options.choice<HashId>("hash")) {
    check_hash(options, *hash, hash_of(*hash).state_field);
    stated = stated.value_or(hash_of(*hash).data_field);
  }
  if (stated && of_input && *stated != *of_input) {
    throw bad_input("--{} means {}, but the input is over {}; drop the option",
                    options.has("field") ? "field" : "hash", field_of(*stated).name,
                    field_of(*of_input).name);
  }
  if (stated) return *stated;
  if (of_input) return *of_input;
  if (const Prover* prover = chosen_prover(options); prover != nullptr && prover->field)
    return *prover->field;
  throw bad_input("no field is chosen; give --field {}", choices_of(options, "field"));
}

std::optional<HashId> implied_hash(const Options& options, std::optional<FieldId> of_input) {
  if (options.has("hash")) return options.choice<HashId>("hash");
  return default_hash(chosen_prover(options),
                      options.has("field") ? options.choice<FieldId>("field") : of_input);
}

HashId chosen_hash(const Options& options, std::optional<FieldId> of_input) {
  if (const auto hash = implied_hash(options, of_input)) return *hash;
  const std::string cause =
      options.has("like")
          ? fmt::format("--like {} has a hash only with --field babybear or koalabear", *options.text("like"))
          : "no hash is chosen";
  throw bad_input("{}; give --hash {}", cause, choices_of(options, "hash"));
}

void check_hash(const Options& options, HashId hash, FieldId input) {
  const Hash& used = hash_of(hash);
  if (options.choice<HashId>("hash").value_or(hash) != hash) {
    throw bad_input("--hash {} contradicts the input, which was made with {}; drop the option",
                    *options.text("hash"), used.name);
  }
  const FieldId stated = options.choice<FieldId>("field").value_or(input);
  if (stated != input && stated != used.data_field) {
    throw bad_input("--field {} does not fit {}, which hashes {} data; change the field or the hash",
                    field_of(stated).name, used.name, field_of(used.data_field).name);
  }
}

}  // namespace zkgpu::cli
