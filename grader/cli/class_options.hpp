#pragma once

// What batch, merge and similarity have in common.

#include "classroom/intake.hpp"
#include "classroom/publish.hpp"
#include "cli/command.hpp"
#include "store/results_folder.hpp"

namespace grader {

inline const Option out_option{"out", "DIR", "the results folder; run again with the same one to carry on"};
inline const Option roster_option{"roster", "SHEET", "the LMS's grade sheet, to be filled in for upload"};
inline const Option column_option{"column", "TITLE",
                                  "the sheet's column for the marks, if it lacks the suite's name"};
inline const Option out_of_option{"out-of", "POINTS",
                                  "what that column is out of, if the sheet does not say"};
inline const Option assignment_option{"assignment", "TITLE",
                                      "the one to take, if the download holds several"};
inline const Option against_option{
    "against", "OLD", "also compare with an earlier class, or programs found online; may be repeated"};
inline const Option charset_option{"charset", "NAME",
                                   "the encoding of file names that are not UTF-8, such as BIG5 or GBK"};
Option from_option();
inline const Option prefix_option{"prefix", "TEXT",
                                  "with --from git, what comes before the user name in a clone's name"};
inline const Option usernames_option{"usernames", "SHEET",
                                     "with --from git, whose each user name is, as in classroom_roster.csv"};
inline const Option recorded_option{
    "recorded", "SHEET", "with --from git, commits or times to use in place of commits' own dates"};
inline const Option starter_option{"starter", "FILE",
                                   "code that students were given, which is no sign of copying"};

IntakeOptions intake_options_from(const Invocation& call);
void require_a_deadline(const Roll& roll, const Rubric& rubric);
std::optional<double> out_of_from(const Invocation& call);
std::optional<RosterFile> roster_file_from(const Invocation& call);
// It tells the roll what only the sheet knows.
std::optional<Roster> roster_for(const std::optional<RosterFile>& file, Roll& roll, const Suite& suite);
Strings starters_from(const Invocation& call, const Suite& suite);
OlderPrograms older_programs_from(const Invocation& call, const Suite& suite);
int publish_and_tell(const Invocation& call, const ResultsFolder& folder, Markbook& book,
                     const std::optional<Roster>& roster, bool is_the_same_run = false);

}  // namespace grader
