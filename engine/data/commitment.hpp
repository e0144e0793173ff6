// A commitment as its prover and its verifier know it: the parameters of a tree, and its openings.
#pragma once

#include "engine/base/error.hpp"
#include "engine/data/matrix.hpp"
#include "engine/math/hash.hpp"

namespace zkgpu {

inline constexpr size_t most_matrices = 1024;

enum class Leaves { rows, digests };

constexpr std::string_view name_of(Leaves leaves) { return leaves == Leaves::rows ? "rows" : "digests"; }

// Returns the shape of `count` digests.
inline Shape digests_shape(const HashKind& hash, uint64_t count) {
  return {hash.has_lanes() ? ElementType(Words{sizeof(uint64_t)}) : hash.state_field(), count,
          hash.digest_length};
}

struct MatrixSize {
  uint64_t rows = 0;
  uint64_t row_length = 0;
  friend bool operator==(const MatrixSize&, const MatrixSize&) = default;
};

std::vector<MatrixSize> sizes_of(Operands matrices);

// All that gives a root its meaning. A verifier must know these from another source than the prover.
struct TreeParameters {
  Hash hash{};
  std::vector<MatrixSize> matrices{};
  Leaves leaves = Leaves::rows;
  uint64_t log_rows_per_leaf = 0;
  uint64_t cap_height = 0;

  // Returns the field of the matrices.
  [[nodiscard]] FieldId field() const {
    return leaves == Leaves::rows ? hash.data_field : hash.state_field();
  }
  // These two return the tallest matrix's height, and the sum of all rows' lengths.
  [[nodiscard]] uint64_t rows() const;
  [[nodiscard]] uint64_t row_length() const;
  [[nodiscard]] uint64_t leaf_count() const { return rows() >> log_rows_per_leaf; }
  [[nodiscard]] Shape cap() const { return digests_shape(hash, uint64_t{1} << cap_height); }
};

// Lists the parameters, for comparing two trees and for saying how they differ.
std::vector<Setting> settings_of(const TreeParameters& tree);

// Each row is its base elements.
using Rows = std::vector<std::vector<Element>>;

struct Opening {
  uint64_t index = 0;
  Rows rows;                     // of the leaf, or one of each matrix
  std::vector<Digest> siblings;  // from the leaves up
  friend bool operator==(const Opening&, const Opening&) = default;
};

// How the openings of several leaves give their siblings. Shared ones are those that no opened leaf leads to,
// listed layer by layer from the leaves, and in a layer by rising or falling index.
enum class Siblings { full_paths, shared_rising, shared_falling };

// Returns so many zero digests, which may be none.
Matrix zero_digests(const HashKind& hash, uint64_t count);

// Each of these is a matrix of one row, or of none where a document gave an empty one.
using PackedRows = std::vector<Matrix>;
PackedRows packed(FieldId field, const Rows& rows);
Rows unpacked(const PackedRows& rows);

// A proof opens some hundred thousand elements, so they stay as the device gave them.
struct Openings {
  std::vector<PackedRows> rows;  // for each leaf
  // A path for each leaf, or the one shared list, with a digest a row.
  std::vector<Matrix> siblings;
  friend bool operator==(const Openings&, const Openings&) = default;
};

}  // namespace zkgpu
