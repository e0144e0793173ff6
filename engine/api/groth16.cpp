// Groth16's keys and proofs.
#include "engine/api/arguments.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/protocols/groth16/verifier.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

std::optional<Blinding> blinding_of(const void* scalars, FieldId field) {
  if (scalars == nullptr) return std::nullopt;
  Blinding blinding;
  std::memcpy(&blinding.rho, scalars, sizeof(Element));
  std::memcpy(&blinding.sigma, static_cast<const std::byte*>(scalars) + sizeof(Element), sizeof(Element));
  if (std::max(blinding.rho, blinding.sigma) >= field_of(field).modulus)
    throw bad_input("the blinding is not below the prime of {}", field_of(field).name);
  return blinding;
}

}  // namespace

zkgpu_status zkgpu_groth16_load(zkgpu_context* context, const void* zkey, size_t bytes,
                                zkgpu_groth16_key** key) {
  return make_handle(context, "the context", key, [&](Engine& engine) {
    if (bytes > PTRDIFF_MAX)
      throw bad_input("the key has {} bytes, which no memory holds; did finding its size fail?", bytes);
    const std::string_view contents(&required(static_cast<const char*>(zkey), "the key"), bytes);
    Groth16Prover prover(io::read_proving_key(io::Source::from_memory("the key", contents)));
    if (const std::optional<Error> forgery = evident_forgery(prover.key().verifying); forgery && engine.log)
      engine.log(forgery->remedy("").what());
    for (const Data& part : prover.parts()) engine.runner.keep_resident(part);
    return prover;
  });
}

zkgpu_status zkgpu_groth16_describe(const zkgpu_groth16_key* key, zkgpu_groth16_info* info) {
  return guarded([&] {
    const Circuit& circuit = required(key, "the key").prover.circuit();
    const uint32_t size = required(info, "the info").size;
    if (size < sizeof *info) throw bad_input("the info's size is {}; set it to the size of its struct", size);
    *info = {size, c_shape({circuit.field}).type, circuit.wires, circuit.public_values,
             coordinates_shape(circuit.field).bytes()};
  });
}

zkgpu_status zkgpu_groth16_prove(const zkgpu_groth16_key* key, const void* witness, size_t witness_bytes,
                                 const zkgpu_groth16_options* options, void* proof, size_t proof_bytes) {
  return with_engine(key, "the key", [&](Engine& engine) {
    const SecretWork secret;
    const auto given = read_options(options);
    const Circuit& circuit = key->prover.circuit();
    const std::span<std::byte> target =
        host_bytes(proof, proof_bytes, coordinates_shape(circuit.field).bytes(), "the memory for the proof");
    const Matrix wires =
        borrowed_matrix(witness, witness_bytes, {circuit.field, circuit.wires}, "the witness");
    if (const std::optional<uint64_t> wire = find_non_canonical(circuit.field, wires.bytes()))
      throw bad_input("the value of wire {} is not below the prime", *wire);
    const ProofRequest request{blinding_of(given.blinding, circuit.field),
                               flag_of(given.unchecked, "unchecked"),
                               flag_of(given.insecure_key, "insecure_key")};
    std::ranges::copy(coordinates_of(key->prover.prove(engine.runner, wires, request)).bytes(),
                      target.begin());
  });
}

void zkgpu_groth16_free(zkgpu_groth16_key* key) { free_handle(key); }
