#pragma once

#include "model/submission.hpp"
#include "repair/drafts.hpp"

namespace grader {

// The work grows faster than the file does.
inline constexpr std::size_t largest_tweaked = 64 * kilobyte;

inline bool can_be_tweaked(const SourceFile& file) {
  return file.is_students() && file.text.size() <= largest_tweaked;
}

// The small changes that might mend the student's own files, the likeliest first. None comes from the
// reference.
// With the `steps` that led to the wrong output, only lines that ran are changed.
std::vector<Proposal> proposals_for(const Submission& submission, const Lead& lead,
                                    const std::vector<Step>& steps, std::size_t most);

// Whether a case has numbers with a decimal point.
struct Fractions {
  bool are_typed = false;
  bool are_expected = false;
};

// Declarations that look wrong. A switchboard cannot try these.
std::vector<Tweak> doubtful_declarations(const Submission& submission, const Fractions& fractions);

// The parts of the first.
void propose_operators(Drafts& drafts, const Site& site);
void propose_operands(Drafts& drafts, const Statement& statement, const Site& site, const Lead& lead);
void propose_formats(Drafts& drafts, const Site& site);
void propose_rearrangements(Drafts& drafts, const Statement& statement);
void propose_additions(Drafts& drafts, const Statement& statement, const Lead& lead);
void propose_python_habits(Drafts& drafts, const Statement& statement);
void propose_repeats(Drafts& drafts, const std::vector<const Statement*>& statements);
void propose_first_values(Drafts& drafts, const Lead& lead);

// Other numbers for a literal, each with its rarity.
std::vector<std::pair<std::string, int>> numbers_for(std::string_view text, const Lead& lead);

}  // namespace grader
