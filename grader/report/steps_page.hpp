#pragma once

#include "explain/mistakes.hpp"

namespace grader {

// The last steps before a mistake, to go back and forth in with no script. Empty if it has none.
std::string steps_html(const Mistake& mistake, const CaseStory& example);

}  // namespace grader
