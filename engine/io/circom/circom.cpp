#include "engine/io/circom/circom.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/circom/circom_file.hpp"

namespace zkgpu::io {
namespace {

// Checks the term that comes next.
void check_term(Section& section, const Circuit& circuit) {
  if (const auto wire = section.take<uint32_t>(); wire >= circuit.wires) {
    throw section.damaged(fmt::format("a term names wire {}, but there are {} wires", wire, circuit.wires));
  }
  if (section.take<Element>() >= field_of(circuit.field).modulus) {
    throw section.damaged("a coefficient is not below the prime");
  }
}

Matrix read_wtns(const Source& source, FieldId circuit_field) {
  const CircomFile file(source, "wtns", 2);
  Section header = file.section(1, "header section");
  const FieldId field = header.take_field();
  if (field != circuit_field) {
    throw bad_input("{} is over {}, but the circuit is over {}; compute the witness from the same circuit",
                    source.name(), field_of(field).name, field_of(circuit_field).name);
  }
  const auto count = header.take<uint32_t>();
  Section values = file.section(2, "section of values");
  Matrix witness = values.take_all({field, count});
  if (const std::optional<uint64_t> wire = find_non_canonical(field, witness.bytes()))
    throw bad_input("{}: the value of wire {} is not below the prime; the file is damaged, so make it again",
                    source.name(), *wire);
  return witness;
}

// The reader's own messages and notices would quote the text.
Matrix read_secret_list(const Source& source, const ReadOptions& options) {
  if (!source.value() && source.bytes().empty())
    throw bad_input("{} is empty; did the witness generator fail?", source.name());
  if (detect_format(source, options.format) == Format::json && !options.format && is_document(source)) {
    throw bad_input(
        "{} is a JSON object, such as the circuit's input, and a witness is a value for each wire; compute "
        "it with snarkjs wtns calculate, or with circom's generate_witness.js",
        source.name());
  }
  try {
    return open_matrix(source, options).read();
  } catch (const Error& error) {
    if (error.failure() != Failure::input) throw;
    throw bad_input(
        "this is no list of integers below the {0} prime; a witness is not quoted here, but zkgpu convert -f "
        "{0} says what is wrong with it",
        field_of(options.type.field()).name)
        .within(error.place().empty() ? source.name() : trim(error.place(), ": "));
  }
}

}  // namespace

R1cs read_r1cs(const Source& source) {
  if (source.value() || trim(source.text(), " \t\r\n").starts_with('{')) return read_r1cs_json(source);
  R1cs r1cs{.circuit = {}, .owner = source.share()};
  Circuit& circuit = r1cs.circuit;
  const CircomFile file(source, "r1cs", 1);
  Section header = file.section(1, "header section");
  circuit.field = header.take_field();
  circuit.wires = header.take<uint32_t>();
  circuit.public_values = header.take<uint32_t>();   // outputs
  circuit.public_values += header.take<uint32_t>();  // public inputs
  header.take(sizeof(uint32_t) + sizeof(uint64_t));  // private inputs and labels
  r1cs.constraints = header.take<uint32_t>();
  check_wires(header, circuit);
  if (auto uses = file.find(5, "section of custom gates"); uses && uses->take<uint32_t>() > 0) {
    throw bad_input("{} uses custom gates, which Groth16 cannot express", source.name());
  }

  Section sums = file.section(2, "section of constraints");
  for (uint64_t first = 0; first < r1cs.constraints; first += R1cs::constraints_per_block) {
    const std::byte* const start = sums.rest().data();
    for (uint64_t left = 3 * std::min(R1cs::constraints_per_block, r1cs.constraints - first); left > 0;
         --left) {
      for (auto terms = sums.take<uint32_t>(); terms > 0; --terms) check_term(sums, circuit);
    }
    r1cs.blocks.emplace_back(start, sums.rest().data());
  }
  if (!sums.rest().empty())
    throw sums.damaged(fmt::format("more follows the header's {} constraints", r1cs.constraints));
  return r1cs;
}

Matrix read_witness(const Source& source, const Circuit& circuit, ReadOptions options) {
  options.type = circuit.field;
  const bool is_wtns = !circom_kind(source).empty() || lower_case(source.path()).ends_with(".wtns");
  const Matrix witness = is_wtns ? read_wtns(source, circuit.field) : read_secret_list(source, options);
  const Shape shape = witness.shape();
  if (shape.rows > 1 && shape.row_length() > 1) {
    throw bad_input("{} has rows of {} elements; a witness is a flat list", source.name(),
                    shape.row_length());
  }
  if (shape.elements() != circuit.wires) {
    throw bad_input(
        "{} holds {} values, but the circuit has {} wires; compute the witness from the same circuit",
        source.name(), shape.elements(), circuit.wires);
  }
  if (witness.get(0) != 1)
    throw bad_input("{}: the first value is not the constant 1, with which a witness opens", source.name());
  return witness.reshaped({circuit.field, circuit.wires});
}

}  // namespace zkgpu::io
