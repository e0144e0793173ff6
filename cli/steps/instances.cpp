#include "cli/steps/instances.hpp"

#include "cli/steps/sha256.hpp"
#include "engine/io/documents/instance_json.hpp"

namespace zkgpu::cli {

Instances chosen_instances(const Options& options, const Inputs& inputs, const HashKind& hash) {
  const auto read = [&](const Single<std::string>& option) -> std::optional<Permutation> {
    if (!options.has(option)) return std::nullopt;
    check_takes_instances(hash, option.parameter());
    const Poseidon2 instance =
        io::read_instance(inputs.side_document(options.text(option)), hash.state_field(), inputs.excess());
    return Permutation(instance, sha256(io::instance_list(instance), Form::canonical));
  };
  return {read(option::constants), read(option::row_constants), options[option::challenger].value_or(false)};
}

Hash with_named_instances(HashId hash, const io::InstanceLabels& labels, std::string_view name,
                          const Options& options, const Inputs& inputs) {
  Hash given = with_instances(hash, options, inputs);
  io::check_labels(labels, given, name);
  return given;
}

}  // namespace zkgpu::cli
