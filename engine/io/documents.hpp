// The JSON objects of merkle and grind. Their elements are canonical here, whatever form the file has.
// Lengths of digests, states and paths are the caller's to judge, since some wrong ones are failed checks.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/io/matrix_reader.hpp"
#include "engine/ops/opening.hpp"

namespace zkgpu::io {

using Elements = std::vector<Element>;

struct MerkleDocument {
  HashId hash{};
  uint64_t rows = 0;  // this and `width` may be missing from a document with no openings
  uint64_t width = 0;
  Leaves leaves = Leaves::rows;
  unsigned log_rows_per_query = 0;  // below 64, as is cap_height
  unsigned cap_height = 0;
  Form form = Form::canonical;  // of every element in the file
  std::vector<Elements> cap;    // the root alone where cap_height is 0
  std::vector<Opening> openings;
};

// Whether the source holds a JSON object, and so no list.
bool is_document(const Source& source);

MerkleDocument read_merkle_document(const Source& source, Excess excess = Excess::refuse);
// One line, with its end.
std::string merkle_json(const MerkleDocument& document);

struct SpongeInput {
  Elements state;
  uint64_t absorb_index = 0;
  Elements pending;
};

struct Observe {
  Elements elements;
};
struct ObserveDigest {
  Elements digest;
};
struct Sample {
  uint64_t count = 0;
};
using Script = std::vector<std::variant<Observe, ObserveDigest, Sample>>;

struct GrindInput {
  HashId hash{};
  std::variant<SpongeInput, Script> start;
};

// A merkle document becomes the script that observes its root, under its own hash and form: the caller
// compares that hash with the one asked for. A sponge or a script needs `hash`.
GrindInput read_grind_input(const Source& source, std::optional<HashId> hash, Form form = Form::canonical,
                            Excess excess = Excess::refuse);
// One line, with its end.
std::string grind_json(uint64_t witness, unsigned bits);

// Stored results, each a list or a document. `form` is a list's; a document says its own.
Input read_expected_cap(const Source& source, HashId hash, Form form, Excess excess);
Input read_expected_witness(const Source& source, HashId hash, Excess excess);

}  // namespace zkgpu::io
