#include "mark/marks.hpp"

#include "mark/items.hpp"

namespace grader {
namespace {

using Basis = CaseMark::Basis;
using Kind = MarkLine::Kind;

// Less than this is the noise of binary fractions.
constexpr double negligible = 1e-9;

class Tally {
 public:
  Tally(const Grounds& grounds, const Suite& suite, const Decisions& decisions)
      : grounds_(grounds), suite_(suite), decisions_(decisions), forgiven_for_(suite.cases.size()) {}

  Marks add_up(const Lateness& lateness) {
    marks_.max_score = suite_.max_score();
    judge_cases();
    apply_needs();
    add_cases("");
    for (GroupMark& group : marks_.groups) group.score = add_cases(group.name);
    add_manual();
    add_items();
    charge_mistakes();
    charge_rules();
    keep_from_below_zero();
    charge_lateness(lateness);
    if (const Adjustment* extra = decided("extra"))
      add({Kind::extra, "", decided("score") == nullptr ? extra->number : 0, 0, *extra});
    keep_from_below_zero();
    if (const Adjustment* score = decided("score")) {
      add({Kind::score, "", score->number - marks_.score, marks_.max_score, *score});
      marks_.score = score->number;
      marks_.is_overridden = true;
    }
    return std::move(marks_);
  }

 private:
  // Points for everyone are for those who handed in a program.
  [[nodiscard]] const Adjustment* decided(const std::string& item) const {
    const Adjustment* found = decision_on(decisions_, item);
    return found != nullptr && (grounds_.has_program || found->student != everyone) ? found : nullptr;
  }

  void add(MarkLine line) {
    marks_.score += line.points;
    marks_.breakdown.push_back(std::move(line));
  }

  // A case is forgiven if each of its faults has a price of its own.
  void judge_cases() {
    std::vector<Strings> slips(suite_.cases.size());
    std::vector<Strings> mistakes(suite_.cases.size());
    for (const auto& [blames, by_case] :
         {std::pair{&grounds_.slips, &slips}, {&grounds_.mistakes, &mistakes}}) {
      for (const Blame& blame : *blames) {
        for (const std::size_t index : blame.cases) by_case->at(index).push_back(blame.id);
      }
    }
    const auto is_decided = [&](const std::string& id) { return decided("mistake:" + id) != nullptr; };
    const auto has_a_price = [&](const std::string& id) {
      return is_decided(id) ||
             (suite_.rubric.slips && std::ranges::find(grounds_.mistakes, id, &Blame::id)->is_slip);
    };
    for (std::size_t i = 0; i < suite_.cases.size(); ++i) {
      if (suite_.rubric.slips && !slips[i].empty()) {
        forgiven_for_[i] = slips[i];
      } else if (std::ranges::any_of(mistakes[i], is_decided) &&
                 std::ranges::all_of(mistakes[i], has_a_price)) {
        forgiven_for_[i] = mistakes[i];
      }
      const double worth = suite_.cases[i].worth();
      const bool has_credit = suite_.cosmetic_credit > 0 && std::ranges::binary_search(grounds_.cosmetic, i);
      marks_.cases.push_back(grounds_.verdicts.at(i) == Verdict::pass ? CaseMark{Basis::passed, worth}
                             : !forgiven_for_[i].empty()              ? CaseMark{Basis::forgiven, worth}
                             : has_credit ? CaseMark{Basis::cosmetic_credit, suite_.cosmetic_credit * worth}
                                          : CaseMark{});
    }
    for (const auto& [index, share] : grounds_.credits) {
      if (marks_.cases[index].basis == Basis::failed)
        marks_.cases[index] = {Basis::players_credit, share * suite_.cases[index].worth()};
    }
    marks_.has_open_cases = std::ranges::any_of(grounds_.undecided, [&](std::size_t index) {
      const Case& each = suite_.cases[index];
      return forgiven_for_[index].empty() && decided("case:" + each.name) == nullptr &&
             decided("group:" + each.group) == nullptr;
    });
  }

  [[nodiscard]] bool is_whole(const std::string& group) const {
    double worth = 0;
    bool each_is_whole = true;
    for (std::size_t i = 0; i < suite_.cases.size(); ++i) {
      const Case& each = suite_.cases[i];
      if (each.group != group) continue;
      const Basis basis = marks_.cases[i].basis;
      worth += each.worth();
      each_is_whole = each_is_whole && (basis == Basis::passed || basis == Basis::forgiven ||
                                        gives_all(decided("case:" + each.name), each.worth()));
    }
    return each_is_whole || gives_all(decided("group:" + group), worth);
  }

  // People see points to two places.
  static bool gives_all(const Adjustment* decision, double worth) {
    return decision != nullptr && decision->number > worth - 0.005;
  }

  // A group with no cases, as after --case, is left out.
  void apply_needs() {
    for (const Group& group : suite_.groups) {
      if (std::ranges::find(suite_.cases, group.name, &Case::group) == suite_.cases.end()) continue;
      GroupMark& added = marks_.groups.emplace_back(GroupMark{group.name});
      for (const std::string& need : group.needs) {
        if (!is_whole(need)) added.unmet_needs.push_back(need);
      }
      if (group.all_or_nothing && !is_whole(group.name)) added.unmet_needs.push_back(group.name);
      for (std::size_t i = 0; i < suite_.cases.size(); ++i) {
        if (suite_.cases[i].group != group.name) continue;
        added.max_score += suite_.cases[i].worth();
        if (added.unmet_needs.empty()) continue;
        marks_.cases[i].score = 0;
        forgiven_for_[i].clear();
      }
    }
  }

