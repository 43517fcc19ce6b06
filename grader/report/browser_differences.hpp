#pragma once

#include "model/suite.hpp"

namespace grader {

// What a check in a browser cannot do as `check` does, whatever the program.

bool runs_in_a_browser(const Language& language);
bool is_checked_in_a_browser(const Rule& rule, const Language& language);

// A sentence each, for the instructor and for the page.
Strings differences_in_a_browser(const Suite& suite);

}  // namespace grader
