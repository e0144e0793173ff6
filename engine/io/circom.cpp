#include "engine/io/circom.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "engine/io/circom_file.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/parallel.hpp"

namespace zkgpu::io {
namespace {

constexpr size_t value_bytes = sizeof(Element);
// A term is a wire and its coefficient. A key puts a matrix and a row before it.
constexpr size_t term_bytes = sizeof(uint32_t) + value_bytes;
constexpr size_t record_bytes = 2 * sizeof(uint32_t) + term_bytes;

constexpr uint64_t constraints_per_block = 1024;
constexpr uint64_t records_per_block = 4096;

// Checks the term that comes next.
void check_term(Section& section, const Circuit& circuit) {
  if (const auto wire = section.take<uint32_t>(); wire >= circuit.wires) {
    throw section.damaged(fmt::format("a term names wire {}, but there are {} wires", wire, circuit.wires));
  }
  if (section.take<Element>() >= field_of(circuit.field).modulus) {
    throw section.damaged("a coefficient is not below the prime");
  }
}

void check_wires(const Section& header, const Circuit& circuit) {
  if (circuit.public_values < circuit.wires) return;
  throw header.damaged(fmt::format("{} wires cannot hold the constant 1 and {} public values", circuit.wires,
                                   circuit.public_values));
}

// Adds up checked terms with one Montgomery product each: the witness is scaled beforehand by `factor`,
// which is R over the factor that the file's coefficients carry.
class TermAdder {
 public:
  TermAdder(const Circuit& circuit, const Matrix& witness, const Element& factor)
      : p_(field_of(circuit.field).modulus),
        p_inverse_(montgomery::word_inverse(p_.words[0])),
        scaled_(witness.shape()) {
    if (witness.shape().field != circuit.field || witness.shape().elements() != circuit.wires) {
      throw bad_input("the witness is not one of this circuit, which has {} wires", circuit.wires);
    }
    scale(circuit.field, factor, witness.bytes(), scaled_.writable_bytes());
  }

  void add(const std::byte* term, std::byte* sum) const {
    const auto value = load<Element>(scaled_.bytes().data() + load<uint32_t>(term) * value_bytes);
    const Element product =
        montgomery::multiply(load<Element>(term + sizeof(uint32_t)), value, p_, p_inverse_);
    store(sum, montgomery::subtract(load<Element>(sum), p_ - product, p_));
  }

