#include "classroom/carry_over.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "classroom/git/regrade.hpp"
#include "classroom/history.hpp"
#include "classroom/lms/lms.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

bool has_attempt(const Handin& handin, const std::string& name, const std::string& digest) {
  const auto is_it = [&](const auto& each) { return each.attempt == name && each.origin.digest == digest; };
  return is_it(handin) || std::ranges::any_of(handin.earlier, is_it);
}

// Records are slow to read, so those that are `downloaded` again are left empty. That may be null.
Attempts attempts_of(const Handin& handin, const Handin* downloaded, const ResultsFolder& folder,
                     Spool& spool) {
  Attempts attempts(handin.earlier.size() + 1);
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    const Handin then = handin.at(i);
    if (downloaded != nullptr && has_attempt(*downloaded, then.attempt, then.origin.digest)) continue;
    // A run that was cut short may have put a later attempt in its place.
    auto record = folder.load(slot_once_superseded(handin, i));
    if (!record) record = folder.load(slot_of(handin, i));
    attempts[i].is_carried_over = true;
    attempts[i].is_lost = !record;
    if (!record || !record->evidence.submission) continue;
    const Submission& kept = *record->evidence.submission;
    for (const auto& [name, file] : kept.files) attempts[i].files[name] = spool.put(file.saved);
    for (const Submission& other : kept.alternatives) {
      for (const auto& [name, file] : other.files) attempts[i].files[name] = spool.put(file.saved);
    }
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

History history_of(const Work& work, const Roll& roll) {
  const auto& [handin, attempts] = work;
  History history;
  for (std::size_t i = 0; i < handin.earlier.size(); ++i) history.push_back({handin.earlier[i], attempts[i]});
  history.push_back(
      {{handin.attempt, handin.handed_in, handin.lack, those_of(handin.student, roll.accounts),
        those_of(handin.student, roll.problems), handin.arrival, handin.flagged_late, handin.origin},
       attempts.back()});
  return history;
}

void take_accounts(const std::string& student, const History& history, Roll& roll) {
  std::map<std::string, Account> accounts;
  for (const Attempt& attempt : history) {
    for (auto& [entry, account] : accounts) account.fate = "superseded";
    for (const Account& account : attempt.facts.accounts) accounts[account.entry] = account;
  }
  const auto is_theirs = [&](const auto& each) { return each.student == student; };
  std::erase_if(roll.accounts, is_theirs);
  std::erase_if(roll.problems, is_theirs);
  for (const auto& [entry, account] : accounts) roll.accounts.push_back(account);
  append(roll.problems, history.back().facts.problems);
}

void add_earlier_attempts(Work& work, const Handin& before, const History& known, Intake& intake,
                          CarriedOver& carried) {
  Handin& handin = work.first;
  const History history =
      merged(known, history_of(work, intake.roll), intake.roll.lms == "folder", intake.spool);
  const Handed& latest = history.back().work;
  if (latest.is_lost) return;
  if (history.size() > handin.attempts) {
    carried.attempts_of.push_back(handin.student);
    take_accounts(handin.student, history, intake.roll);
    if (handin.full_name.empty()) handin.full_name = before.full_name;
  }
  if (latest.is_carried_over) carried.latest_of.push_back(handin.student);
  if (latest.is_carried_over || intake.roll.lms == "folder")
    std::tie(handin.return_address, handin.is_returned_zipped) =
        std::tie(before.return_address, before.is_returned_zipped);
  take_history(history, handin, work.second);
}

// What an older results folder kept in another form, or should not have kept.
void bring_up_to_date(Roll& roll, bool trusts_file_times) {
  const Lms* lms = lms_called(roll.lms);
  for (Handin& handin : roll.handins) {
    if (roll.has_a_guessed_time(handin) && !trusts_file_times) handin.handed_in.reset();
    if (lms == nullptr || !handin.origin.digest.empty()) continue;
    if (const auto claim = lms->claim_of(handin.return_address + "file");
        claim && claim->student == handin.student)
      handin.origin.upload = claim->upload;
  }
}

bool is_of_another_task(const Suite& before, const Suite& now) {
  return before.name != now.name &&
         !std::ranges::equal(before.cases, now.cases, {}, &Case::name, &Case::name);
}

}  // namespace

CarriedOver carry_over(Intake& intake, Manifest earlier, const ResultsFolder& folder, const Suite& suite,
                       bool trusts_file_times) {
  Roll& roll = intake.roll;
  bring_up_to_date(earlier.roll, trusts_file_times);
  const std::string& before_title = earlier.roll.assignment;
  if (roll.lms == earlier.roll.lms && !roll.assignment.empty() && !before_title.empty() &&
      !roll.assignment.starts_with(before_title + "_") && !before_title.starts_with(roll.assignment + "_") &&
      roll.assignment != before_title)
    fail(
        "{}: these results are of the assignment {}, and the download is of {}; choose another --out, or add "
        "--drop-missing to start afresh",
        folder.path().string(), in_quotes(before_title), in_quotes(roll.assignment));
  require_same_names(roll, earlier.roll, folder.path());
  std::map<std::string, Work, decltype(&natural_less)> everybody(natural_less);
  for (std::size_t i = 0; i < roll.handins.size(); ++i)
    everybody[roll.handins[i].student] = {roll.handins[i], intake.handed[i]};
  std::set<std::string> carried;
  CarriedOver kept;
  const bool keeps_attempts = !is_of_another_task(earlier.suite, suite);
  for (const Handin& handin : earlier.roll.handins) {
    const auto found = everybody.find(handin.student);
    const Handin* downloaded = found == everybody.end() ? nullptr : &found->second.first;
    // A clone holds its own history.
    if (downloaded != nullptr && roll.lms == "git") continue;
    const Attempts attempts = attempts_of(handin, downloaded, folder, intake.spool);
    if (downloaded != nullptr) {
      if (keeps_attempts)
        add_earlier_attempts(found->second, handin, history_of({handin, attempts}, earlier.roll), intake,
                             kept);
      continue;
    }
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
  if (roll.lms == "folder" && (!carried.empty() || !kept.attempts_of.empty()))
    std::tie(roll.lms, roll.assignment) = std::tie(earlier.roll.lms, earlier.roll.assignment);
  kept.students.assign(carried.begin(), carried.end());
  return kept;
}

void require_no_later_attempts(const Roll& roll, const ResultsFolder& folder) {
  std::set<std::string> latest;
  for (const Handin& handin : roll.handins)
    latest.insert(digest_of(handin.student, handin.attempt, handin.origin.digest));
  const Manifest there = folder.load_manifest().value_or(Manifest{});
  for (const Handin& handin : there.roll.handins) {
    for (const EarlierAttempt& then : handin.earlier) {
      if (latest.contains(digest_of(handin.student, then.attempt, then.origin.digest)))
        fail(
            "{}: this holds a later attempt of {} than the shards do; choose another --out, and add the "
            "later download to that with `grader batch`",
            folder.path().string(), visible(handin.student));
    }
  }
}

}  // namespace grader
