#pragma once

#include <functional>

#include "model/suite.hpp"
#include "run/program.hpp"

namespace grader {

using RunOnce = std::function<Transcript(const RunRequest&)>;

// Runs a case to its end. A program gets end of input after the last line, but one that was only waiting for
// Enter before it exits may loop or die there. So such a one is run again, with Enter pressed instead.
Transcript run_to_its_end(const Case& wanted, const RunRequest& request, const RunOnce& run_once);

}  // namespace grader
