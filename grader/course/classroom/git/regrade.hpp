#pragma once

// Clones change between runs, and what people decided must stay with the commit that they saw.

#include "classroom/intake.hpp"
#include "mark/ledger.hpp"

namespace grader {

// The id of each attempt's commit, or an empty one.
Strings commits_of(const Handin& handin);

// Of the value of an `attempt`, which is otherwise a number.
inline bool names_a_commit(std::string_view value) { return value.size() >= 7; }

// The number, from 1, of the attempt whose commit's id starts like this. The error starts with `place`.
std::size_t attempt_with_commit(const Strings& commits, const std::string& start, const std::string& place);

// Those that an earlier run took for the starter's, which a few late clones would not show to be.
std::set<std::string> starter_commits_in(const Roll& earlier);

// It is an error if a student whom the folder of clones lacks is there under another name.
void require_same_names(const Roll& now, const Roll& earlier, const fs::path& results);

// It is an error if the number of a decided `attempt` is no longer that of the same commit.
void require_unmoved_attempts(const Roll& now, const Roll& earlier, const Ledger& ledger,
                              const fs::path& file);

// Queries a history that was rewritten, and a `handed-in` that newer work would inherit.
void query_changed_clones(Intake& intake, const Roll& earlier, const Ledger& ledger, const Rubric& rubric);

}  // namespace grader
