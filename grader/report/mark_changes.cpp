#include "report/mark_changes.hpp"

#include <fmt/format.h>

namespace grader {
namespace {

// A sentence for each way in which cases have changed, with the first case that shows it.
Strings case_changes(const Standing& before, const Strings& cases_before, const MarkedStudent& student,
                     const Writeup& writeup, const Suite& suite) {
  const Standing& now = student.row.standing;
  const auto name_of_digit = [](char digit) { return name_of(static_cast<Verdict>(digit - '0')); };
  std::map<std::string, std::vector<std::size_t>> changes;
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    const auto old =
        static_cast<std::size_t>(std::ranges::find(cases_before, suite.cases[i].name) - cases_before.begin());
    if (old >= before.verdicts.size()) {
      changes["came into the suite"].push_back(i);
    } else if (before.verdicts[old] != now.verdicts[i]) {
      changes[fmt::format("went from {} to {}", name_of_digit(before.verdicts[old]),
                          name_of_digit(now.verdicts[i]))]
          .push_back(i);
    } else if (before.items.empty() && now.verdicts[i] != '0' && before.earned[old] != now.earned[i]) {
      changes[now.earned[i] == '1' ? "gained cosmetic credit" : "lost cosmetic credit"].push_back(i);
    }
  }
  Strings sentences;
  for (const auto& [change, indices] : changes) {
    sentences.push_back(
        fmt::format("Case {}{} {}.", suite.cases[indices.front()].name,
                    indices.size() == 1 ? "" : fmt::format(" and {} more", indices.size() - 1), change));
    if (const std::string& summary = writeup.writings.summaries.at(indices.front()); !summary.empty())
      sentences.push_back(summary);
  }
  return sentences;
}

std::string item_changes(const Standing& before, const Standing& now) {
  std::map<std::string, double> moves;
  for (const auto& [item, points] : now.items) moves[item] += points;
  for (const auto& [item, points] : before.items) moves[item] -= points;
  Strings parts;
  for (const auto& [item, move] : moves) {
    if (signed_text(move) != "0") parts.push_back(item + " " + signed_text(move));
  }
  return parts.empty() || before.items.empty() ? "" : ": " + join(parts, ", ");
}

}  // namespace

std::string why_mark_moved(const Standing& before, const Strings& cases_before, const MarkedStudent& student,
                           const Writeup& writeup, const Suite& suite) {
  const Standing& now = student.row.standing;
  if (writeup.settled) return "";
  if (!now.score) return "See the problems below.";
  if (!before.source_digest.empty() && before.source_digest != now.source_digest)
    return "The program is not the one that was graded before.";
  if (before.built != now.built) return now.built ? "It builds now." : "It no longer builds.";
  Strings sentences = case_changes(before, cases_before, student, writeup, suite);
  for (const std::string& rule : now.broken_rules) {
    if (!has(before.broken_rules, rule)) sentences.push_back(fmt::format("The rule {} is broken now.", rule));
  }
  for (const std::string& rule : before.broken_rules) {
    if (!has(now.broken_rules, rule))
      sentences.push_back(fmt::format("The rule {} is no longer broken.", rule));
  }
  if (student.mark.marks.lacks_a_time && now.is_provisional && !before.is_provisional)
    sentences.emplace_back("Late work is charged, and it is not known when this was handed in.");
  return sentences.empty()
             ? fmt::format("The verdicts are the same, but the points are not{}.", item_changes(before, now))
             : join(sentences, " ");
}

}  // namespace grader
