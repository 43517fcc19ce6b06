#include "model/suite.hpp"

#include <tuple>

namespace grader {

bool Case::is_bulk() const {
  constexpr std::size_t most_lines_in_order = 20'000;
  constexpr std::size_t most_lines_otherwise = 2'000;
  if (is_played() || ends != Ends::by_itself) return false;
  const bool has_turns = form != Form::literal && form != Form::texts && comparison.order;
  if (has_turns || comparison.ignore.prompts) return input.size() > most_lines_in_order;
  return input.size() > most_lines_otherwise || expected.output.size() > 256 * kilobyte;
}

double Suite::max_score() const {
  double points = rubric.manual_points();
  for (const Case& each : cases) points += each.worth();
  return points;
}

const Group* Suite::group_called(const std::string& wanted) const {
  const auto found = std::ranges::find(groups, wanted, &Group::name);
  return found == groups.end() ? nullptr : &*found;
}

Target Suite::target_of(const Case& wanted) const {
  Target target;
  if (const Group* group = group_called(wanted.group)) target = {group->student_files, group->constants};
  target.has_snippets = wanted.snippet.has_value();
  target.sees_private = target.has_snippets && wanted.sees_private;
  target.hidden = target.has_snippets && wanted.hidden;
  target.test_set = wanted.test_set;
  return target;
}

bool Suite::runs_only_the_program() const {
  return test_sets.empty() &&
         std::ranges::all_of(cases, [&](const Case& each) { return target_of(each) == Target{}; });
}

std::string asked_files_for_shell(const Suite& suite) {
  Strings words;
  for (const std::string& name : suite.submission) words.push_back(shell_word(name));
  return words.empty() ? "main.cpp" : join(words, " ");
}

Suite without_whereabouts(Suite suite) {
  suite.given_as = suite.location = "";
  suite.files = suite.reference = suite.starter = suite.provided = suite.libraries = {};
  for (auto& [name, path] : suite.library_files) path.clear();
  for (TestSet& each : suite.test_sets)
    std::tie(each.paths, each.bug_paths, each.file, each.line) = std::tuple(Strings{}, Strings{}, "", 0);
  for (Group& each : suite.groups) std::tie(each.defaults, each.file, each.line) = std::tuple(Case{}, "", 0);
  for (Rule& each : suite.rules) std::tie(each.file, each.line) = std::pair("", 0);
  for (Case& each : suite.cases)
    std::tie(each.player, each.output_file, each.file, each.line) = std::tuple(Strings{}, "", "", 0);
  std::tie(suite.requirements.file, suite.requirements.line) = std::pair("", 0);
  if (auto& late = suite.rubric.late) std::tie(late->file, late->line) = std::pair("", 0);
  return suite;
}

Suite without_prices(Suite suite) {
  suite.rubric = {};
  suite.cosmetic_credit = suite.defaults.points = 0;
  for (Group& each : suite.groups)
    std::tie(each.points, each.needs, each.all_or_nothing) = std::tuple(std::nullopt, Strings{}, false);
  for (Rule& each : suite.rules) each.deduction = 0;
  for (Case& each : suite.cases) each.points = each.weight = each.scale = 0;
  return suite;
}

}  // namespace grader
