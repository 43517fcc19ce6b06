#pragma once

// One program that holds many tweaks, of which a number chooses one as it runs. It calls these, each with a
// prefix that its toolchain defines:
//   number            the tweak to run, from 1; 0 for none
//   at(where)         counts a step
//   set(where, name, value)    records a value
//   unset(plain)      what a variable of that value's type holds before it is set
//   drop(expression)  makes a statement of an expression
// `where` is a line, plus `lines_in_a_file` times the file's index.

#include <map>

#include "model/submission.hpp"
#include "repair/drafts.hpp"

namespace grader {

inline constexpr int lines_in_a_file = 100'000;

struct Switchboard {
  Submission source;
  // The index of the proposal that each line is from, so that one which does not compile can be left out.
  std::map<Place, std::size_t> owners;
};

// A proposal's number is its index plus 1.
Switchboard switchboard_of(const Submission& submission, const std::vector<Proposal>& proposals,
                           const std::string& prefix);

}  // namespace grader
