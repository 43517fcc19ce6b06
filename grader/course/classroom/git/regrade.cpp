#include "classroom/git/regrade.hpp"

#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::map<std::string, const Handin*> handins_by_student(const Roll& roll) {
  std::map<std::string, const Handin*> all;
  for (const Handin& handin : roll.handins) all[handin.student] = &handin;
  return all;
}

// A commit that was only left for another is still on some branch.
bool was_rewritten(const Handin& then, const Intake& intake) {
  const Commit& old_tip = then.origin.commit;
  const auto held = intake.commits.find(then.student);
  return !old_tip.id.empty() && !old_tip.is_recorded && !old_tip.is_given && held != intake.commits.end() &&
         !held->second.empty() && !held->second.contains(old_tip.id);
}

}  // namespace

Strings commits_of(const Handin& handin) {
  Strings ids;
  for (const EarlierAttempt& each : handin.earlier) ids.push_back(each.origin.commit.id);
  ids.push_back(handin.origin.commit.id);
  return ids;
}

std::size_t attempt_with_commit(const Strings& commits, const std::string& start, const std::string& place) {
  const auto fits = [&](const std::string& id) { return id.starts_with(lower(start)); };
  if (std::ranges::count_if(commits, fits) != 1)
    fail(
        "{} no one attempt of this student's is the commit {}, which a force-push may have removed; name "
        "another, or "
        "write `none` to take the decision back",
        place, in_quotes(start));
  return static_cast<std::size_t>(std::ranges::find_if(commits, fits) - commits.begin()) + 1;
}

std::set<std::string> starter_commits_in(const Roll& earlier) {
  std::map<std::string, std::size_t> counts;
  std::set<std::string> ids;
  for (const Handin& handin : earlier.handins) {
    for (const EarlierAttempt& each : handin.earlier) {
      if (const Commit& commit = each.origin.commit; commit.is_given && ++counts[commit.id] > 1)
        ids.insert(commit.id);
    }
  }
  return ids;
}

void require_same_names(const Roll& now, const Roll& earlier, const fs::path& results) {
  if ((now.lms == "git") != (earlier.lms == "git"))
    fail(
        "{}: these results were made {} --from git; {}choose another --out, or add --drop-missing to start "
        "afresh",
        results.string(), now.lms == "git" ? "without" : "with", now.lms == "git" ? "" : "give it again, ");
  if (now.lms != "git") return;
  const auto present = handins_by_student(now);
  const auto known = handins_by_student(earlier);
  for (const Handin& then : earlier.handins) {
    if (present.contains(then.student)) continue;
    const Commit& old_tip = then.origin.commit;
    for (const Handin& handin : now.handins) {
      const bool is_new = !known.contains(handin.student);
      if (handin.origin.place == then.origin.place || folded(handin.student) == folded(then.student) ||
          (is_new && !old_tip.id.empty() && !old_tip.is_given && has(commits_of(handin), old_tip.id)))
        fail(
            "{0}: {1} was graded here before, and now that clone seems to be {2}'s; give the same --prefix, "
            "--usernames "
            "and folder names as then, or add --drop-missing and change {1} to {2} in adjustments.csv",
            results.string(), visible(then.student), visible(handin.student));
    }
  }
}

void require_unmoved_attempts(const Roll& now, const Roll& earlier, const Ledger& ledger,
                              const fs::path& file) {
  const auto known = handins_by_student(earlier);
  for (const Handin& handin : now.handins) {
    const Decisions decisions = ledger.for_student(handin.student);
    const Adjustment* chosen = decision_on(decisions, "attempt");
    const auto then = known.find(handin.student);
    if (chosen == nullptr || names_a_commit(chosen->value) || then == known.end()) continue;
    const auto index = static_cast<std::size_t>(chosen->number) - 1;
    const std::string before = then->second->at(index).origin.commit.id;
    const std::string after = handin.at(index).origin.commit.id;
    if (index < then->second->attempts && !before.empty() && !after.empty() && before != after)
      fail(
          "{}:{}: attempt {} of {} was the commit {}, and is now {}; write the commit that you mean in place "
          "of the "
          "number, or `none` to take the decision back",
          file.string(), chosen->line, index + 1, visible(handin.student), before.substr(0, 10),
          after.substr(0, 10));
  }
}

void query_changed_clones(Intake& intake, const Roll& earlier, const Ledger& ledger, const Rubric& rubric) {
  Roll& now = intake.roll;
  const auto known = handins_by_student(earlier);
  for (Handin& handin : now.handins) {
    const auto found = known.find(handin.student);
    if (found == known.end() || handin.origin.commit.is_recorded) continue;
    const Handin& then = *found->second;
    const std::string old_tip = then.origin.commit.id.substr(0, 10);
    const Decisions decisions = ledger.for_student(handin.student);
    std::string query =
        earlier.lasting_queries.contains(handin.student) ? earlier.lasting_queries.at(handin.student) : "";
    if (query.empty() && rubric.late && was_rewritten(then, intake))
      query = fmt::format(
          "The history was rewritten after an earlier run read the commit {}, so its dates are in doubt.",
          old_tip);
    if (query.empty() && rubric.late && decision_on(decisions, "handed-in") != nullptr && !old_tip.empty() &&
        !handin.origin.commit.id.empty() && handin.origin.digest != then.origin.digest)
      query = fmt::format(
          "`handed-in` was decided when the latest commit was {}, and the source has changed since.",
          old_tip);
    if (query.empty()) continue;
    now.lasting_queries[handin.student] = handin.origin.commit.query = query;
    for (EarlierAttempt& each : handin.earlier) each.origin.commit.query = query;
  }
}

}  // namespace grader
