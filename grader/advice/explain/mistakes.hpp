#pragma once

#include <variant>

#include "explain/case_story.hpp"
#include "model/built.hpp"
#include "model/probe.hpp"
#include "repair/fix.hpp"

namespace grader {

// A line of the student's that bears on a mistake, and how.
struct Pointer {
  enum class Role {
    printed,
    last_printed,
    also_printed,
    called,
    read,
    crashed,
    waiting,
    stuck_in_loop,
    stuck_near,
    goes_wrong,
    seeded,
    drawn,
    defined,
    does_not_compile
  };

  Role role = Role::printed;
  SourceLine source;
};

enum class Advice { unflushed_prompt, greedy_scanf, leftover_enter, unset_memory, ran_out_of_input };

// What the variables of the line that raised an exception held.
struct AtHand {
  std::vector<Holding> variables;
  bool is_about_an_index = false;
};

// A function gave nothing back, since it came to its end.
struct RanOffItsEnd {
  std::string function;
};

// A line that ran, with what a reader needs beside it.
struct ShownStep {
  Moment moment;
  SourceLine source;
  // That line and its neighbours, with their indentation.
  std::vector<SourceLine> around;
};

// Something more that bears on a mistake. A Diagnostic is a warning of the compiler's.
using Remark = std::variant<Advice, Misuse, Diagnostic, AtHand, RanOffItsEnd>;

// A variable held the wrong number just before that was printed.
struct LastSet {
  std::string variable;
  double value = 0;
};

// The test that led to the wrong output.
struct LastTest {
  std::string condition;
};

// An `if` with no `else` took none of its branches.
struct NoBranch {
  // Otherwise the line is its last test.
  bool is_just_before = false;
};

// A function gave nothing back after this line, or has only this for its body.
struct Unfinished {
  bool is_a_stub = false;
};

// A line that may be the one to change.
struct Suspect {
  // A Tweak by itself was not tried.
  using Ground =
      std::variant<Pointer::Role, Tried, Tweak, Diagnostic, Misuse, LastSet, LastTest, NoBranch, Unfinished>;

  SourceLine source;
  // Ranks it among the others, from 0 to about 1.
  double weight = 0;
  // The strongest first.
  std::vector<Ground> grounds;
  // If a sound tweak to it made every case pass, how many those are.
  std::size_t proven_on = 0;
  bool omits_hidden_cases = false;
  // If one put only this mistake right, in how many cases.
  std::size_t mends = 0;
  // The tweak makes the same change on other lines too.
  bool is_repeated = false;
  // It rests on a fact or a proof. Anything else is a guess, whatever its weight.
  bool is_sure = false;

  [[nodiscard]] bool is_proven() const { return proven_on > 0; }
  [[nodiscard]] bool is_weak() const { return !is_sure; }
};

// One thing to fix, however many cases it shows in.
struct Mistake {
  Fault fault;  // as it is in the example
  std::size_t example = 0;
  std::vector<std::size_t> cases;
  // The cases in which it is the first fault.
  std::vector<std::size_t> leads;
  std::vector<Pointer> pointers;
  std::vector<Remark> remarks;
  // The likeliest first.
  std::vector<Suspect> suspects;
  // With the file's name as it is shown.
  std::optional<Fix> fix;
  // The last before it, in the example.
  std::vector<ShownStep> steps;
  // It looks like a slip in the text, but comes of what the program works out.
  bool is_worked_out = false;

  // The same for the same mistake, in any student and any run.
  [[nodiscard]] std::string id() const;
};

// Gathers the faults of all cases into things to fix, the first in the dialogue first. A fault that merely
// follows from an earlier one is left out. The example is the simplest case, and never a hidden one if
// another will do. Where slips are `counted`, two that the judge tells apart stay apart.
std::vector<Mistake> group_faults(const std::vector<CaseStory>& cases, bool counted);

// Joins the mistakes that turn out, by their source line or their seed, to be one.
void join_by_source(std::vector<Mistake>& mistakes, const std::vector<CaseStory>& cases, bool counted);

}  // namespace grader
