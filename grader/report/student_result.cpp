#include "report/student_result.hpp"

#include "report/public_view.hpp"

namespace grader {
namespace {

Result with_the_help_given(Result result) {
  for (Mistake& mistake : result.mistakes) {
    if (result.help == Help::none) mistake.suspects.clear();
    if (result.help != Help::fix) mistake.fix.reset();
  }
  return result;
}

CaseStory verdict_alone(const Case& wanted, Verdict verdict) {
  return {.wanted = {.name = wanted.name,
                     .points = wanted.points,
                     .hidden = true,
                     .group = wanted.group,
                     .weight = wanted.weight,
                     .scale = wanted.scale},
          .verdict = verdict};
}

void add_hidden_cases(Result& result, const Suite& suite) {
  std::vector<CaseStory> shown = std::exchange(result.cases, {});
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    const Case& each = suite.cases[i];
    if (!each.hidden) places.push_back(i);
    result.cases.push_back(each.hidden ? verdict_alone(each, result.grounds.verdicts.at(i))
                                       : std::move(shown.at(places.size() - 1)));
  }
  for (Mistake& mistake : result.mistakes) {
    mistake.example = places.at(mistake.example);
    for (auto* list : {&mistake.cases, &mistake.leads}) {
      for (std::size_t& index : *list) index = places.at(index);
    }
  }
}

// Whether a rule is broken is part of the mark. Where and why is told only if the public cases show it.
void charge_rules(Result& result) {
  for (std::size_t i = 0; i < result.rules.size(); ++i) {
    RuleResult& rule = result.rules[i];
    if (const bool is_broken = has(result.grounds.broken_rules, i); is_broken != rule.is_broken()) {
      rule = {.name = rule.name,
              .passed = !is_broken,
              .message = is_broken ? "It is broken in a case that is not shown." : ""};
      if (is_broken) result.labels.push_back({.item = "rule:" + rule.name, .is_hidden = true});
    }
    rule.deduction = result.marks.deductions.at(i);
  }
}

void recount_groups(Result& result) {
  const auto was_not_built = [&](std::size_t index) {
    return result.cases[index].verdict == Verdict::not_run && !has(result.grounds.undecided, index);
  };
  const std::vector<GroupResult> shown = std::exchange(result.groups, {});
  for (const GroupMark& mark : result.marks.groups) {
    const auto known =
        std::ranges::find(shown, mark.name, [](const GroupResult& each) { return each.mark.name; });
    result.groups.push_back({mark, result.built, known == shown.end() ? "" : known->build_log});
  }
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    if (was_not_built(i)) result.all_built = false;
    for (GroupResult& group : result.groups) {
      if (group.mark.name != result.cases[i].wanted.group) continue;
      ++group.cases;
      if (result.cases[i].passed()) ++group.cases_passed;
      if (was_not_built(i)) group.built = false;
    }
  }
}

Result with_the_mark(const Evidence& evidence, const Suite& suite, const Grounds* grounds) {
  const PublicView view(evidence, suite);
  Result result = with_the_help_given(
      joined_result(view.evidence, view.suite, view.assessment,
                    view.explanation([&](const Ask& ask) { return evidence.find(ask); })));
  if (suite.has_hidden_cases()) {
    result.without_hidden_cases = std::make_shared<const Result>(result);
    result.grounds = grounds != nullptr ? *grounds : assess(evidence, suite).grounds;
    result.marks = mark(result.grounds, suite);
    add_hidden_cases(result, suite);
    charge_rules(result);
    recount_groups(result);
    if (result.ungradable.empty() && result.grounds.is_in_doubt())
      result.ungradable = "A hidden case has no verdict, so there is no mark yet.";
  }
  for (const Blame& slip : result.grounds.slips) {
    if (std::ranges::count(result.labels, "mistake:" + slip.id, &Label::item) == 0)
      result.labels.push_back({.item = "mistake:" + slip.id, .is_hidden = true});
  }
  result.breakdown = without_hidden(breakdown_of(result.marks, suite, result.grounds, result.labels));
  return result;
}

}  // namespace

Result result_for_student(const Evidence& evidence, const Suite& suite) {
  return has_secrets(suite) ? with_the_mark(evidence, suite, nullptr)
                            : with_the_help_given(result_of(evidence, suite));
}

Result result_for_student(const Evidence& evidence, const Suite& suite, const Result& whole) {
  return has_secrets(suite) ? with_the_mark(evidence, suite, &whole.grounds) : with_the_help_given(whole);
}

Result nothing_to_grade(const Suite& suite, const std::string& label, const std::string& reason) {
  Result result = result_for_student({.label = label}, suite);
  result.build_log = reason;
  if (const auto& shown = result.without_hidden_cases) {
    Result told = *shown;
    told.build_log = reason;
    result.without_hidden_cases = std::make_shared<const Result>(std::move(told));
  }
  return result;
}

std::vector<Label> labels_for_both(std::vector<Label> labels, const Result& for_student) {
  for (Label& label : labels) {
    const auto shown = std::ranges::find(for_student.labels, label.item, &Label::item);
    label.is_hidden = shown == for_student.labels.end() || shown->is_hidden;
    if (!label.is_hidden && shown->for_student != label.for_student) label.in_public = shown->for_student;
  }
  return labels;
}

}  // namespace grader
