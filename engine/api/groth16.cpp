// Groth16's keys and proofs.
#include "engine/api/arguments.hpp"
#include "engine/io/circom/circom.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/io/documents/groth16_json.hpp"
#include "engine/io/documents/groth16_reader.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

KeyFile load_key(Engine& engine, const io::Source& source) {
  Groth16Prover prover(io::read_proving_key(source));
  if (const std::optional<Error> forgery = evident_forgery(prover.key().verifying); forgery && engine.log)
    engine.log(forgery->remedy("").what());
  engine.runner.make_resident(prover.parts());
  return {prover, source.bytes()};
}

std::optional<Blinding> blinding_of(const void* scalars, FieldId field) {
  if (scalars == nullptr) return std::nullopt;
  Blinding blinding;
  std::memcpy(&blinding.rho, scalars, sizeof(Element));
  std::memcpy(&blinding.sigma, static_cast<const std::byte*>(scalars) + sizeof(Element), sizeof(Element));
  if (std::max(blinding.rho, blinding.sigma) >= field_of(field).modulus)
    throw bad_input("the blinding is not below the prime of {}", field_of(field).name);
  return blinding;
}

// `read` returns the witness, and `write` takes the proof and its public wires. The proof is tested once the
// context is free for the next caller.
zkgpu_status prove_with(const zkgpu_groth16_key* key, const zkgpu_groth16_options* options, const auto& read,
                        const auto& write) {
  Matrix public_wires;
  Proof proof;
  bool is_unchecked = false;
  const zkgpu_status status = with_engine(key, "the key", [&](Engine& engine) {
    const SecretWork secret;
    const auto given = read_options(options);
    const Circuit& circuit = key->file.prover.circuit();
    const Matrix witness = read(circuit);
    is_unchecked = flag_of(given.unchecked, "unchecked");
    proof = key->file.prover.prove(
        engine.runner, witness,
        {blinding_of(given.blinding, circuit.field), true, flag_of(given.insecure_key, "insecure_key")});
    public_wires = public_wires_of(circuit, witness);
  });
  if (status != ZKGPU_OK) return status;
  return guarded([&] {
    if (!is_unchecked) key->file.prover.checker()->check(public_wires, proof);
    write(proof, public_wires);
  });
}

using Text = std::unique_ptr<char, decltype(&zkgpu_text_free)>;

Text text_of_line(const std::string& line) {
  Text text(strndup(line.data(), line.size() - 1), zkgpu_text_free);
  if (!text) throw std::bad_alloc();
  return text;
}

}  // namespace

zkgpu_status zkgpu_groth16_load(zkgpu_context* context, const void* zkey, size_t bytes,
                                zkgpu_groth16_key** key) {
  return make_handle(context, "the context", key, [&](Engine& engine) {
    const std::span<const std::byte> given = borrowed_file(zkey, bytes, "the key").bytes();
    return load_key(engine, io::Source::from_memory(
                                "the key", {reinterpret_cast<const char*>(given.data()), given.size()}));
  });
}

zkgpu_status zkgpu_groth16_load_file(zkgpu_context* context, const char* path, zkgpu_groth16_key** key) {
  return make_handle(context, "the context", key, [&](Engine& engine) {
    const std::string name = &required(path, "the path");
    return load_key(engine, io::Source::open(name == "-" ? "./-" : name, {.is_copied = true}));
  });
}

// This takes no turn on the context, so it overlaps another thread's proof.
int zkgpu_groth16_matches(const zkgpu_groth16_key* key, const void* zkey, size_t bytes) {
  if (key == nullptr || zkey == nullptr || bytes != key->file.bytes.size()) return 0;
  const auto* const given = static_cast<const std::byte*>(zkey);
  bool is_same = false;
  guarded([&] {
    constexpr size_t piece_bytes = 1 << 20;
    const auto differs = [&](uint64_t piece) {
      const size_t at = piece * piece_bytes;
      return std::memcmp(&key->file.bytes[at], given + at, std::min(piece_bytes, bytes - at)) != 0;
    };
    ThreadPool threads(key->engine->most_threads);
    const ThreadPool::Use use(&threads);
    is_same = !differs(0) && !find_first(1, ceil_div(bytes, piece_bytes), 8, differs);
  });
  return is_same ? 1 : 0;
}

zkgpu_status zkgpu_groth16_describe(const zkgpu_groth16_key* key, zkgpu_groth16_info* info) {
  return guarded([&] {
    const Circuit& circuit = required(key, "the key").file.prover.circuit();
    write_info(info, {0, c_shape({circuit.field}).type, circuit.wires, circuit.public_values,
                      coordinates_shape(circuit.field).bytes()});
  });
}

zkgpu_status zkgpu_groth16_prove(const zkgpu_groth16_key* key, const void* witness, size_t witness_bytes,
                                 const zkgpu_groth16_options* options, void* proof, size_t proof_bytes) {
  std::span<std::byte> target;
  const auto read = [&](const Circuit& circuit) {
    target =
        host_bytes(proof, proof_bytes, coordinates_shape(circuit.field).bytes(), "the memory for the proof");
    Matrix wires = borrowed_matrix(witness, witness_bytes, {circuit.field, circuit.wires}, "the witness");
    if (const std::optional<uint64_t> wire = find_non_canonical(circuit.field, wires.bytes()))
      throw bad_input("the value of wire {} is not below the prime", *wire);
    return wires;
  };
  return prove_with(key, options, read, [&](const Proof& made, const Matrix& /*public_wires*/) {
    std::ranges::copy(coordinates_of(made).bytes(), target.begin());
  });
}

zkgpu_status zkgpu_groth16_prove_json(const zkgpu_groth16_key* key, const void* wtns, size_t wtns_bytes,
                                      const zkgpu_groth16_options* options, char** proof_json,
                                      char** public_json) {
  for (char** const place : {proof_json, public_json}) {
    if (place != nullptr) *place = nullptr;
  }
  const auto read = [&](const Circuit& circuit) {
    required(proof_json, "the place for the proof");
    required(public_json, "the place for the public values");
    return io::read_witness(borrowed_file(wtns, wtns_bytes, "the .wtns"), circuit);
  };
  return prove_with(key, options, read, [&](const Proof& made, const Matrix& public_wires) {
    Text proof = text_of_line(io::proof_json(made)), values = text_of_line(io::public_json(public_wires));
    *proof_json = proof.release();
    *public_json = values.release();
  });
}

void zkgpu_text_free(char* text) { std::free(text); }

void zkgpu_groth16_free(zkgpu_groth16_key* key) { free_handle(key); }

zkgpu_status zkgpu_groth16_verify(const void* key, size_t key_bytes, const void* public_values,
                                  size_t public_bytes, const void* proof, size_t proof_bytes,
                                  const zkgpu_verify_options* options) {
  return guarded([&] {
    const auto given = read_options(options);
    const VerifyingKey verifying = io::read_verifying_key(borrowed_file(key, key_bytes, "the key"));
    check_fit_to_verify(verifying, flag_of(given.insecure_key, "insecure_key"));
    const FieldId curve = verifying.alpha.group().curve;
    const uint64_t count = verifying.public_wires.shape().rows - 1;
    const io::Source list = borrowed_file(public_values, public_bytes, "the list of public values");
    verify_claims(verifying, io::read_public_wires(list, curve, count), list.name(),
                  io::read_proof(borrowed_file(proof, proof_bytes, "the proof"), curve,
                                 {.is_ethereum = flag_of(given.ethereum, "ethereum")}, count));
  });
}
