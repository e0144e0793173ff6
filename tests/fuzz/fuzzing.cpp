#include "tests/fuzz/fuzzing.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/io/matrices/matrix_writer.hpp"

namespace zkgpu::fuzz {
namespace {

void require_clean(std::string_view message) {
  require(message.size() < 2000, "a message is short");
  require(escape(message, message.size()) == message, "a message is one printable line");
}

// What is written reads back as the same elements.
void require_round_trip(const Matrix& matrix, const io::WriteOptions& options) {
  const int file = memfd_create("result", 0);
  const std::string path = fmt::format("/proc/self/fd/{}", file);
  io::TemporaryFiles temporaries;
  io::Output output(path, temporaries);
  io::MatrixWriter(output, matrix.shape(), options).write(matrix.bytes());
  output.close();
  const Shape& shape = matrix.shape();
  const Matrix again = io::open_matrix(io::Source::open(path), {.type = shape.type,
                                                                .format = options.format,
                                                                .form = options.form,
                                                                .layout = shape.layout,
                                                                .columns = shape.columns,
                                                                .degree = shape.degree,
                                                                .bytes = {options.endian}})
                           .read();
  close(file);
  require(again == matrix, "a round trip");
}

}  // namespace

void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error(fmt::format("broken promise: {}", promise));
}

void allow_refusal(const std::function<void()>& read) {
  try {
    read();
  } catch (const Error& error) {
    require(error.failure() == Failure::input, "a refusal is bad input");
    require_clean(error.what());
  }
}

void allow_rejection(const std::function<void()>& check) {
  allow_refusal([&] {
    try {
      check();
    } catch (const Error& error) {
      throw error.failure() == Failure::check ? error.as(Failure::input) : error;
    }
  });
}

void require_round_trip(const io::FilePieces& file,
                        const std::function<io::FilePieces(const io::Source&)>& rewrite) {
  const auto joined = [](const io::FilePieces& pieces) {
    std::string bytes;
    for (const Matrix& piece : pieces)
      bytes.append(reinterpret_cast<const char*>(piece.bytes().data()), piece.bytes().size());
    return bytes;
  };
  const std::string written = joined(file);
  require(!failure_in([&] {
    require(joined(rewrite(io::Source::from_memory("again", written))) == written, "the same bytes again");
  }),
          "a written file is read");
}

void require_canonical(const Matrix& matrix) {
  for (uint64_t i = 0; i < matrix.shape().elements(); ++i) {
    require(matrix.get(i) < matrix.shape().type.bound(), "elements are canonical");
  }
}

void require_on_curve(const Matrix& points) {
  require(!find_bad_point(points.shape().group(), points.bytes(), Form::montgomery), "points on their curve");
}

void try_matrix(std::string_view input, std::optional<io::Format> format) {
  constexpr size_t option_bytes = 8;
  if (input.size() < option_bytes) return;
  const auto choice = [&](size_t at, size_t choices) {
    return static_cast<uint8_t>(input[at] - '0') % choices;
  };
  const auto count = [&](size_t at) -> std::optional<uint64_t> {
    const uint64_t chosen = choice(at, 16);
    if (chosen == 0) return std::nullopt;
    return chosen < 12 ? chosen : uint64_t{1} << (16 * (chosen - 11) - 1);
  };
  const uint64_t modulus = std::array<uint64_t, 4>{0, 0, 3329, UINT64_MAX}[choice(6, 16) / 4];
  const io::ReadOptions options{
      .type = modulus == 0 ? ElementType(fields[choice(0, fields.size())].id) : Residues{modulus},
      .format = format,
      .form = static_cast<Form>(choice(1, 2)),
      .excess = static_cast<io::Excess>(choice(2, 2)),
      .layout = static_cast<Layout>(choice(3, 2)),
      .columns = count(4),
      .degree = count(5),
      .flat_columns = choice(1, 4) < 2 ? 1 : io::whole_list,
      .bytes = {static_cast<io::Endian>(choice(2, 4) / 2), 4 * (choice(3, 6) / 2)}};
  constexpr std::array names{"a.csv", "a.bin", "a.json", "-"};
  std::optional<io::Input> opened;
  std::optional<Matrix> matrix;
  allow_refusal([&] {
    opened = io::open_matrix(
        io::Source::from_memory(names[choice(6, names.size())], input.substr(option_bytes)), options);
    matrix = opened->read();
  });
  if (!matrix) return;
  std::ranges::for_each(opened->notices, require_clean);
  require_canonical(*matrix);
  require_round_trip(*matrix, {static_cast<io::Format>(choice(7, 7)), options.form, opened->format.nesting,
                               options.bytes.endian});
}

std::optional<Matrix> some_witness(const Circuit& circuit) {
  if (circuit.wires > 4096) return std::nullopt;
  Matrix witness({.type = circuit.field, .rows = circuit.wires});
  for (uint64_t wire = 0; wire < circuit.wires; ++wire) witness.set(wire, wire + 1);
  return witness;
}

}  // namespace zkgpu::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  zkgpu::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
