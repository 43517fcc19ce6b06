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
    attempts[i].renamed = kept.renamed;
  }
  return attempts;
}

}  // namespace

Strings carry_over(Intake& intake, const Manifest& earlier, const ResultsFolder& folder) {
  Roll& roll = intake.roll;
  std::map<std::string, std::pair<Handin, Attempts>, decltype(&natural_less)> everybody(natural_less);
  for (std::size_t i = 0; i < roll.handins.size(); ++i)
    everybody[roll.handins[i].student] = {roll.handins[i], intake.handed[i]};
  std::set<std::string> carried;
  for (const Handin& handin : earlier.roll.handins) {
    if (everybody.contains(handin.student)) continue;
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
  if (carried.empty()) return {};
  roll.handins.clear();
  intake.handed.clear();
  for (auto& [student, work] : everybody) {
    roll.handins.push_back(std::move(work.first));
    intake.handed.push_back(std::move(work.second));
  }
  const auto is_theirs = [&](const auto& each) { return carried.contains(each.student); };
  std::ranges::copy_if(earlier.roll.accounts, std::back_inserter(roll.accounts), is_theirs);
  std::ranges::copy_if(earlier.roll.problems, std::back_inserter(roll.problems), is_theirs);
  if (roll.lms == "folder")
    std::tie(roll.lms, roll.assignment) = std::tie(earlier.roll.lms, earlier.roll.assignment);
  return {carried.begin(), carried.end()};
}

}  // namespace grader
