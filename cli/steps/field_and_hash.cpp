#include "cli/steps/field_and_hash.hpp"

#include "cli/results/sha256.hpp"
#include "engine/base/text.hpp"
#include "engine/io/documents/instance_json.hpp"

namespace zkgpu::cli {

const Prover* chosen_prover(const Options& options) {
  const Prover* prover = options[option::like].value_or(nullptr);
  const std::vector<std::string_view>& suited = options.usage().choices_of(option::like);
  if (prover == nullptr || std::ranges::count(suited, prover->name) > 0) return prover;
  throw bad_input("has no conventions for {}", options.usage().name)
      .about(parameter::prover, prover->name)
      .remedy(fmt::format("choose {}, or drop", alternatives(suited)), parameter::prover);
}

FieldId chosen_field(const Options& options, std::optional<FieldId> of_input) {
  std::optional<FieldId> stated = options[option::field];
  if (options.has(option::hash)) {
    const HashKind& hash = hash_of(*implied_hash(options, of_input));
    if (stated != hash.state_field()) check_hash(options, hash, hash.data_field);
    stated = stated.value_or(hash.data_field);
  }
  if (stated && of_input && *stated != *of_input) {
    throw bad_input("means {}, but the input is over {}; drop the option", field_of(*stated).name,
                    field_of(*of_input).name)
        .about(options.has(option::field) ? parameter::field : parameter::hash);
  }
  if (stated) return *stated;
  if (of_input) return *of_input;
  if (const Prover* prover = chosen_prover(options); prover != nullptr && prover->field)
    return *prover->field;
  throw bad_input("no field is chosen")
      .remedy("give", parameter::field, alternatives(options.usage().choices_of(option::field)));
}

std::optional<HashId> implied_hash(const Options& options, std::optional<FieldId> of_input) {
  const std::optional<FieldId> field = options.has(option::field) ? options[option::field] : of_input;
  if (const auto named = options[option::hash]) return hash_over(**named, field);
  const Prover* prover = chosen_prover(options);
  const bool has_instance = options.has(option::constants) || options.has(option::row_constants);
  return prover == nullptr && has_instance ? own_poseidon2(field) : default_hash(prover, field);
}

HashId chosen_hash(const Options& options, std::optional<FieldId> of_input) {
  if (const auto hash = implied_hash(options, of_input)) return *hash;
  const Prover* prover = chosen_prover(options);
  const auto has_hash = [&](const Field& field) { return default_hash(prover, field.id).has_value(); };
  const Error cause = prover == nullptr
                          ? bad_input("no hash is chosen")
                          : bad_input("has a hash only with {}",
                                      options.spelt(option::field, alternatives(names_in(fields, has_hash))))
                                .about(parameter::prover, prover->name);
  throw cause.remedy("give", parameter::hash, alternatives(options.usage().choices_of(option::hash)));
}

std::string hash_options(const HashKind& hash) {
  return fmt::format("--hash {}{}", hash.name,
                     needs_field(hash) ? fmt::format(" -f {}", field_of(hash.data_field).name) : "");
}

void check_hash(const Options& options, const HashKind& hash, FieldId input) {
  if (options[option::hash].value_or(&hash)->name != hash.name) {
    throw bad_input("contradicts the input, which was made with {}; drop the option", hash.name)
        .about(parameter::hash, options.text(option::hash));
  }
  if (options[option::field].value_or(input) != input) {
    throw bad_input("does not fit {}, which here takes {} elements; change the field or the hash", hash.name,
                    field_of(input).name)
        .about(parameter::field, options.text(option::field));
  }
}

Instances chosen_instances(const Options& options, const Inputs& inputs, const HashKind& hash) {
  const auto read = [&](const Typed<std::string>& option) -> std::optional<Permutation> {
    if (!options.has(option)) return std::nullopt;
    check_takes_instances(hash, option.parameter());
    const Poseidon2 instance =
        io::read_instance(inputs.document(options.text(option)), hash.state_field(), inputs.excess());
    return Permutation(instance, sha256(io::instance_list(instance), Form::canonical));
  };
  return {read(option::constants), read(option::row_constants), options[option::challenger].value_or(false)};
}

Hash with_instances(HashId hash, const Options& options, const Inputs& inputs,
                    const std::optional<io::InstanceLabels>& labels, std::string_view name) {
  Hash given{hash, chosen_instances(options, inputs, hash_of(hash))};
  if (labels) io::check_labels(*labels, given, name);
  return given;
}

}  // namespace zkgpu::cli
