#include "classroom/carry_over.hpp"

#include <set>

#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Attempts attempts_of(const Handin& handin, const ResultsFolder& folder, Spool& spool) {
  Attempts attempts(handin.earlier.size() + 1);
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    const auto record = folder.load(slot_of(handin, i));
    attempts[i].is_lost = !record || record->finished;
    if (!record || !record->evidence.submission) continue;
    const Submission& kept = *record->evidence.submission;
    for (const auto& [name, file] : kept.files) attempts[i].files[name] = spool.put(file.saved);
    attempts[i].others = kept.data_files;
    attempts[i].renamed = kept.renamed;
  }
  return attempts;
}

using Work = std::pair<Handin, Attempts>;

template <typename Each>
std::vector<Each> those_of(const std::string& student, const std::vector<Each>& all) {
  std::vector<Each> theirs;
  std::ranges::copy_if(all, std::back_inserter(theirs),
                       [&](const Each& each) { return each.student == student; });
  return theirs;
}

// A student's attempts, by the LMS's stamps.
using History = std::map<std::string, std::pair<EarlierAttempt, Handed>>;

void add_attempts(History& history, const Work& work, const Roll& roll) {
  const auto& [handin, attempts] = work;
  for (std::size_t i = 0; i < handin.earlier.size(); ++i)
    history.try_emplace(handin.earlier[i].attempt, handin.earlier[i], attempts[i]);
  history.try_emplace(
      handin.attempt,
      EarlierAttempt{handin.attempt, handin.handed_in, handin.lack, those_of(handin.student, roll.accounts),
                     those_of(handin.student, roll.problems), handin.arrival},
      attempts.back());
}

void take_history(Work& work, const History& history, Roll& roll) {
  auto& [handin, attempts] = work;
  handin.earlier.clear();
  attempts.clear();
  std::map<std::string, Account> accounts;
  for (const auto& [stamp, attempt] : history) {
    handin.earlier.push_back(attempt.first);
    attempts.push_back(attempt.second);
    for (auto& [entry, account] : accounts) account.fate = "superseded";
    for (const Account& account : attempt.first.accounts) accounts[account.entry] = account;
  }
  const EarlierAttempt latest = handin.earlier.back();
  handin.earlier.pop_back();
  std::tie(handin.attempt, handin.handed_in, handin.lack, handin.arrival) =
      std::tie(latest.attempt, latest.handed_in, latest.lack, latest.arrival);
  handin.attempts = attempts.size();
  const auto is_theirs = [&student = handin.student](const auto& each) { return each.student == student; };
  std::erase_if(roll.accounts, is_theirs);
  std::erase_if(roll.problems, is_theirs);
  for (const auto& [entry, account] : accounts) roll.accounts.push_back(account);
  append(roll.problems, latest.problems);
}

bool lacks_an_attempt(const Handin& now, const Handin& before) {
  for (std::size_t i = 0; !now.attempt.empty() && !before.attempt.empty() && i <= before.earlier.size();
       ++i) {
    const std::string stamp = before.at(i).attempt;
    if (stamp != now.attempt && std::ranges::count(now.earlier, stamp, &EarlierAttempt::attempt) == 0)
      return true;
  }
  return false;
}

bool is_unchanged(const Handed& now, const Handed& before, const Spool& spool) {
  return !before.files.empty() && std::ranges::all_of(before.files, [&](const auto& file) {
    return now.files.contains(file.first) && spool.get(now.files.at(file.first)) == spool.get(file.second);
  });
}

}  // namespace

CarriedOver carry_over(Intake& intake, const Manifest& earlier, const ResultsFolder& folder) {
  Roll& roll = intake.roll;
  const std::string& before_title = earlier.roll.assignment;
  if (roll.lms == earlier.roll.lms && !roll.assignment.empty() && !before_title.empty() &&
      !roll.assignment.starts_with(before_title + "_") && !before_title.starts_with(roll.assignment + "_") &&
      roll.assignment != before_title)
    fail(
        "{}: these results are of the assignment {}, and the download is of {}; choose another --out, or add "
        "--drop-missing to start afresh",
        folder.path().string(), in_quotes(before_title), in_quotes(roll.assignment));
  std::map<std::string, Work, decltype(&natural_less)> everybody(natural_less);
  for (std::size_t i = 0; i < roll.handins.size(); ++i)
    everybody[roll.handins[i].student] = {roll.handins[i], intake.handed[i]};
  std::set<std::string> carried;
  Strings with_more_attempts;
  // One student's files cannot show whether their times mean anything, but the class has.
  if (Handin& only = everybody.begin()->second.first;
      everybody.size() == 1 && !only.handed_in && intake.file_times.contains(only.student) &&
      std::ranges::any_of(earlier.roll.handins,
                          [](const Handin& each) { return each.handed_in && each.attempt.empty(); }))
    only.handed_in = intake.file_times.at(only.student);
  for (const Handin& handin : earlier.roll.handins) {
    if (const auto found = everybody.find(handin.student); found != everybody.end()) {
      Work& work = found->second;
      const auto before = [&] { return Work{handin, attempts_of(handin, folder, intake.spool)}; };
      if (lacks_an_attempt(work.first, handin)) {
        History history;
        add_attempts(history, work, roll);
        add_attempts(history, before(), earlier.roll);
        if (history.rbegin()->second.second.is_lost) continue;
        take_history(work, history, roll);
        with_more_attempts.push_back(handin.student);
      } else if (handin.handed_in && work.first.attempt.empty() &&
                 (!work.first.handed_in || roll.handins.size() == 1) &&
                 is_unchanged(work.second.back(), before().second.back(), intake.spool)) {
        work.first.handed_in = handin.handed_in;
      }
      continue;
    }
    const Attempts attempts = attempts_of(handin, folder, intake.spool);
    if (attempts.back().is_lost)
      fail(
          "{}: {} was graded here before and is not in this download, and the folder does not hold that "
          "program; give the "
          "whole download, choose another --out, or add --drop-missing",
          folder.path().string(), visible(handin.student));
    everybody[handin.student] = {handin, attempts};
    carried.insert(handin.student);
  }

  roll.handins.clear();
  intake.handed.clear();
  for (auto& [student, work] : everybody) {
    roll.handins.push_back(std::move(work.first));
    intake.handed.push_back(std::move(work.second));
  }
  const auto is_theirs = [&](const auto& each) { return carried.contains(each.student); };
  std::ranges::copy_if(earlier.roll.accounts, std::back_inserter(roll.accounts), is_theirs);
  std::ranges::copy_if(earlier.roll.problems, std::back_inserter(roll.problems), is_theirs);
  if (roll.lms == "folder" && !carried.empty())
    std::tie(roll.lms, roll.assignment) = std::tie(earlier.roll.lms, earlier.roll.assignment);
  return {{carried.begin(), carried.end()}, with_more_attempts};
}

}  // namespace grader
