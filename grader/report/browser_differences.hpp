#pragma once

#include "report/result.hpp"

namespace grader {

// What a check in a browser cannot do as `check` does.

bool runs_in_a_browser(const Language& language);
// For C and C++, only those that need no more than the source.
bool is_checked_in_a_browser(const Rule& rule, const Language& language);

// A sentence each, for the instructor and for the page.
Strings differences_in_a_browser(const Suite& suite);

// How the runs of one check went, where that was the browser's doing.
struct BrowserTroubles {
  bool ran_out_of_stack = false;
  bool cut_runs_short = false;
  bool gave_up = false;
};

// Clang's library brings in more headers by itself than GCC's. A sentence for each that the program relies
// on.
Strings includes_that_gcc_will_miss(const Submission& source);

// Those differences that may be why this program did not pass.
Strings doubts_in_a_browser(const Submission& source, const Result& result, const BrowserTroubles& troubles);

}  // namespace grader
