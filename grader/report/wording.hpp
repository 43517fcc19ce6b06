#pragma once

// Sentences that several kinds of report share.

#include "report/result.hpp"
#include "report/word_fault.hpp"

namespace grader {

std::string headline(const Result& result);
// "2 things to fix: a missing space at line 12 (all 40 cases), and ..."
std::string things_to_fix(const Result& result, std::size_t most);
std::string reach_of(const Mistake& mistake, const Result& result);
// Where the mistake shows.
const SourceLine* line_at_fault(const Mistake& mistake);
// The line to open in an editor: a strong suspect, or else that one.
const SourceLine* line_to_mend(const Mistake& mistake);
// There are several, and one tweak mends them all.
bool have_one_cause(const std::vector<Mistake>& mistakes);
// The example's hint, unless the mistake has plainly nothing to do with that case.
std::string hint_for(const Mistake& mistake, const Result& result);
// Why a case failed, in one sentence.
std::string summary_of(const CaseStory& story, Audience audience = Audience::student);
// "3 of 5 cases pass", and why the group earns nothing if that is so.
std::string state_of(const GroupResult& group);

// What to show of a fault that is not in the dialogue: a case's code, or the compiler's messages.
Strings lines_behind(const Fault& fault);

// Why nothing built: the first error in plain words with its line, or else the compiler's own first messages.
Strings why_it_does_not_build(const Result& result, std::size_t most_lines);
// The compiler's first errors.
Strings first_messages(const Result& result, std::size_t most_lines);

// "main.c:4: ...", or the message alone.
std::string finding_of(const RuleResult& rule);

}  // namespace grader
