#pragma once

#include "model/suite.hpp"

namespace grader {

// A file name for code that came without one.
std::string name_for_pasted(const Suite& suite, const std::string& text);

}  // namespace grader
