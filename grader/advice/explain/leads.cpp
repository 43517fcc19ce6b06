#include "explain/leads.hpp"

#include "explain/snippets.hpp"
#include "explain/text_tweaks.hpp"
#include "explain/worked_out.hpp"
#include "judge/rows.hpp"

namespace grader {
namespace {

// Neighbours in a suite tend to be alike, so any first few of these are far apart.
std::vector<std::size_t> spread(const std::vector<std::size_t>& all, std::size_t most) {
  std::vector<std::size_t> chosen;
  for (std::size_t parts = 1; parts < 2 * all.size() && chosen.size() < most; parts *= 2) {
    for (std::size_t part = 0; part < parts && chosen.size() < most; ++part) {
      const std::size_t each = all[(2 * part + 1) * all.size() / (2 * parts)];
      if (!has(chosen, each)) chosen.push_back(each);
    }
  }
  return chosen;
}

const Fault* fault_of(const Mistake& mistake, const CaseStory& story, bool is_example) {
  if (is_example) return &mistake.fault;
  const auto found = std::ranges::find(story.faults, mistake.fault.likeness, &Fault::likeness);
  return found == story.faults.end() ? nullptr : &*found;
}

// A fault that comes after another is looked at from the start of its row, where the two sides agree again.
Sighting sighting_in(const CaseStory& story, const Fault* fault) {
  if (fault == nullptr || fault->kind != Fault::Kind::output || story.faults.empty() ||
      fault->at == story.faults.front().at)
    return {story.wanted.name};
  const std::string_view expected = story.wanted.expected.output;
  const std::string_view actual = story.actual.output;
  Position from = fault->at;
  while (from.expected > 0 && from.actual > 0 && from.actual <= actual.size() &&
         expected[from.expected - 1] == actual[from.actual - 1] && actual[from.actual - 1] != '\n')
    from = {from.expected - 1, from.actual - 1};
  return {story.wanted.name, from.expected, from.actual};
}

void add_what_was_due(Lead& lead, const Fault& fault, const Expectation& expected) {
  constexpr std::size_t longest_row = 200;
  const Rows rows(expected.output, expected.typed);
  std::string_view row = rows.row(fault.at.expected);
  bool may_be_missing = fault.cause == Cause::missing_output || fault.cause == Cause::other;
  // The start of that row has been printed already.
  if (std::holds_alternative<CutShort>(fault.what) && !trim(row).empty()) {
    const std::size_t next = expected.output.find_first_not_of(" \t\r\n", fault.at.expected);
    if (next != std::string::npos && rows.start(next) < fault.at.expected)
      row = rows.between(next, rows.end(next));
  }
  if (const auto* difference = std::get_if<Difference>(&fault.what)) {
    lead.number = parse_number<int>(difference->wanted);
    if (is_slip(fault.cause) && difference->got.empty())
      std::tie(row, may_be_missing) = std::pair(std::string_view(difference->wanted), true);
  }
  if (fault.kind == Fault::Kind::output && may_be_missing && expected.holes.empty() &&
      row.size() <= longest_row)
    lead.missing_row = row;
}

// The statements that the mistake's pointers name.
std::vector<Place> printers_of(const Mistake& mistake, const Inquiry& inquiry) {
  std::vector<Place> places;
  for (const Pointer& pointer : mistake.pointers) {
    if (const auto place = inquiry.place_of(pointer.source)) places.push_back(*place);
  }
  return places;
}

}  // namespace

bool is_textual(const Mistake& mistake) {
  const Fault& fault = mistake.fault;
  return !mistake.is_worked_out && fault.kind == Fault::Kind::output &&
         std::holds_alternative<Difference>(fault.what) &&
         fault.likeness.family != Likeness::Family::drawing && (is_slip(fault.cause) || fault.unasked_at);
}

std::vector<Tweak> guesses_for(const Mistake& mistake, const Inquiry& inquiry) {
  const auto* difference = std::get_if<Difference>(&mistake.fault.what);
  if (difference == nullptr || mistake.fault.kind != Fault::Kind::output || !inquiry.evidence.submission)
    return {};
  // A row that is right in another case came from the wrong branch.
  if (mistake.fault.cause == Cause::other && is_due_somewhere(difference->got, mistake, inquiry)) return {};
  return text_tweaks_for(*difference, inquiry.cases[mistake.example].actual.output,
                         printers_of(mistake, inquiry), *inquiry.evidence.submission);
}

std::optional<Lead> lead_for(const Mistake& mistake, const std::vector<Mistake>& all,
                             const Inquiry& inquiry) {
  constexpr std::size_t most_cases = 14;
  const CaseStory& example = inquiry.cases[mistake.example];
  // With only public cases, one search serves both the instructor and the student.
  const auto can_serve = [&](const CaseStory& story) {
    // A trial has all its input at once, so its prompts cannot be told.
    const bool has_ignored_prompts =
        !story.prompts.empty() ||
        (story.wanted.comparison.ignore.prompts && !prompts_in(story.actual, story.wanted).empty());
    return !has_ignored_prompts && !story.wanted.is_played() && !story.wanted.is_bulk() &&
           story.verdict != Verdict::not_run && (example.wanted.hidden || !story.wanted.hidden);
  };
  if (!can_serve(example)) return std::nullopt;
  Lead lead{
      .failing = {sighting_in(example, &mistake.fault)},
      .wrong_at = mistake.fault.is_in_dialogue() ? mistake.fault.at.actual : example.actual.output.size(),
      .printers = printers_of(mistake, inquiry),
      .guesses = guesses_for(mistake, inquiry),
      .passes_over_slips =
          !is_textual(mistake) && !is_slip(mistake.fault.cause) &&
          std::ranges::any_of(all, [](const Mistake& each) { return is_slip(each.fault.cause); })};
  // Only the loop that it ends in can be at fault then, and its tweaks come first.
  const bool floods_after_the_end = example.verdict == Verdict::output_limit &&
                                    !example.wanted.expected.output.empty() &&
                                    example.actual.output.starts_with(example.wanted.expected.output);
  lead.is_brief = floods_after_the_end || std::any_of(all.data(), &mistake, [](const Mistake& earlier) {
                    return !is_textual(earlier);
                  });
  std::vector<std::size_t> failing;
  std::vector<std::size_t> passing;
  for (std::size_t i = 0; i < inquiry.cases.size(); ++i) {
    if (i == mistake.example || !can_serve(inquiry.cases[i])) continue;
    if (inquiry.cases[i].passed()) passing.push_back(i);
    if (has(mistake.cases, i)) failing.push_back(i);
  }
  for (const std::size_t index : spread(failing, most_cases))
    lead.failing.push_back(sighting_in(inquiry.cases[index], fault_of(mistake, inquiry.cases[index], false)));
  // Calls of other functions mostly pass whatever is done to this one.
  const auto is_of_another = [&](std::size_t index) {
    return subject_of(inquiry.cases[index].wanted) != subject_of(example.wanted);
  };
  if (!std::ranges::all_of(passing, is_of_another)) std::erase_if(passing, is_of_another);
  for (const std::size_t index : spread(passing, most_cases))
    lead.passing.push_back(inquiry.cases[index].wanted.name);
  if (const auto everywhere = lead.guesses.empty()
                                  ? std::nullopt
                                  : in_every_copy(lead.guesses.front(), inquiry.evidence.submission.value()))
    lead.guesses.push_back(*everywhere);
  add_what_was_due(lead, mistake.fault, example.wanted.expected);
  return lead;
}

}  // namespace grader
