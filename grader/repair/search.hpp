#pragma once

#include <functional>
#include <map>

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
  std::vector<Step> steps;
  bool has_every_step = false;
};

using Bench = std::function<std::vector<Trials>(const std::vector<Round>&)>;

struct Findings {
  std::vector<Tried> tried;
  std::vector<Step> steps;
};

// Tries the proposals that the example reaches on the example, and those that help there on other cases.
Findings search(const std::vector<Proposal>& proposals, const Lead& lead, const Suite& suite,
                const Allowance& allowance, const Bench& bench);

// From 0 to 1, less for a tweak that breaks cases or is seldom the right one.
double promise_of(const Tried& tried);

}  // namespace grader