 private:
  Element p_;
  uint64_t p_inverse_;
  Matrix scaled_;
};

// Whether `padded` is `rows`, then zeros.
bool is_padded(const Matrix& padded, const Matrix& rows) {
  const auto all = padded.bytes();
  const auto start = rows.bytes();
  return std::memcmp(all.data(), start.data(), start.size()) == 0 &&
         std::ranges::all_of(all.subspan(start.size()), [](std::byte byte) { return byte == std::byte{0}; });
}

Input read_wtns(const Source& source, FieldId circuit_field) {
  const CircomFile file(source, "wtns", 2);
  Section header = file.section(1, "header section");
  const FieldId field = header.take_field();
  if (field != circuit_field) {
    throw bad_input("{} is over {}, but the circuit is over {}; compute the witness from the same circuit",
                    source.name(), field_of(field).name, field_of(circuit_field).name);
  }
  const auto count = header.take<uint32_t>();
  const Section values = file.section(2, "section of values");
  values.expect_items(count, value_bytes);
  if (const std::optional<uint64_t> wire = find_excess(field, values.rest())) {
    throw values.damaged(fmt::format("the value of wire {} is not below the prime", *wire));
  }
  const auto offset = static_cast<size_t>(values.rest().data() - source.bytes().data());
  return {Matrix({.field = field, .rows = count}, source.share(offset))};
}

}  // namespace

R1cs::R1cs(Source source) : source_(std::move(source)) {
  const CircomFile file(source_, "r1cs", 1);
  Section header = file.section(1, "header section");
  circuit_.field = header.take_field();
  circuit_.wires = header.take<uint32_t>();
  circuit_.public_values = header.take<uint32_t>();   // outputs
  circuit_.public_values += header.take<uint32_t>();  // public inputs
  header.take(sizeof(uint32_t) + sizeof(uint64_t));   // private inputs and labels
  constraints_ = header.take<uint32_t>();
  check_wires(header, circuit_);
  if (auto uses = file.find(5, "section of custom gates"); uses && uses->take<uint32_t>() > 0) {
    throw bad_input("{} uses custom gates, which Groth16 cannot express", source_.name());
  }

  Section sums = file.section(2, "section of constraints");
  for (uint64_t first = 0; first < constraints_; first += constraints_per_block) {
    const std::byte* const start = sums.rest().data();
    for (uint64_t left = 3 * std::min(constraints_per_block, constraints_ - first); left > 0; --left) {
      for (auto terms = sums.take<uint32_t>(); terms > 0; --terms) check_term(sums, circuit_);
    }
    blocks_.emplace_back(start, sums.rest().data());
  }
  if (!sums.rest().empty())
    throw sums.damaged(fmt::format("more follows the header's {} constraints", constraints_));
}

ConstraintRows R1cs::evaluate(const Matrix& witness, InputRows input_rows) const {
  const TermAdder adder(circuit_, witness, factor_into(Form::montgomery, circuit_.field));
  const uint64_t appended = input_rows == InputRows::appended ? circuit_.public_values + 1 : 0;
  if (constraints_ + appended == 0) throw bad_input("{} has no constraints", source_.name());
  const Shape shape{.field = circuit_.field, .rows = constraints_ + appended};
  std::array<Matrix, 3> vectors{Matrix(shape), Matrix(shape), Matrix(shape)};
  parallel_ranges(blocks_.size(), 1, [&](uint64_t block, uint64_t /*end*/) {
    const std::byte* at = blocks_[block].data();
    const std::byte* const end = at + blocks_[block].size();
    for (uint64_t row = block * constraints_per_block; at < end; ++row) {
      for (Matrix& vector : vectors) {
        auto terms = load<uint32_t>(at);
        std::byte* const sum = &vector.writable_bytes()[row * value_bytes];
        for (at += sizeof terms; terms > 0; --terms, at += term_bytes) adder.add(at, sum);
      }
    }
  });
  for (uint64_t wire = 0; wire < appended; ++wire) vectors[0].set(constraints_ + wire, witness.get(wire));
  return {vectors[0], vectors[1], vectors[2]};
}

Zkey::Zkey(Source source) : source_(std::move(source)) {
  const CircomFile file(source_, "zkey", 1);
  if (const auto protocol = file.section(1, "protocol section").take<uint32_t>(); protocol != 1) {
    throw bad_input("{} is a key for protocol {}, not for Groth16; make one with snarkjs groth16 setup",
                    source_.name(), protocol);
  }
  Section header = file.section(2, "header section");
  const size_t coordinate_bytes = header.take(header.take<uint32_t>()).size();
  circuit_.field = header.take_field();
  circuit_.wires = header.take<uint32_t>();
  circuit_.public_values = header.take<uint32_t>();
  domain_size_ = header.take<uint32_t>();
  check_wires(header, circuit_);
  if (coordinate_bytes < value_bytes) throw header.damaged("the curve's prime is too short");
  if (!std::has_single_bit(domain_size_) || domain_size_ <= circuit_.public_values) {
    throw header.damaged(
        fmt::format("the domain's size {} is no power of two that holds the rows", domain_size_));
  }
  // The points are not needed, but they vouch for the domain's size, and so keep memory linear in the file.
  file.section(9, "section of H points").expect_items(domain_size_, 2 * coordinate_bytes);

  Section records = file.section(4, "section of coefficients");
  const auto count = records.take<uint32_t>();
  records.expect_items(count, record_bytes);
  const std::span<const std::byte> all = records.rest();
  const std::byte* start = all.data();
  bool sorted = true;
  for (uint32_t previous = 0; !records.rest().empty();) {
    const std::byte* const record = records.rest().data();
    const auto matrix = records.take<uint32_t>();
    const auto row = records.take<uint32_t>();
    if (matrix > 1 || row >= domain_size_) {
      throw records.damaged(fmt::format("there is no row {} of matrix {}", row, matrix));
    }
    check_term(records, circuit_);
    sorted = sorted && row >= previous;
    if (row > previous && static_cast<size_t>(record - start) >= records_per_block * record_bytes) {
      blocks_.emplace_back(start, record);
      start = record;
    }
    previous = row;
  }
  blocks_.emplace_back(start, records.rest().data());
  // snarkjs writes rows in order. In any other file two blocks could share one.
  if (!sorted) blocks_ = {all};
}

ConstraintRows Zkey::evaluate(const Matrix& witness) const {
  // A key's coefficients carry R twice.
  const TermAdder adder(circuit_, witness, factor_out_of(Form::montgomery, circuit_.field));
  const Shape shape{.field = circuit_.field, .rows = domain_size_};
  std::array<Matrix, 2> vectors{Matrix(shape), Matrix(shape)};
  parallel_ranges(blocks_.size(), 1, [&](uint64_t index, uint64_t /*end*/) {
    const std::span<const std::byte> block = blocks_[index];
    for (size_t at = 0; at < block.size(); at += record_bytes) {
      const auto [matrix, row] = load<std::array<uint32_t, 2>>(&block[at]);
      adder.add(&block[at + record_bytes - term_bytes], &vectors[matrix].writable_bytes()[row * value_bytes]);
    }
  });
  return {vectors[0], vectors[1], std::nullopt};
}

ConstraintRows Zkey::evaluate(const Matrix& witness, const R1cs& r1cs) const {
  const auto mismatch = [&](std::string_view what) {
    return bad_input("{} was not made from {}: their {} differ", source_.name(), r1cs.source().name(), what);
  };
  if (circuit_ != r1cs.circuit()) throw mismatch("fields, wires or public values");
  if (domain_size_ != std::bit_ceil(r1cs.constraints() + circuit_.public_values + 1)) throw mismatch("sizes");
  ConstraintRows rows = r1cs.evaluate(witness, InputRows::appended);
  const ConstraintRows own = evaluate(witness);
  if (!is_padded(own.a, rows.a) || !is_padded(own.b, rows.b)) throw mismatch("constraints");
  return rows;
}

Input read_witness(const Source& source, const Circuit& circuit, const ReadOptions& options) {
  Input input = !circom_kind(source).empty() || lower_case(source.path()).ends_with(".wtns")
                    ? read_wtns(source, circuit.field)
                    : read_matrix(source, {circuit.field, options.format, options.form, options.excess});
  const Shape shape = input.matrix.shape();
  if (shape.rows > 1 && shape.width() > 1) {
    throw bad_input("{} has rows of {} elements; a witness is a flat list", source.name(), shape.width());
  }
  if (shape.elements() != circuit.wires) {
    throw bad_input(
        "{} holds {} values, but the circuit has {} wires; compute the witness from the same circuit",
        source.name(), shape.elements(), circuit.wires);
  }
  if (const Element first = input.matrix.get(0); first != 1) {
    throw bad_input("{}: the first value is {}, but a witness opens with the constant 1", source.name(),
                    to_string(first));
  }
  input.matrix = input.matrix.reshaped({.field = circuit.field, .rows = circuit.wires});
  return input;
}

}  // namespace zkgpu::io
