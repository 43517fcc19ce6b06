#pragma once

#include "gradebook/marked_assignment.hpp"
#include "os/files.hpp"

namespace grader {

// The pairs of students that the folder's results.json puts above the ordinary. Comparing a class takes too
// long to do again. Nothing if the file does not say.
std::optional<std::vector<AlikeWorks>> alike_works_in(const fs::path& folder,
                                                      const std::vector<Handin>& handins);

}  // namespace grader
