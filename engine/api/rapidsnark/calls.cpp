// rapidsnark's calls, over zkgpu's C interface alone.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <optional>

#include "prover.h"
#include "resident_keys.hpp"
#include "verifier.h"

using namespace zkgpu::rapidsnark;
using Size = unsigned long long;

namespace {

// A failure with a status of its own.
struct Refusal : std::runtime_error {
  Refusal(int own_status, const std::string& message) : std::runtime_error(message), status(own_status) {}
  int status;
};

void write_error(char* error, Size error_size, const char* message) {
  if (error != nullptr) std::snprintf(error, error_size, "%s", message);
}

int guarded(char* error, Size error_size, const auto& call) noexcept {
  try {
    call();
    return PROVER_OK;
  } catch (const std::exception& failure) {
    write_error(error, error_size, failure.what());
    const auto* refusal = dynamic_cast<const Refusal*>(&failure);
    return refusal == nullptr ? PROVER_ERROR : refusal->status;
  }
}

template <class T>
T* required(T* pointer, const std::string& name) {
  if (pointer == nullptr) throw std::invalid_argument(name + " is NULL");
  return pointer;
}

std::string_view bytes_of(const void* start, Size size, const std::string& name) {
  return {static_cast<const char*>(required(start, name)), size};
}

// Calls `use` with the file's bytes, mapped.
auto with_file(const char* path, const auto& use) {
  const size_t size = std::filesystem::file_size(required(path, "the key's path"));
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  void* const pages = file < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  const int cause = errno;
  if (file >= 0) close(file);
  if (pages == MAP_FAILED)
    throw std::system_error(cause, std::generic_category(), std::string("cannot read ") + path);
  const std::shared_ptr<void> mapping(pages, [size](void* start) { munmap(start, size); });
  return use(bytes_of(pages, size, "the key"));
}

template <class Word>
Word take(std::string_view& bytes) {
  Word word{};
  if (bytes.size() < sizeof word) throw std::out_of_range("the file is cut short");
  bytes.copy(reinterpret_cast<char*>(&word), sizeof word);
  bytes.remove_prefix(sizeof word);
  return word;
}

// A header of circom's files opens with some primes, each after its size, and goes on with counts. Returns
// the count of that index, or none where the file is of another kind or damaged.
std::optional<uint32_t> count_in_header(std::string_view file, std::string_view magic, uint32_t header_type,
                                        int primes, size_t index) try {
  if (!file.starts_with(magic)) return std::nullopt;
  file = file.substr(12);
  while (take<uint32_t>(file) != header_type) {
    const auto size = take<uint64_t>(file);
    file = file.substr(size);
  }
  take<uint64_t>(file);
  for (; primes > 0; --primes) {
    const auto size = take<uint32_t>(file);
    file = file.substr(size);
  }
  file = file.substr(index * sizeof(uint32_t));
  return take<uint32_t>(file);
} catch (const std::out_of_range&) {
  return std::nullopt;
}

// A value has at most 77 digits, two quotes, a comma and a space.
Size room_for_values(uint64_t count) { return 82 * count + 4; }
// That is so of bn254's coordinates too, and those of bls12-381 have 115 digits.
constexpr Size room_for_proof = 1200;

Size public_size_of(std::string_view zkey) {
  const std::optional<uint32_t> count = count_in_header(zkey, "zkey", 2, 2, 1);
  if (!count) throw std::invalid_argument("the key is no .zkey file, or is cut short");
  return room_for_values(*count);
}

struct Answer {
  char* proof;
  Size* proof_size;
  char* public_values;
  Size* public_size;
};

void prove(const Key& key, std::string_view wtns, const Answer& answer) {
  const Size proof_room = *required(answer.proof_size, "the proof's size"),
             public_room = *required(answer.public_size, "the public values' size");
  zkgpu_groth16_info info{};
  info.size = sizeof info;
  require(zkgpu_groth16_describe(key.handle.get(), &info), key);
  if (const auto wires = count_in_header(wtns, "wtns", 1, 1, 0); wires && *wires != info.wires) {
    throw Refusal(PROVER_INVALID_WITNESS_LENGTH, "the witness has " + std::to_string(*wires) +
                                                     " values, and the circuit " +
                                                     std::to_string(info.wires) + " wires");
  }
  char *proof = nullptr, *values = nullptr;
  require(zkgpu_groth16_prove_json(key.handle.get(), wtns.data(), wtns.size(), nullptr, &proof, &values),
          key);
  const std::unique_ptr<char, decltype(&zkgpu_text_free)> own_proof(proof, zkgpu_text_free),
      own_values(values, zkgpu_text_free);
  *answer.proof_size = std::strlen(proof);
  *answer.public_size = std::strlen(values);
  if (*answer.proof_size >= proof_room || *answer.public_size >= public_room) {
    // The next proof has other digits, and may be longer than this one.
    *answer.proof_size = room_for_proof;
    *answer.public_size = room_for_values(info.public_values);
    throw Refusal(PROVER_ERROR_SHORT_BUFFER, "a buffer is too small; the two sizes now say what is enough");
  }
  std::memcpy(required(answer.proof, "the proof's buffer"), proof, *answer.proof_size + 1);
  std::memcpy(required(answer.public_values, "the public values' buffer"), values, *answer.public_size + 1);
}

int create(void** prover, char* error, Size error_size, const auto& find_key) {
  return guarded(error, error_size, [&] {
    *required(prover, "the place for the prover") = nullptr;
    *prover = new Key(find_key());
  });
}

}  // namespace

