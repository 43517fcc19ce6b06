#include "report/breakdown.hpp"

#include <fmt/format.h>

#include <cmath>

namespace grader {
namespace {

std::string span_text(Seconds span) {
  Strings parts;
  for (const auto& [size, unit] : {std::pair{86'400, "day"}, {3600, "hour"}, {60, "minute"}}) {
    if (span >= size && parts.size() < 2)
      parts.push_back(plural(static_cast<std::size_t>(span / size), unit));
    span %= size;
  }
  return parts.empty() ? plural(static_cast<std::size_t>(span), "second") : join(parts, " and ");
}

std::string word_cases(const MarkLine& line, const Marks& marks, const Suite& suite, const Grounds& grounds) {
  using enum CaseMark::Basis;
  std::map<CaseMark::Basis, std::size_t> counts;
  std::size_t all = 0;
  std::size_t undecided = 0;
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    if (suite.cases[i].group != line.name) continue;
    ++all;
    ++counts[marks.cases[i].basis];
    undecided += has(grounds.undecided, i) ? 1U : 0U;
  }
  const auto group = std::ranges::find(marks.groups, line.name, &GroupMark::name);
  std::string text = fmt::format("{} (worth {}): {} of {} {}", line.name.empty() ? "The cases" : line.name,
                                 number_text(line.out_of), counts[passed],
                                 line.name.empty() ? std::to_string(all) : plural(all, "case"),
                                 counts[passed] == 1 || all == 1 ? "passes" : "pass");
  if (undecided > 0) text += fmt::format("; {} {} no verdict", undecided, undecided == 1 ? "has" : "have");
  if (group != marks.groups.end() && !group->unmet_needs.empty())
    return fmt::format("{}; they score only once all of {} passes.", text, join(group->unmet_needs, " and "));
  if (const std::size_t count = counts[forgiven])
    text += fmt::format("; {} {}{} points, and what is wrong there is charged once, below", count,
                        counts[passed] == 0 ? "" : "more ", count == 1 ? "keeps its" : "keep their");
  if (const std::size_t count = counts[cosmetic_credit])
    text += fmt::format("; {} with only cosmetic faults {} {}% of the points", count,
                        count == 1 ? "earns" : "earn", number_text(100 * suite.cosmetic_credit));
  if (const std::size_t count = counts[players_credit])
    text += fmt::format("; {} {} part of the points", count, count == 1 ? "earns" : "earn");
  return text + ".";
}

std::string word_lateness(const MarkLine& line, const LatePolicy& policy, const Lateness& lateness) {
  if (lateness.is_undated) return "Whether it was handed in late is still to be decided.";
  if (!lateness.by) return "It was handed in late. What that costs is still to be decided.";
  const std::string late = fmt::format("Handed in {} after {} deadline", span_text(*lateness.by),
                                       lateness.extension ? "your extended" : "the");
  if (line.kind == MarkLine::Kind::cutoff)
    return fmt::format("{}. Work that is over {} late gets no mark.", late,
                       span_text(policy.cutoff.value_or(0)));
  return fmt::format("{}: {} begun, at {}% of {} each.", late,
                     plural(static_cast<std::size_t>(lateness.days_begun()), "day"),
                     number_text(100 * policy.per_day), number_text(line.out_of));
}

Reason word_labelled(const std::string& item, const std::string& lead, const std::vector<Label>& labels) {
  const auto label = std::ranges::find(labels, item, &Label::item);
  if (label == labels.end()) return {.item = item, .reason = lead + "."};
  return {.item = item,
          .reason = fmt::format("{}: {}", lead, label->for_student),
          .veiled = label->is_hidden           ? lead + ", in a case that is not shown."
                    : label->in_public.empty() ? ""
                                               : fmt::format("{}: {}", lead, label->in_public)};
}

Reason word_line(const MarkLine& line, const Marks& marks, const Suite& suite, const Grounds& grounds,
                 const std::vector<Label>& labels, const Lateness& lateness) {
  const std::string given = line.decision ? number_text(line.decision->number) : "";
  const std::string share = fmt::format("{} of {}", given, number_text(line.out_of));
  switch (line.kind) {
    case MarkLine::Kind::cases:
      return {.item = line.name.empty() ? "cases" : "group:" + line.name,
              .reason = word_cases(line, marks, suite, grounds),
              .is_for_cases = true};
    case MarkLine::Kind::one_case:
      return {.item = "case:" + line.name,
              .reason = fmt::format("Case {} was set to {} by your instructor.", line.name, share),
              .veiled = std::ranges::find(suite.cases, line.name, &Case::name)->hidden
                            ? fmt::format("A case that is not shown was set to {} by your instructor.", share)
                            : ""};
    case MarkLine::Kind::group:
      return {.item = "group:" + line.name,
              .reason = fmt::format("{} was set to {} by your instructor.", line.name, share)};
    case MarkLine::Kind::manual:
      return {.item = "manual:" + line.name,
              .reason = line.decision ? fmt::format("{}: {}.", line.name, share)
                        : has(marks.unmarked, line.name) && marks.is_overridden
                            ? fmt::format("{}: not marked, since the whole mark was set.", line.name)
                        : has(marks.unmarked, line.name)
                            ? fmt::format("{}: up to {} more, once a person has marked it.", line.name,
                                          number_text(line.out_of))
                            : fmt::format("{}: there is nothing to mark.", line.name)};
    case MarkLine::Kind::item:
      return {.item = "item:" + line.name,
              .reason = line.name + (given == "1" ? "." : fmt::format(", {} times.", given))};
    case MarkLine::Kind::slip: return word_labelled("mistake:" + line.name, "A slip", labels);
    case MarkLine::Kind::slip_limit:
      return {.item = "slips",
              .reason = fmt::format("Slips cost at most {} in all.", number_text(line.out_of))};
    case MarkLine::Kind::mistake:
      return word_labelled("mistake:" + line.name, "A mistake, at your instructor's price", labels);
    case MarkLine::Kind::rule:
      return word_labelled("rule:" + line.name,
                           fmt::format("The rule {}{}", line.name, line.points == 0 ? " is waived" : ""),
                           labels);
    case MarkLine::Kind::floor: return {.item = "floor", .reason = "A mark does not go below 0."};
    case MarkLine::Kind::late:
    case MarkLine::Kind::cutoff:
      return {.item = "late",
              .reason = word_lateness(line, suite.rubric.late.value_or(LatePolicy{}), lateness)};
    case MarkLine::Kind::extra:
      return {
          .item = "extra",
          .reason = marks.is_overridden
                        ? "Points that were added or taken off do not count, since the whole mark was set."
                        : fmt::format("{} by your instructor.", line.points < 0 ? "Taken off" : "Added")};
    default:
      return {.item = "score", .reason = fmt::format("The mark was set to {} by your instructor.", given)};
  }
}

// What rounding gains or loses goes to the lines that it moved most.
void round_to_add_up(Breakdown& breakdown, double score) {
  long long left = std::llround(100 * score);
  for (Reason& each : breakdown) left -= each.hundredths = std::llround(100 * each.points);
  for (const long long step = left > 0 ? 1 : -1; left != 0 && !breakdown.empty(); left -= step) {
    const auto shortfall = [step](const Reason& each) {
      return static_cast<double>(step) * (100 * each.points - static_cast<double>(each.hundredths));
    };
    std::ranges::max_element(breakdown, {}, shortfall)->hundredths += step;
  }
}

}  // namespace

Breakdown breakdown_of(const Marks& marks, const Suite& suite, const Grounds& grounds,
                       const std::vector<Label>& labels, const Lateness& lateness) {
  Breakdown breakdown;
  for (const MarkLine& line : marks.breakdown) {
    Reason& added = breakdown.emplace_back(word_line(line, marks, suite, grounds, labels, lateness));
    added.points = line.points + 0.0;
    if (!line.decision || line.decision->comment.empty()) continue;
    added.reason += " " + line.decision->comment;
    if (!added.veiled.empty()) added.veiled += " " + line.decision->comment;
  }
  round_to_add_up(breakdown, marks.score);
  return breakdown;
}

Breakdown without_hidden(Breakdown breakdown) {
  for (Reason& each : breakdown) {
    if (each.veiled.empty()) continue;
    each.reason = std::exchange(each.veiled, "");
    // The id is a digest of a few letters, which could be found by trying.
    if (each.item.starts_with("mistake:")) each.item = "mistake:hidden";
  }
  return breakdown;
}

std::string points_text(const Reason& reason) {
  const double points = static_cast<double>(reason.hundredths) / 100;
  return reason.is_for_cases ? number_text(points) : signed_text(points);
}

std::string signed_text(double points) {
  const std::string text = number_text(std::abs(points));
  return text == "0" ? text : (points < 0 ? "-" : "+") + text;
}

}  // namespace grader
