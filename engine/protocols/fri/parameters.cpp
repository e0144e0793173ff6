#include "engine/protocols/fri/parameters.hpp"

#include "engine/base/text.hpp"
#include "engine/ops/checks.hpp"
#include "engine/ops/provers.hpp"

namespace zkgpu {

FriParameters default_parameters(const Prover& prover, const Hash& hash) {
  return {&prover, hash, prover.fri->blowup, prover.fri->queries};
}

void check_parameters(const FriParameters& parameters) {
  const Prover& prover = *parameters.prover;
  const auto suits = [&](const HashKind& hash) { return has_hash(prover, hash); };
  if (!suits(parameters.hash)) {
    throw bad_input("is no hash of {}", prover.name)
        .about(parameter::hash, parameters.hash.name)
        .remedy("use " + alternatives(names_in(hashes, suits)));
  }
  check_power_in_range(parameter::blowup, parameters.blowup, 2, pow2(parameters.field().two_adicity));
  check_range(parameter::queries, parameters.queries, 1, FriParameters::most_queries);
}

std::vector<Setting> settings_of(const FriParameters& parameters) {
  return {{parameter::prover, std::string(parameters.prover->name)},
          {parameter::field, std::string(parameters.field().name)},
          {parameter::hash, std::string(parameters.hash.name)},
          {parameter::blowup, std::to_string(parameters.blowup)},
          {parameter::queries, std::to_string(parameters.queries)}};
}

const Extension& extension_of(const FriParameters& parameters) {
  const FieldId field = parameters.field().id;
  return *find_extension(field, parameters.prover->fold->degree_over(field));
}

void check_length(const Field& field, uint64_t rows, uint64_t blowup, std::string_view what) {
  if (!std::has_single_bit(rows)) throw bad_input("{} has {} rows, which is not a power of two", what, rows);
  check_two_adicity(field, floor_log2(rows) + floor_log2(blowup));
}

}  // namespace zkgpu
