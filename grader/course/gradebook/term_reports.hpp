#pragma once

#include "gradebook/word_term.hpp"
#include "report/upload.hpp"

namespace grader {

std::string gradebook_csv(const Gradebook& book);

// It is term.json, and what the page is drawn from. `overviews` has the path of each assignment's own page,
// from the term's folder.
Json term_json(const Gradebook& book, const Trends& trends, const std::vector<TermProblem>& problems,
               const std::optional<RosterOutcome>& roster, const Strings& overviews);

}  // namespace grader
