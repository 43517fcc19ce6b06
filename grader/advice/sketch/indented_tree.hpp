#pragma once

#include "sketch/syntax_tree.hpp"

namespace grader {

// Fills in the statements of a language whose blocks are indented.
void read_indented(SyntaxTree& tree);

}  // namespace grader
