#pragma once

// The value of `returns`, between YAML and a literal.

#include "suite/document.hpp"

namespace grader {

std::string literal_from(const Node& node);

std::string yaml_of_literal(const std::string& literal, bool keeps_types = false);

}  // namespace grader
