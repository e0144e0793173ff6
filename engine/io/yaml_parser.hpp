// A job's YAML as a tree, within the limits of a job.
#pragma once

#include "engine/io/source.hpp"

namespace zkgpu::io {

// Returns the same text in UTF-8, with a line feed wherever an editor shows the end of a line.
Source yaml_text(const Source& file);

// Takes what yaml_text returns. A file holds one document.
Node parse_yaml(const Source& source);

Error at_line(const Source& source, size_t offset, const Error& error);

}  // namespace zkgpu::io
