#pragma once

#include <map>
#include <memory>

#include "explain/blunder.hpp"
#include "explain/case_story.hpp"
#include "explain/explain.hpp"
#include "mark/assess.hpp"
#include "mark/marks.hpp"
#include "model/evidence.hpp"
#include "report/breakdown.hpp"

namespace grader {

// One candidate's marks and explanation, joined for showing. Every report is made from this.

struct RuleResult {
  std::string name;
  // Nothing when it could not be checked.
  std::optional<bool> passed;
  std::string file;
  int line = 0;
  std::string message;
  double deduction = 0;
  InCell cell;

  [[nodiscard]] bool is_broken() const { return passed == std::optional(false); }
  // A student is not told where it is broken in a hidden case.
  [[nodiscard]] bool has_a_place() const { return is_broken() && line > 0; }
};

struct GroupResult {
  GroupMark mark;
  // Every one of its cases could be run.
  bool built = true;
  std::string build_log;
  std::size_t cases = 0;
  std::size_t cases_passed = 0;
};

struct Result {
  std::string suite;
  std::string candidate;
  // Some of it built, or all that the cases need.
  bool built = false;
  bool all_built = false;
  std::string build_log;
  // How many lines of the log come before the first error.
  std::size_t lines_before_error = 0;
  // In the student's own files, the first first.
  std::vector<BuildError> build_errors;
  Strings notes;
  // Why no verdict could be given on the cases that are `not-run` although the program was built.
  std::string ungradable;
  // By case, that reason for someone who can change neither the suite nor the machine.
  std::map<std::string, std::string> doubts_for_student;
  std::vector<RuleResult> rules;
  std::vector<GroupResult> groups;
  std::vector<CaseStory> cases;
  std::vector<Mistake> mistakes;
  Grounds grounds;
  std::vector<Label> labels;
  // Before any person's decision, and as if on time.
  Marks marks;
  Breakdown breakdown;
  Help help = Help::line;
  std::optional<Tool> tool;
  // In a student's result, if the suite has any: what it would be, the marks too, if it had none.
  std::shared_ptr<const Result> without_hidden_cases;

  [[nodiscard]] std::size_t cases_passed() const {
    return static_cast<std::size_t>(std::ranges::count_if(cases, &CaseStory::passed));
  }
  // A hidden case may have been, though nothing that a student is shown has built.
  [[nodiscard]] bool was_any_case_run() const {
    return std::ranges::any_of(cases, [](const CaseStory& each) { return each.verdict != Verdict::not_run; });
  }
  // Null unless it is why nothing built.
  [[nodiscard]] const BuildError* fatal_error() const {
    return built || build_errors.empty() ? nullptr : &build_errors.front();
  }
  [[nodiscard]] bool is_perfect() const {
    return built && cases_passed() == cases.size() && std::ranges::none_of(rules, &RuleResult::is_broken);
  }
};

// With everything in it, for an instructor. See student_result.hpp for the other kind.
Result result_of(const Evidence& evidence, const Suite& suite);

Result joined_result(const Evidence& evidence, const Suite& suite, Assessment assessment,
                     Explanation explanation);

}  // namespace grader
