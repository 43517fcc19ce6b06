#include "suite/groups.hpp"

#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// `path` holds the groups that lead here, and `cleared` those that lead to no circle.
void refuse_circle(const Suite& suite, const Group& group, Strings& path, Strings& cleared) {
  if (has(cleared, group.name)) return;
  if (const auto start = std::ranges::find(path, group.name); start != path.end()) {
    fail("{}:{}: `needs` goes round in a cycle: {} needs {}; remove one of those", group.file, group.line,
         visible(join({start, path.end()}, " needs ")), visible(group.name));
  }
  path.push_back(group.name);
  for (const std::string& need : group.needs) refuse_circle(suite, *suite.group_called(need), path, cleared);
  path.pop_back();
  cleared.push_back(group.name);
}

void check_build(const Suite& suite, const Group& group) {
  const Strings own = group.student_files.value_or(suite.submission);
  for (const std::string& name : suite.submission.empty() ? Strings{} : own) {
    if (!has(suite.submission, name))
      fail("{}:{}: {} in `build` is not a file of `submission`; {}", group.file, group.line, in_quotes(name),
           suggest(name, suite.submission));
  }
  const bool borrows =
      std::ranges::any_of(suite.submission, [&](const std::string& name) { return !has(own, name); });
  if (group.student_files && (borrows || suite.submission.empty()) && suite.reference.empty())
    fail("{}:{}: this `build` takes the other files from the reference; give the suite a `reference:`",
         group.file, group.line);
}

void share_points(const Group& group, std::vector<Case>& cases) {
  if (std::ranges::find(cases, group.name, &Case::group) == cases.end())
    fail("{}:{}: group {} has no cases; add some under its `cases:`, or remove it", group.file, group.line,
         in_quotes(group.name));
  double own_points = 0;
  for (const Case& each : cases) own_points += each.group == group.name ? each.points : 0;
  if (own_points == 0 && group.points > 0.0)
    fail("{}:{}: no case of group {} has points, so none can earn the group's; give them some", group.file,
         group.line, in_quotes(group.name));
  for (Case& each : cases) {
    if (each.group == group.name && group.points && own_points > 0) each.weight = *group.points / own_points;
  }
}

}  // namespace

void settle_groups(Suite& suite) {
  Strings names;
  for (const Group& group : suite.groups) names.push_back(group.name);
  const auto require_known = [&](const std::string& name, const std::string& file, int line) {
    if (!has(names, name))
      fail("{}:{}: there is no group {}; {}", file, line, in_quotes(name),
           names.empty() ? "add it under `groups:`" : suggest(name, names));
  };
  for (const Case& each : suite.cases) {
    if (!each.group.empty()) require_known(each.group, each.file, each.line);
  }
  for (const Group& group : suite.groups) {
    for (const std::string& need : group.needs) require_known(need, group.file, group.line);
    check_build(suite, group);
    share_points(group, suite.cases);
  }
  Strings path;
  Strings cleared;
  for (const Group& group : suite.groups) refuse_circle(suite, group, path, cleared);
}

}  // namespace grader
