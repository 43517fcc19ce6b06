#pragma once

#include "mark/lateness.hpp"
#include "model/grounds.hpp"
#include "model/suite.hpp"

namespace grader {

struct CaseMark {
  // Why it has the points that it has, before anyone set them.
  enum class Basis { failed, passed, cosmetic_credit, forgiven, players_credit };

  Basis basis = Basis::failed;
  double score = 0;
};

struct GroupMark {
  std::string name;
  double score = 0;
  double max_score = 0;
  // The groups that it needs, and that have a case which did not earn its points.
  Strings unmet_needs;
};

// One step of the arithmetic.
struct MarkLine {
  enum class Kind {
    cases,
    one_case,
    group,
    manual,
    item,
    slip,
    slip_limit,
    mistake,
    rule,
    floor,
    late,
    cutoff,
    extra,
    score
  };

  Kind kind = Kind::cases;
  // Of the group, case, manual or reusable item, or rule, or the id of the slip or mistake.
  std::string name;
  double points = 0;
  double out_of = 0;
  std::optional<Adjustment> decision;
};

struct Marks {
  // In the suite's order.
  std::vector<CaseMark> cases;
  std::vector<GroupMark> groups;
  std::vector<double> deductions;  // of each rule
  // These add up to the score.
  std::vector<MarkLine> breakdown;
  double score = 0;
  double max_score = 0;
  // The manual items that nobody has marked.
  Strings unmarked;
  // It is or may be late, and what that costs cannot be worked out.
  bool lacks_a_time = false;
  // A case that has no verdict, or a rule that could not be checked, has no decision from a person either.
  bool has_open_cases = false;
  // A person has set the score itself.
  bool is_overridden = false;

  [[nodiscard]] bool is_provisional() const { return !is_overridden && (!unmarked.empty() || lacks_a_time); }
};

// The only place where points are given or taken.
Marks mark(const Grounds& grounds, const Suite& suite, const Decisions& decisions = {},
           const Lateness& lateness = {});

}  // namespace grader
