#pragma once

#include "explain/case_story.hpp"

namespace grader {

// Gives each fault that is a slip the judge's id for it. If the case has nothing but slips, and they are to
// be `counted`, its faults become just those that the judge counts.
void identify_slips(CaseStory& story, const std::optional<std::string>& strings, const Suite& suite,
                    bool counted);

}  // namespace grader
