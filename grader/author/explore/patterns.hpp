#pragma once

// Carrying a suite's {{patterns}} over to new output of the reference.

#include "model/suite.hpp"

namespace grader {

// A hole, with the literal text around it on its row.
struct KnownHole {
  std::string pattern;
  std::string before;
  std::string after;
  bool opens_row = false;
  bool closes_row = false;
  // What the reference printed there, where that is known.
  std::optional<std::string> printed;
  // The shape of the prompt that it directly answers, if any.
  std::string answers_prompt;
  // As it stood in its case, and its text there.
  Hole hole;
  std::string inside;
};

// `reference` is the reference's own run of the case, or null.
std::vector<KnownHole> holes_of(const Case& wanted, const Transcript* reference);

// For a new dialogue: a hole wherever the suite has one in the same kind of row.
Expectation with_known_holes(const Transcript& dialogue, const std::vector<KnownHole>& holes);
// For a case whose output has changed: each of its holes in the place where it still fits, if there is one.
Expectation with_own_holes(const Transcript& dialogue, const Case& old);

}  // namespace grader
