#pragma once

#include "os/files.hpp"
#include "report/class_reports.hpp"

namespace grader {

inline constexpr std::string_view feedback_archive = "feedback.zip";

// What the archive would hold. Nothing unless the class came from an LMS that takes one.
std::optional<FeedbackOutcome> plan_feedback_archive(const ClassResults& results);

// For those whose mark is final, from the pages in the folder. One from an earlier run is never left.
void write_feedback_archive(const fs::path& folder, const ClassResults& results,
                            const TextOfRow& plain_feedback);

}  // namespace grader
