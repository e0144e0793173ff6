// The options that several commands have, each described once.
#pragma once

#include <initializer_list>

#include "cli/usage/option.hpp"

namespace zkgpu::cli {

OptionGroup shared_group(std::string_view title, std::initializer_list<std::string_view> names);

// --field, --hash and --like, then the command's own.
OptionGroup mathematics_group(std::vector<Option> own = {});
// How a matrix is read. `shaping` names the options that shape it.
OptionGroup input_group(std::initializer_list<std::string_view> shaping);
OptionGroup output_group();
// What holds for the whole process, and so for no single step of a job.
OptionGroup running_group();

// --to, for a report and not a matrix.
Option report_format_option();

// Its choices are those of Order, or of Layout.
Option order_option(std::string_view name, std::string_view help);
Option layout_option(std::string_view name, std::string_view help);

}  // namespace zkgpu::cli
