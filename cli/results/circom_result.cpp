#include "cli/results/circom_result.hpp"

#include <filesystem>

#include "cli/terminal/console.hpp"
#include "engine/base/text.hpp"
#include "engine/data/region.hpp"
#include "engine/io/circom/circom_file.hpp"
#include "engine/io/circom/ptau.hpp"
#include "engine/protocols/groth16/keys/hashing.hpp"

namespace zkgpu::cli {
namespace {

// A file that cannot be read may still be replaced, as by any other output.
std::optional<io::Source> old_file(const std::string& path) {
  std::optional<io::Source> old;
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored))
    std::ignore = failure_in([&] { old = io::Source::open(path); });
  return old;
}

}  // namespace

void refuse_other_circom_file(const std::string& path, std::string_view magic) {
  const std::optional<io::Source> old = old_file(path);
  if (const std::string_view other = old ? io::circom_kind(*old) : ""; !other.empty() && other != magic)
    throw bad_input("{} is a .{} file, and would be overwritten; remove it or choose another name",
                    escape(path), other);
}

CircomResult::CircomResult(const Options& step_options, std::string_view magic)
    : Result(step_options, {{Words{1}}}), magic_(magic) {
  kind = extension() + " file";
  is_stored_whole = true;
  suits_terminal = false;
}

Data CircomResult::values() const {
  const io::FilePieces file = pieces();
  std::vector<std::span<const std::byte>> spans;
  for (const Matrix& piece : file) spans.push_back(piece.bytes());
  return matrix_of_bytes(spans);
}

void CircomResult::write(io::Format /*wanted*/, io::Output& output) const { write_pieces(pieces(), output); }

std::optional<Expectation> CircomResult::read_stored(const io::Source& source, io::Excess /*excess*/) const {
  std::ignore = io::CircomFile(source, magic_, 1);
  const Matrix bytes({Words{1}, source.bytes().size()}, source.share());
  return Expectation{{{bytes.shape()}, bytes}};
}

void CircomResult::compare_contents(const Expectation& expected, Session& session) const {
  const Matrix theirs = (expected.whole ? expected.whole->values() : expected.values.data(session)).matrix();
  std::span<const std::byte> rest = theirs.bytes();
  for (const Matrix& piece : pieces()) {
    const auto [own, other] = std::ranges::mismatch(piece.bytes(), rest);
    rest = {other, rest.end()};
    if (own != piece.bytes().end())
      throw mismatch(fmt::format("the files first differ at byte {}", theirs.bytes().size() - rest.size()));
  }
  if (!rest.empty()) throw mismatch(fmt::format("the expected file has {} more bytes", rest.size()));
}

void PowersResult::check_replaceable(const std::string& path) const {
  CircomResult::check_replaceable(path);
  std::optional<PowersOfTau> old;
  if (const auto file = old_file(path))
    std::ignore = failure_in([&] { old = io::read_powers_of_tau(*file, io::LagrangeSections::ignored); });
  if (!old || !old->has_contribution() || (old->power == ptau.power && old->beta_g2 == ptau.beta_g2)) return;
  throw bad_input(
      "{} is of another ceremony or power, and would be overwritten; remove it or choose another name",
      old->name);
}

// Later steps read the sizes before this one has run.
KeyResult::KeyResult(const Options& step_options, const Circuit& circuit, uint64_t domain_size)
    : CircomResult(step_options, "zkey") {
  key.matrices = {circuit, domain_size};
  key.verifying = {Point(g1(circuit.field)), Point(), Point(), Point(),
                   Matrix({g1(circuit.field), circuit.public_values + 1}, nullptr)};
}

io::FilePieces KeyResult::pieces() const {
  return io::zkey_file(key,
                       key.contributions.empty() ? io::SectionOrder::of_setup : io::SectionOrder::by_number);
}

void KeyResult::write(io::Format wanted, io::Output& output) const {
  CircomResult::write(wanted, output);
  const auto show = [](std::string_view title, const Hash512& hash) {
    log_record(title);
    for (const std::string& line : hash_lines(hash)) log_record("    " + line);
  };
  show("Circuit Hash:", key.circuit_hash);
  if (!key.contributions.empty()) show("Contribution Hash:", contribution_hash(key.contributions.back()));
}

Step circom_step(const std::shared_ptr<CircomResult>& result, const std::function<void(Session&)>& compute,
                 const Work& timed) {
  const Options& options = result->options;
  Step step{result, compute, [=](Session&) { return timed; }};
  if (options.operands().size() < options.usage().max_operands) return step;
  const std::string& path = options.operands().back();
  for (const Option* other : std::initializer_list<const Option*>{&option::output, &option::bench})
    options.forbid(*other, fmt::format("does not go with the output's file {}", quote(path)));
  step.side_files = {file_of(result, path)};
  step.prints = false;
  return step;
}

// Such a name looks like an input's, so a slip or a pattern could reach a file that is not meant.
OutputFile file_of(const std::shared_ptr<const CircomResult>& result, const std::string& path) {
  const auto check = [=](const std::string& resolved) {
    result->check_replaceable(resolved);
    const std::optional<io::Source> old = old_file(resolved);
    if (!old || old->bytes().empty() || !io::circom_kind(*old).empty() ||
        lower_case(resolved).ends_with(result->extension()))
      return;
    throw bad_input(
        "{} holds something else, and stands where the name of the new {} is expected; remove it or choose "
        "another name",
        escape(resolved), result->kind);
  };
  return {path, [=](io::Output& output) { result->write(io::Format::bin, output); }, check};
}

void write_pieces(const io::FilePieces& pieces, io::Output& output) {
  constexpr uint64_t at_once = 1 << 26;
  uint64_t total = 0, written = 0;
  for (const Matrix& piece : pieces) total += piece.bytes().size();
  const Phase phase("writing");
  output.reserve(total);
  for (const Matrix& piece : pieces) {
    for (std::span<const std::byte> rest = piece.bytes(); !rest.empty();) {
      const uint64_t bytes = std::min<uint64_t>(at_once, rest.size());
      output.write(std::exchange(rest, rest.subspan(bytes)).first(bytes));
      phase.advance(written += bytes, total);
    }
  }
}

std::vector<std::string> hash_lines(const Hash512& hash) {
  std::vector<std::string> lines(4);
  for (size_t at = 0; at < hash.size(); at += 4)
    lines[at / 16] +=
        fmt::format("{}{:02x}", at % 16 == 0 ? "" : " ", fmt::join(std::span(hash).subspan(at, 4), ""));
  return lines;
}

}  // namespace zkgpu::cli