  // Those of one group, or of none. It returns what they come to.
  double add_cases(const std::string& group) {
    const double before = marks_.score;
    MarkLine all{Kind::cases, group};
    std::vector<MarkLine> corrections;
    const Adjustment* for_the_group = decided("group:" + group);
    std::size_t count = 0;
    for (std::size_t i = 0; i < suite_.cases.size(); ++i) {
      const Case& each = suite_.cases[i];
      if (each.group != group) continue;
      ++count;
      double& score = marks_.cases[i].score;
      all.points += score;
      all.out_of += each.worth();
      const Adjustment* own = decisions_.empty() ? nullptr : decided("case:" + each.name);
      if (own != nullptr || for_the_group != nullptr) forgiven_for_[i].clear();
      if (own == nullptr) continue;
      const double given = gives_all(own, each.worth()) ? each.worth() : own->number;
      corrections.push_back(
          {Kind::one_case, each.name, given - std::exchange(score, given), each.worth(), *own});
    }
    if (count > 0) add(all);
    for (MarkLine& line : corrections) add(std::move(line));
    if (for_the_group != nullptr) {
      const double given = gives_all(for_the_group, all.out_of) ? all.out_of : for_the_group->number;
      add({Kind::group, group, given - (marks_.score - before), all.out_of, *for_the_group});
    }
    return marks_.score - before;
  }

  void add_manual() {
    for (const ManualItem& item : suite_.rubric.manual) {
      const Adjustment* given = decided("manual:" + item.name);
      if (given == nullptr && grounds_.has_program) marks_.unmarked.push_back(item.name);
      add(given == nullptr ? MarkLine{Kind::manual, item.name, 0, item.points}
                           : MarkLine{Kind::manual, item.name, given->number, item.points, *given});
    }
  }

  // One whose definition has been taken back counts for nobody.
  void add_items() {
    for (const auto& [item, row] : decisions_) {
      if (!item.starts_with(applying) || decided(item) == nullptr) continue;
      const std::string name = item.substr(applying.size());
      const Adjustment* definition = decision_on(decisions_, std::string(defining) + name);
      if (definition == nullptr || row.number == 0) continue;
      Adjustment whole = row;
      whole.comment = trim(definition->comment + " " + row.comment);
      add({Kind::item, name, row.number * definition->number, 0, whole});
    }
  }

  // A price is in place of cases, so one that brings no case back is not charged.
  void charge_mistakes() {
    Strings ids;
    for (const Strings& forgiven : forgiven_for_) {
      for (const std::string& id : forgiven) {
        if (!has(ids, id)) ids.push_back(id);
      }
    }
    const SlipPolicy policy = suite_.rubric.slips.value_or(SlipPolicy{});
    double for_slips = 0;
    for (const std::string& id : ids) {
      if (decided("mistake:" + id) != nullptr) continue;
      add({Kind::slip, id, -policy.deduction});
      for_slips += policy.deduction;
    }
    if (policy.most && for_slips > *policy.most + negligible)
      add({Kind::slip_limit, "", for_slips - *policy.most, *policy.most});
    for (const std::string& id : ids) {
      if (const Adjustment* price = decided("mistake:" + id))
        add({Kind::mistake, id, -price->number, 0, *price});
    }
  }

  void charge_rules() {
    Strings settled;
    for (std::size_t i = 0; i < suite_.rules.size(); ++i) {
      const Rule& rule = suite_.rules[i];
      const bool is_broken = has(grounds_.broken_rules, i);
      const Adjustment* decision = decided("rule:" + rule.name);
      if (has(grounds_.unchecked_rules, i) && decision == nullptr) marks_.has_open_cases = true;
      if (decision != nullptr && !is_broken && (decision->student == everyone || decision->number == 0))
        decision = nullptr;
      // A suite may use one kind of rule twice, and a decision stands for both.
      const bool is_settled = has(settled, rule.name);
      const double deduction = is_settled            ? 0
                               : decision != nullptr ? decision->number
                               : is_broken           ? rule.deduction
                                                     : 0;
      marks_.deductions.push_back(deduction);
      if (decision != nullptr && !is_settled) {
        settled.push_back(rule.name);
        add({Kind::rule, rule.name, -deduction, 0, *decision});
      } else if (deduction > 0) {
        add({Kind::rule, rule.name, -deduction});
      }
    }
  }

  void keep_from_below_zero() {
    if (marks_.score < -negligible) add({Kind::floor, "", -marks_.score});
    if (marks_.score < negligible) marks_.score = 0;
  }

  void charge_lateness(const Lateness& lateness) {
    const auto& policy = suite_.rubric.late;
    const bool may_be_late = lateness.is_late == true || lateness.is_undated;
    if (!policy || !policy->has_a_cost() || !may_be_late || !grounds_.has_program) return;
    if (lateness.by && policy->cutoff && *lateness.by > *policy->cutoff) {
      marks_.unmarked.clear();
      return add({Kind::cutoff, "", -marks_.score, 0, lateness.extension});
    }
    marks_.lacks_a_time = !lateness.by;
    const double share = std::min(1.0, policy->per_day * static_cast<double>(lateness.days_begun()));
    add({Kind::late, "", -share * marks_.score, marks_.score, lateness.extension});
  }

  const Grounds& grounds_;
  const Suite& suite_;
  const Decisions& decisions_;
  // For each case, the slips and mistakes that are charged in its place.
  std::vector<Strings> forgiven_for_;
  Marks marks_;
};

}  // namespace

Marks mark(const Grounds& grounds, const Suite& suite, const Decisions& decisions, const Lateness& lateness) {
  return Tally(grounds, suite, decisions).add_up(lateness);
}

}  // namespace grader
