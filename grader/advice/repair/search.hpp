#pragma once

#include <functional>
#include <map>

#include "model/submission.hpp"
#include "model/suite.hpp"
#include "repair/drafts.hpp"

namespace grader {

// Runs of one case, with all of its input at once: the program as it is, and then each of these proposals.
struct Round {
  const Case* wanted = nullptr;
  std::vector<std::size_t> proposals;
  // Record the steps of the first run, until it has printed more than this.
  std::optional<std::size_t> watch_until;
};

struct Trials {
  std::optional<Transcript> unchanged;
  // By the proposal's index. Those for which no steps were left are absent.
  std::map<std::size_t, Transcript> changed;
  // None if there were too many to record.
  std::vector<Step> steps;
};

// Where proposals are tried.
struct Bench {
  // Makes ready to run these, and takes out the ones that do not compile. False if it cannot run any.
  std::function<bool(std::vector<Proposal>&)> load;
  std::function<std::vector<Trials>(const std::vector<Round>&)> run;
};

struct Findings {
  std::vector<Tried> tried;
  // The example's last, after one for each other line that it ran.
  std::vector<Step> steps;
};

// Sees which lines the example runs, tries tweaks to those on the example, and the ones that help on other
// cases.
Findings search(const Submission& submission, const Lead& lead, const Suite& suite,
                const Allowance& allowance, const Bench& bench);

// A step for each line that a case runs. None if that cannot be found out.
std::vector<Step> lines_run_by(const Case& wanted, const Bench& bench);

// From 0 to 1, less for a tweak that breaks cases or is seldom the right one.
double promise_of(const Tried& tried);

}  // namespace grader
