#pragma once

#include <string>
#include <string_view>

namespace grader {

// yaml-cpp drops empty lines from the end of quoted and folded text, and makes "\_" and "\N" into single
// bytes. This gives what YAML means by the scalar that `source` starts with, which yaml-cpp read as `value`.
std::string mended_scalar(std::string_view source, std::string value);

}  // namespace grader
