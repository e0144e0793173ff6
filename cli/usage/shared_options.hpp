// The options that several commands have.
#pragma once

#include "cli/usage/options.hpp"
#include "engine/io/matrices/format.hpp"
#include "engine/ops/provers.hpp"

namespace zkgpu::cli::option {

inline const CountRange dimension{1, element_limit - 1};
inline const Choices<Order> orders{{"natural", Order::natural}, {"bit-reversed", Order::bit_reversed}};
inline const Choices<unsigned> groups{{"g1", 1}, {"g2", 2}};  // by the degree of their coordinates
inline const Choices<Layout> layouts{{"rows", Layout::rows}, {"columns", Layout::columns}};
inline const Choices<io::Format> formats{{"bin", io::Format::bin},
                                         {"json", io::Format::json},
                                         {"text", io::Format::text},
                                         {"npy", io::Format::npy},
                                         {"hex", io::Format::hex}};
inline const Choices<io::Endian> endians{{"little", io::Endian::little}, {"big", io::Endian::big}};

inline const auto help = flag("help", "Print this help", {.letter = 'h'});
inline const auto quiet = flag("quiet", "Print no notices and no progress", {.letter = 'q'});
inline const auto verbose =
    flag("verbose", "Log the device, the plan and the phases", {.letter = 'v', .excludes = {&quiet}});
inline const auto device =
    word({"device", "DEVICE",
          "auto, gpu, vulkan, software, cpu, an index or part of a name (default $ZKGPU_DEVICE, or auto)"},
         Syntax::word, {.proposals = {"auto", "gpu", "vulkan", "software", "cpu"}});
inline const auto max_memory =
    size_in_bytes({"max-memory", "SIZE", "Use at most this much device memory, such as 512M or 8G"},
                  {.parameter = parameter::max_memory});
inline const auto verify = flag("verify", "Compare every element with the CPU reference");
inline const auto bench = flag("bench", "Verify, then print timings in place of the result");
inline const auto no_verify =
    flag("no-verify", "Let --bench skip verification", {.needs = &bench, .excludes = {&verify}});
inline const auto baseline =
    word({"baseline", "FILE", "Let --bench show its times over those of this JSON report"},
         Syntax::input_file, {.needs = &bench});
inline const auto filter = word({"filter", "TEXT", "Run only what has this text in its name"}, Syntax::word);

inline const auto field = choice({"field", "FIELD", "The field"}, choices_in<FieldId>(fields, &Field::id),
                                 {.letter = 'f', .aliases = {{"bn128", "bn254"}, {"bls12381", "bls12-381"}}});
inline const auto hash =
    choice({"hash", "HASH", "The hash, which but for keccak implies the field"},
           choices_in<const HashKind*>(hashes, [](const HashKind& kind) { return &kind; }));
inline const auto like =
    choice({"like", "PROVER", "Follow the conventions of a prover"},
           choices_in<const Prover*>(provers, [](const Prover& prover) { return &prover; }));
inline const auto constants =
    word({"constants", "FILE", "Run this instance of Poseidon2"}, Syntax::input_file);
inline const auto row_constants = word({"row-constants", "FILE", "Hash rows with this instance of width 24"},
                                       Syntax::input_file, {.parameter = parameter::row_constants});
inline const auto challenger =
    choice<bool>({"challenger", "INSTANCE", "What the transcript runs on (default usual)"},
                 {{"usual", false}, {"rows", true}});
inline const auto cap_height =
    count({"cap-height", "C", "Stop C levels under the root"}, {.parameter = parameter::cap_height});
inline const auto ext_poly =
    word({"ext-poly", "C0,C1,...", "The lower coefficients of the extension's monic modulus"}, Syntax::list,
         {.parameter = parameter::extension});
inline const auto group =
    choice({"group", "GROUP", "The group of the points"}, groups, {.parameter = parameter::group});
inline const auto in_order =
    choice({"in-order", "ORDER", "How the input's rows are stored (default natural)"}, orders);
inline const auto out_order = choice(
    {"out-order", "ORDER", "How the result's rows are stored (default the prover's, or natural)"}, orders);
inline const auto out_layout = choice({"out-layout", "LAYOUT", "The result's layout (default the input's)"},
                                      layouts, {.parameter = parameter::out_layout});

inline const auto width =
    count({"width", "W", "Entries in a row of flat input"}, {.parameter = parameter::columns}, dimension);
inline const auto ext = count({"ext", "D", "Base coefficients in an entry of flat input"},
                              {.parameter = parameter::degree}, dimension);
inline const auto widths = count_list({"width", "W,...", "Entries in a row of each flat input, or of all"},
                                      {.parameter = parameter::columns}, dimension);
inline const auto exts =
    count_list({"ext", "D,...", "Base coefficients in an entry of each flat input, or of all"},
               {.parameter = parameter::degree}, dimension);
inline const auto layout =
    choice({"layout", "LAYOUT", "What the file holds one after another (default rows)"}, layouts);
inline const auto rows = count({"rows", "N", "Fail unless the first input has N rows"}, {}, dimension);
inline const auto heights =
    count_list({"rows", "N,...", "Fail unless the first input, or each, has N rows"}, {}, dimension);
inline const auto from = choice({"from", "FORMAT", "The input's format (default by name, then content)"},
                                formats, {.parameter = parameter::format});
inline const auto in_endian =
    choice({"in-endian", "ORDER", "An element's bytes in bin and hex input (default little)"}, endians,
           {.parameter = parameter::in_endian});
inline const auto length_prefix =
    choice<size_t>({"length-prefix", "BYTES", "The size of a count of elements that opens bin and hex input"},
                   {{"4", 4}, {"8", 8}}, {.parameter = parameter::length_prefix});
inline const auto reduce = flag("reduce", "Take values of p or more mod p");
inline const auto in_montgomery = flag("in-montgomery", "The input is in Montgomery form");
inline const auto random =
    range({"random", "N", "Use N rows made by gen as input; with --bench, A..B sweeps by doubling"},
          {.excludes = {&from}, .replaces_operands = true});
inline const auto points_montgomery =
    flag("points-montgomery", "The coordinates are in Montgomery form",
         {.parameter = parameter::points_montgomery, .excludes = {&random}});
inline const auto seed = count({"seed", "S", "The seed of --random (default 1)"});

inline const auto insecure_key =
    flag("insecure-key", "Allow a key under which anyone can forge proofs, for tests",
         {.parameter = parameter::insecure_key});
inline const auto contributor = word({"name", "TEXT", "Record this name with the contribution"}, Syntax::word,
                                     {.job_key = "contributor"});

inline const auto output = word({"output", "FILE", "Write the result here (default standard output)"},
                                Syntax::output_file, {.letter = 'o'});
inline const auto to = choice({"to", "FORMAT", "The output's format"}, formats);
inline const auto report_to = choice<io::Format>({"to", "FORMAT", "The report's format"},
                                                 {{"text", io::Format::text}, {"json", io::Format::json}});
inline const auto out_endian =
    choice({"out-endian", "ORDER", "An element's bytes in bin and hex output (default little)"}, endians,
           {.parameter = parameter::out_endian});
inline const auto out_montgomery = flag("out-montgomery", "Write the result in Montgomery form");
inline const auto ethereum =
    flag("ethereum", "A proof in any format but JSON has c1 before c0, and is big-endian",
         {.excludes = {&out_endian}});
inline const auto compressed =
    flag("compressed", "Read and write points of bls12-381 in Zcash's compressed form",
         {.excludes = {&points_montgomery, &out_montgomery, &out_endian}});
inline const auto expect =
    word({"expect", "FILE", "Compare with a stored result, and write only to -o"}, Syntax::input_file);

// Returns --field, --hash and --like, then the command's own.
inline OptionGroup mathematics(std::vector<const Option*> own = {}) {
  own.insert(own.begin(), {&field, &hash, &like});
  return {"Mathematics", own};
}

// Returns the options that shape a matrix, then those that say how it is read.
inline OptionGroup matrix_input(std::vector<const Option*> shaping, const Option* height = &rows) {
  shaping.insert(shaping.end(),
                 {height, &from, &in_endian, &length_prefix, &reduce, &in_montgomery, &random, &seed});
  return {"Input", shaping};
}

// These three narrow an option to the records that pass a test, or that have a member.
inline Narrowing provers_with(const auto& test) {
  return {&like, names_in(provers, [&](const Prover& prover) {
            return static_cast<bool>(std::invoke(test, prover));
          })};
}
inline Narrowing hashes_with(const auto& test) { return {&hash, names_in(hashes, test)}; }
inline Narrowing fields_with(const auto& test) { return {&field, names_in(fields, test)}; }

inline bool is_hashed(const Field& data) {
  return std::ranges::count(hashes, data.id, &HashKind::data_field) > 0;
}
inline bool is_of_a_state(const Field& words) {
  return std::ranges::count(hashes, words.id, &HashKind::state_field) > 0;
}
inline bool has_curve(const Field& scalars) { return std::ranges::count(curves, scalars.id, &Curve::id) > 0; }

inline const OptionGroup result_output{"Output", {&output, &to, &out_endian, &out_montgomery, &expect}};
// These hold for the whole process, and so for no single step of a job.
inline const OptionGroup running{
    "Running", {&device, &max_memory, &verify, &bench, &no_verify, &baseline, &verbose, &quiet, &help}};

}  // namespace zkgpu::cli::option
