#include "classroom/git/queries.hpp"

#include <fmt/format.h>

#include "report/upload.hpp"

namespace grader {
namespace {

bool is_own_work(const Attempt& attempt) { return !attempt.facts.origin.commit.is_given; }

void put_query(Attempt& attempt, const std::string& query) {
  if (std::string& kept = attempt.facts.origin.commit.query; kept.empty()) kept = query;
}

Strings branches_newer_than(const Clone& clone, Instant time) {
  Strings names;
  for (const auto& [name, date] : clone.other_branches) {
    if (date > time) names.push_back(name);
  }
  return names;
}

// The work may be somewhere else than in the commits that were read.
std::string query_about_the_checkout(const History& history, const ReadClone& read) {
  const Clone& clone = read.clone;
  if (!clone.branch.empty() && clone.other_branches.contains("origin/" + clone.branch))
    return fmt::format("origin/{} has commits that are not checked out. Pull them, or clone it again.",
                       clone.branch);
  if (std::ranges::any_of(history, is_own_work)) return "";
  if (!read.uncommitted.empty())
    return fmt::format("No commit has work of the student's, but {} is in the folder and not committed.",
                       some_of(read.uncommitted));
  if (const Strings others = branches_newer_than(clone, 0); !others.empty())
    return fmt::format(
        "The branch that is checked out has no work of the student's, but {} may. Check out the one to mark.",
        some_of(others));
  return "";
}

// The rubric may have chosen a commit that could not be read.
std::string query_about_gaps(const History& history, const Clone& clone, const LatePolicy& policy,
                             Instant due) {
  const bool takes_best = policy.attempt == LatePolicy::Choice::best;
  const auto is_unread = [](const Attempt& each) {
    return is_own_work(each) && each.facts.arrival == Arrival::in_doubt;
  };
  if (const auto unread = std::ranges::find_if(history, is_unread); takes_best && unread != history.end())
    return "The best commit counts, and one is in doubt. " + unread->facts.lack;
  if (clone.is_cut_short && !history.front().facts.origin.commit.is_recorded &&
      (takes_best || clone.history.front().time > due))
    return "The clone's history is cut short, and an earlier commit may be the one that counts. Run `git "
           "fetch --unshallow` in it, or clone it again.";
  return "";
}

// `history` has an attempt for each of the clone's commits.
void query_dates(History& history, const Clone& clone, Instant due) {
  const GitCommit* latest = nullptr;
  for (std::size_t i = 0; i < history.size(); ++i) {
    const GitCommit& commit = clone.history[i];
    // Clocks that are a few minutes apart are no news.
    constexpr Seconds drift = 300;
    const Instant newest_before = std::max(latest == nullptr ? 0 : latest->time,
                                           commit.merged.empty() ? 0 : std::ranges::max(commit.merged));
    if (newest_before > due && newest_before > commit.time + drift)
      put_query(
          history[i],
          fmt::format(
              "Commit {} comes after a late commit and has an earlier date, so one of those dates is wrong.",
              commit.id.substr(0, 10)));
    if (latest == nullptr || commit.time > latest->time) latest = &commit;
  }
}

}  // namespace

void raise_queries(History& history, const ReadClone& read, const Rubric& rubric,
                   const IntakeOptions& options) {
  if (history.back().facts.origin.commit.id.empty()) return;
  const std::vector<RecordedRow>& recorded = read.owner.recorded;
  const bool goes_by_the_checkout = recorded.empty() || recorded.front().commit.empty();
  Strings queries{read.owner.query, goes_by_the_checkout ? query_about_the_checkout(history, read) : ""};
  if (!options.recorded.empty() && recorded.empty() && std::ranges::any_of(history, is_own_work))
    queries.push_back(fmt::format(
        "{} records nothing of this student's, so there are only the commits' own dates. Add a row there.",
        options.recorded.filename().string()));
  if (rubric.late && options.due) {
    const Instant due = *options.due + rubric.late->grace;
    queries.push_back(query_about_gaps(history, read.clone, *rubric.late, due));
    if (!recorded.empty() && goes_by_the_checkout && is_own_work(history.back()) &&
        read.clone.latest_by_a_person().time > std::max(due, recorded.front().time.value_or(0)))
      queries.push_back(
          fmt::format("The latest commit is late, and dated after the time at {}. Give that row its commit.",
                      recorded.front().place));
  }
  for (Attempt& attempt : history) {
    for (const std::string& query : queries) put_query(attempt, query);
  }
  if (rubric.late && options.due && recorded.empty())
    query_dates(history, read.clone, *options.due + rubric.late->grace);
}

void add_remarks(History& history, const ReadClone& read) {
  const Clone& clone = read.clone;
  if (history.back().facts.origin.commit.id.empty()) return;
  const auto is_the_tip = [&](const Attempt& each) {
    return one_of(each.facts.origin.commit.id, {clone.history.back().id, clone.latest_by_a_person().id});
  };
  Strings remarks;
  if (std::ranges::none_of(history, is_own_work))
    remarks.emplace_back("No commit has source of the student's own.");
  if (!read.uncommitted.empty())
    remarks.push_back(
        fmt::format("Not graded: changes to {} that are not committed.", some_of(read.uncommitted)));
  if (std::ranges::none_of(history, is_the_tip))
    remarks.emplace_back("Not graded: the latest commit, which is not recorded.");
  if (clone.branch.empty() && read.owner.recorded.empty())
    remarks.emplace_back("No branch is checked out, so the attempts end at the commit that is.");
  std::size_t last_change = clone.history.size() - 1;
  while (read.owner.recorded.empty() && last_change > 0 &&
         history[last_change].facts.origin.digest == history[last_change - 1].facts.origin.digest)
    --last_change;
  if (const Strings newer = branches_newer_than(clone, clone.history[last_change].time); !newer.empty())
    remarks.push_back(fmt::format("Not graded: newer commits on {}.", some_of(newer)));
  for (Attempt& attempt : history) {
    for (const std::string& remark : remarks)
      attempt.facts.problems.push_back({read.owner.student, read.owner.student, remark});
  }
}

}  // namespace grader
