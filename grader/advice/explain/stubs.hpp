#pragma once

#include "explain/case_story.hpp"
#include "sketch/syntax_tree.hpp"

namespace grader {

// A program or a function that does the same whatever it is given, and none of it right, has one fault.
void fold_stubs(std::vector<CaseStory>& cases);

// The function's only statement, if that is `pass` or returns a constant. Otherwise null.
const Statement* placeholder_in(const SyntaxTree& tree, std::size_t function);

}  // namespace grader
