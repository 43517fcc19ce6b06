#pragma once

// Sentences that several kinds of report share.

#include "report/result.hpp"
#include "report/word_fault.hpp"

namespace grader {

std::string headline(const Result& result);
// "2 things to fix: a missing space at line 12 (all 40 cases), and ..."
std::string things_to_fix(const Result& result, std::size_t most);
std::string reach_of(const Mistake& mistake, const Result& result);
// The line to open in an editor.
const SourceLine* line_to_mend(const Mistake& mistake);
// The example's hint, unless the mistake has plainly nothing to do with that case.
std::string hint_for(const Mistake& mistake, const Result& result);
// Why a case failed, in one sentence.
std::string summary_of(const CaseStory& story, Audience audience = Audience::student);
// "3 of 5 cases pass", and why the group earns nothing if that is so.
std::string state_of(const GroupResult& group);

// What to show of a fault that is not in the dialogue: a case's code, or the compiler's messages.
Strings lines_behind(const Fault& fault);

// The compiler's first errors.
Strings first_messages(const Result& result, std::size_t most_lines);

}  // namespace grader
