#include "cli/bench/benchmark.hpp"
#include "cli/commands/commands.hpp"
#include "cli/process.hpp"

namespace zkgpu::cli::top_command {
namespace {

const auto show_version = flag("version", "Print the version");

void run(const Options& options, Session& session) {
  if (options[show_version]) return print("zkgpu " ZKGPU_VERSION "\n");
  if (!options[option::bench]) throw bad_input("no command is given; zkgpu --help lists them, with examples");
  survey(options, session);
}

}  // namespace

Tool declare() {
  using namespace option;
  return {
      {.name = "",
       .summary = "zkgpu runs zero-knowledge proving kernels through Vulkan, bit-exact with real provers.",
       .synopses = {"COMMAND [OPTIONS] [FILE...]", "COMMAND --help", "--bench [OPTIONS]"},
       .groups = {{"Survey of every kernel, in about a minute",
                   {&bench, &filter, &baseline, &output, &report_to}},
                  {"Running", {&no_verify, &device, &max_memory, &verbose, &quiet, &help, &show_version}}},
       .examples = {{"Transform a polynomial, and compare with the CPU reference",
                     "echo '[1, 2, 3, 4]' | zkgpu ntt --field goldilocks --verify"},
                    {"Qualify this machine's device", "zkgpu check"},
                    {"Time the transforms, and later compare",
                     "zkgpu --bench --filter 'ntt goldilocks' -o before.json\n"
                     "zkgpu --bench --filter 'ntt goldilocks' --baseline before.json"}}},
      run};
}

}  // namespace zkgpu::cli::top_command
