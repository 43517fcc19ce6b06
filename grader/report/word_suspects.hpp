#pragma once

#include "explain/mistakes.hpp"
#include "explain/warnings.hpp"

namespace grader {

// One or two sentences, which say what to look at and never what to write.
std::string reason_for(const Suspect& suspect);

// "Look at", or "Perhaps" for a weak one.
std::string_view lead_in(const Suspect& suspect);

// Less those that would only repeat a pointer.
std::vector<const Suspect*> suspects_to_show(const Mistake& mistake, std::size_t most);

// The lines that go, each after "- ", and those that come, after "+ ", with their numbers.
Strings lines_of_fix(const Fix& fix);

// The rest of a sentence that starts "At line 4, ".
std::string word(Hazard hazard, const Diagnostic& warning);
// The rest of one that starts "Your program ".
std::string word(const Misuse& misuse);

bool fix_omits_hidden_cases(const Mistake& mistake);

}  // namespace grader
