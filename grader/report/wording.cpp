#include "report/wording.hpp"

#include <fmt/format.h>

#include "report/word_build_errors.hpp"
#include "text/unicode.hpp"

namespace grader {

std::string headline(const Result& result) {
  const std::string score = !result.ungradable.empty()
                                ? "There is no score."
                                : fmt::format("Score: {}/{}.", number_text(result.marks.score),
                                              number_text(result.marks.max_score));
  if (!result.built && !result.was_any_case_run()) return "it does not build, so no case was run. " + score;
  const std::size_t total = result.cases.size();
  const std::size_t passed = result.cases_passed();
  const auto broken = static_cast<std::size_t>(std::ranges::count_if(result.rules, &RuleResult::is_broken));
  const std::string rules = broken == 0 ? ""
                                        : fmt::format(", {} {} {} broken", passed == total ? "but" : "and",
                                                      plural(broken, "rule"), broken == 1 ? "is" : "are");
  if (total == 1 && passed == 1) return fmt::format("the case passes{}. {}", rules, score);
  return passed == total ? fmt::format("all {} cases pass{}. {}", total, rules, score)
                         : fmt::format("{} of {} cases pass{}. {}", passed, total, rules, score);
}

std::string reach_of(const Mistake& mistake, const Result& result) {
  const std::size_t count = mistake.cases.size();
  return count == result.cases.size() && count > 1 ? fmt::format("all {} cases", count)
                                                   : plural(count, "case");
}

const SourceLine* line_to_mend(const Mistake& mistake) {
  return mistake.suspects.empty() || mistake.suspects.front().is_weak() ? line_at_fault(mistake)
                                                                        : &mistake.suspects.front().source;
}

bool have_one_cause(const std::vector<Mistake>& mistakes) {
  return mistakes.size() > 1 && !mistakes.front().suspects.empty() &&
         mistakes.front().suspects.front().is_proven();
}

const SourceLine* line_at_fault(const Mistake& mistake) {
  if (mistake.pointers.empty()) return nullptr;
  return &(mistake.fault.cause == Cause::random_seed ? mistake.pointers.back() : mistake.pointers.front())
              .source;
}

std::string things_to_fix(const Result& result, std::size_t most) {
  const auto words_for = [](const SourceLine* source) { return line_words(source->line, source->cell); };
  if (have_one_cause(result.mistakes))
    return fmt::format("1 thing to fix: {} at {}, which shows in {} ways.",
                       word(result.mistakes.front().fault).title,
                       words_for(line_to_mend(result.mistakes.front())), result.mistakes.size());
  Strings items;
  for (const Mistake& mistake : result.mistakes) {
    if (items.size() == most) {
      items.push_back(fmt::format("{} more", result.mistakes.size() - most));
      break;
    }
    const SourceLine* source = line_to_mend(mistake);
    items.push_back(fmt::format(
        "{}{} ({})", word(mistake.fault).title,
        source == nullptr
            ? ""
            : fmt::format(" {} {}",
                          mistake.fault.cause == Cause::missing_output && !mistake.pointers.empty() &&
                                  *source == mistake.pointers.front().source &&
                                  mistake.pointers.front().role != Pointer::Role::defined
                              ? "after"
                              : "at",
                          words_for(source)),
        reach_of(mistake, result)));
  }
  if (items.size() > 1) items.back().insert(0, "and ");
  const bool is_all_in_doubt = std::ranges::all_of(
      result.mistakes, [&](const Mistake& each) { return has(result.grounds.undecided, each.example); });
  return fmt::format("{} to {}: {}.", plural(result.mistakes.size(), "thing"),
                     is_all_in_doubt ? "look at" : "fix", join(items, ", "));
}

std::string hint_for(const Mistake& mistake, const Result& result) {
  const std::string& hint = result.cases[mistake.example].wanted.hint;
  const std::size_t count = mistake.cases.size();
  const auto sharing = std::ranges::count_if(
      mistake.cases, [&](std::size_t index) { return result.cases[index].wanted.hint == hint; });
  const bool general = is_slip(mistake.fault.cause) || mistake.fault.cause == Cause::random_seed ||
                       2 * count > result.cases.size();
  // A bare pattern tells a student little.
  return count <= 3 || std::holds_alternative<PatternMiss>(mistake.fault.what) ||
                 static_cast<std::size_t>(sharing) == count ||
                 (!general && 2 * static_cast<std::size_t>(sharing) >= count)
             ? hint
             : "";
}

std::string summary_of(const CaseStory& story, Audience audience) {
  if (story.passed()) return "";
  if (story.verdict == Verdict::not_run && story.faults.empty())
    return story.doubt.empty() ? "This case was not run." : story.doubt;
  if (story.faults.empty()) return "This case is hidden, so its details are not shown.";
  const auto ending = std::ranges::find(story.faults, Fault::Kind::ending, &Fault::kind);
  return word(ending != story.faults.end() ? *ending
              : story.divergence           ? story.divergence->fault
                                           : story.faults.front(),
              audience)
      .message;
}

std::string finding_of(const RuleResult& rule) {
  return rule.has_a_place() ? place_words(rule.file, rule.line, rule.cell) + ": " + rule.message
                            : rule.message;
}

std::string state_of(const GroupResult& group) {
  std::string passing = fmt::format("{} of {} {}", group.cases_passed, plural(group.cases, "case"),
                                    group.cases_passed == 1 || group.cases == 1 ? "passes" : "pass");
  if (group.mark.unmet_needs.empty()) return passing;
  return fmt::format("{}; they score only once all of {} passes", passing,
                     visible(join(group.mark.unmet_needs, " and ")));
}

Strings lines_behind(const Fault& fault) {
  constexpr std::size_t most_messages = 8;
  constexpr std::size_t most_code = 24;
  const auto* unbuilt = std::get_if<Unbuilt>(&fault.what);
  if (unbuilt != nullptr && !unbuilt->error) {
    const auto& all = unbuilt->built.diagnostics;
    const auto error = std::ranges::find_if(all, &Diagnostic::is_error);
    return first_messages(
        {.build_log = unbuilt->built.log, .lines_before_error = error == all.end() ? 0 : error->log_line},
        most_messages);
  }
  if (unbuilt != nullptr) return {};
  const bool names_its_call = fault.kind == Fault::Kind::result || fault.kind == Fault::Kind::ending;
  if (!fault.snippet || (fault.snippet->kind == Snippet::Kind::call && names_its_call)) return {};
  Strings lines = lines_of(visible_lines(fault.snippet->text));
  if (lines.size() > most_code) lines.erase(lines.begin() + 1, lines.end() - most_code)[-1] = "...";
  return lines;
}

Strings why_it_does_not_build(const Result& result, std::size_t most_lines) {
  const BuildError* error = result.fatal_error();
  if (error == nullptr) return first_messages(result, most_lines);
  return {visible(word(*error)), fmt::format("At {}:  {}", visible(error->source.where()),
                                             visible(replace_all(error->source.text, "\t", " ")))};
}

Strings first_messages(const Result& result, std::size_t most_lines) {
  const Strings lines = lines_of(result.build_log);
  // Warnings may come first, but it is the first error that has to be mended.
  const auto first =
      lines.begin() + static_cast<std::ptrdiff_t>(std::min(result.lines_before_error, lines.size()));
  Strings shown;
  for (auto line = first; line != lines.end(); ++line) {
    if (shown.size() == most_lines) {
      shown.push_back(
          fmt::format("... and {} more lines. Mend the first error first: the others often follow from it.",
                      lines.end() - line));
      break;
    }
    shown.push_back(visible_lines(shorten(*line, 200)));
  }
  return shown;
}

}  // namespace grader
