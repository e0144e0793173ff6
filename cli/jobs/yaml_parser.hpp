// A job's YAML as a tree, within the io::limits of a job.
#pragma once

#include "engine/io/files/source.hpp"

namespace zkgpu::cli {

// Returns the same text in UTF-8, with a line feed wherever an editor shows the end of a line.
io::Source yaml_text(const io::Source& file);

// Takes what yaml_text returns. A file holds one document.
io::Tree parse_yaml(const io::Source& source);

Error at_line(const io::Source& source, size_t offset, const Error& error);

}  // namespace zkgpu::cli