void groth16_proof_size(Size* proof_size) {
  if (proof_size != nullptr) *proof_size = room_for_proof;
}

int groth16_public_size_for_zkey_buf(const void* zkey, Size zkey_size, Size* public_size, char* error,
                                     Size error_size) {
  return guarded(error, error_size, [&] {
    *required(public_size, "the place for the size") = public_size_of(bytes_of(zkey, zkey_size, "the key"));
  });
}

int groth16_public_size_for_zkey_file(const char* zkey_path, Size* public_size, char* error,
                                      Size error_size) {
  return guarded(error, error_size, [&] {
    *required(public_size, "the place for the size") = with_file(zkey_path, public_size_of);
  });
}

int groth16_prover_create(void** prover, const void* zkey, Size zkey_size, char* error, Size error_size) {
  return create(prover, error, error_size,
                [&] { return resident_key(bytes_of(zkey, zkey_size, "the key")); });
}

int groth16_prover_create_zkey_file(void** prover, const char* zkey_path, char* error, Size error_size) {
  return create(prover, error, error_size, [&] { return with_file(zkey_path, resident_key); });
}

void groth16_prover_destroy(void* prover) { delete static_cast<Key*>(prover); }

int groth16_prover_prove(void* prover, const void* wtns, Size wtns_size, char* proof, Size* proof_size,
                         char* public_values, Size* public_size, char* error, Size error_size) {
  return guarded(error, error_size, [&] {
    prove(*static_cast<Key*>(required(prover, "the prover")), bytes_of(wtns, wtns_size, "the witness"),
          {proof, proof_size, public_values, public_size});
  });
}

int groth16_prover(const void* zkey, Size zkey_size, const void* wtns, Size wtns_size, char* proof,
                   Size* proof_size, char* public_values, Size* public_size, char* error, Size error_size) {
  return guarded(error, error_size, [&] {
    prove(resident_key(bytes_of(zkey, zkey_size, "the key")), bytes_of(wtns, wtns_size, "the witness"),
          {proof, proof_size, public_values, public_size});
  });
}

int groth16_prover_zkey_file(const char* zkey_path, const void* wtns, Size wtns_size, char* proof,
                             Size* proof_size, char* public_values, Size* public_size, char* error,
                             Size error_size) {
  return guarded(error, error_size, [&] {
    prove(with_file(zkey_path, resident_key), bytes_of(wtns, wtns_size, "the witness"),
          {proof, proof_size, public_values, public_size});
  });
}

int groth16_verify(const char* proof, const char* public_values, const char* verification_key, char* error,
                   unsigned long error_size) {
  const auto length = [](const char* text) { return text == nullptr ? 0 : std::strlen(text); };
  const zkgpu_status status = zkgpu_groth16_verify(verification_key, length(verification_key), public_values,
                                                   length(public_values), proof, length(proof), nullptr);
  if (status == ZKGPU_OK) return VERIFIER_VALID_PROOF;
  write_error(error, error_size, zkgpu_last_error());
  return status == ZKGPU_CHECK_FAILED ? VERIFIER_INVALID_PROOF : VERIFIER_ERROR;
}
