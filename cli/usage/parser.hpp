// Driven by the declarations, CLI11 finds the command, parses, checks what goes with what, and writes help.
#pragma once

#include <memory>

#include "cli/usage/options.hpp"

namespace zkgpu::cli {

class Parser {
 public:
  // Words that name none of `commands` are read under `top`.
  Parser(const Usage& top, std::vector<const Usage*> commands);
  ~Parser();

  // `words` follow the program's name. Where they ask for help, the options hold that alone.
  Options parse(std::vector<std::string> words);
  std::string help(const Usage& usage);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace zkgpu::cli
