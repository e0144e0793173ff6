#include "engine/io/documents/instance_json.hpp"
#include "engine/math/permutation.hpp"
#include "tests/fuzz/fuzzing.hpp"

// This also tries the lists of Keccak's digests.
void zkgpu::fuzz::try_input(std::string_view input) {
  const auto source = io::Source::from_memory("k.json", input);
  allow_refusal([&] { io::open_matrix(source, {Words{sizeof(uint64_t)}}).read(); });
  for (const Field& field : fields) {
    std::optional<Poseidon2> instance;
    allow_refusal([&] { instance = io::read_instance(source, field.id); });
    if (!instance) continue;
    require_canonical(io::instance_list(*instance));
    require(io::read_instance(io::Source::from_memory("k.json", io::instance_json(*instance)), field.id) ==
                *instance,
            "a round trip");
    const Permutation permutation(*instance);
    std::vector<Element> state(permutation.width, 1);
    const std::vector<Element> traced = permutation.trace(state).back();
    permutation.apply(state);
    require(state == traced, "the same state from both kinds of rounds");
  }
}
