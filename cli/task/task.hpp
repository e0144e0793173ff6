// What a command makes of its options: all shapes and checks settled, and nothing computed yet.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/io/documents.hpp"
#include "engine/runner/data.hpp"

namespace zkgpu::cli {

class Session;

// A matrix, and the way that its file spells it.
struct Outline {
  Shape shape;
  io::Format format = io::Format::bin;
  std::optional<io::Nesting> nesting{};

  [[nodiscard]] Outline with_shape(const Shape& other) const { return {other, format, nesting}; }
};

// From a file, from --random, or from an earlier step. The last two have no elements until asked.
struct Operand {
  Outline outline;
  std::function<Data(Session&)> data;

  [[nodiscard]] const Shape& shape() const { return outline.shape; }
};

struct Work {
  Spec spec;
  std::vector<Operand> operands;

  [[nodiscard]] std::vector<Shape> shapes() const;
  [[nodiscard]] std::vector<Data> data(Session& session) const;
};

struct Product {
  Data values;  // the matrix, the root or cap, or the witness: what --expect and later steps see
  std::vector<Opening> openings{};
  std::optional<Data> tree{};
};

enum class ResultKind {
  matrix,
  commitment,
  witness,
  checked_commitment,  // written nowhere
};

// Inputs times any c give the result times c, or times c^2, or neither.
enum class Homogeneity { none, linear, quadratic };

struct Task {
  Outline result;
  ResultKind kind = ResultKind::matrix;
  io::MerkleDocument heading{};        // of a commitment, all but its digests; of a witness, the hash
  Order order = Order::natural;        // of the result's rows, for a command that has an option for it
  std::optional<NttSpec> transform{};  // that makes the result
  Homogeneity homogeneity = Homogeneity::none;
  std::function<Product(Session&)> run{};
  std::function<Work(Session&)> timed{};  // what --bench times; empty where no device has a part
  // Where set, makes the result piece by piece, so that it can be written without `run` and held nowhere.
  std::function<void(const ByteSink&)> pieces{};
};

// The task whose result is that of one spec, spelt as its first operand is.
Task matrix_task(Work work, Homogeneity homogeneity);

}  // namespace zkgpu::cli
