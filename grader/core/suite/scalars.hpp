#pragma once

#include "model/transcript.hpp"

namespace grader {

// Values as YAML text that reads back byte for byte.

enum class Layout { block, flow };

// Where a value is written. `indent` is its key's own.
struct Spot {
  std::size_t indent = 0;
  Layout layout = Layout::flow;
  // For a suite that will have no reference to say what type a value has.
  bool keeps_types = false;
};

// What follows "key: ", without a final newline.
std::string yaml_scalar(std::string_view text, Spot spot = {});
std::string quoted_scalar(std::string_view utf8);
std::string transcript_scalar(const Expectation& dialogue, Spot spot);
std::string yaml_list(const Strings& items);

}  // namespace grader
