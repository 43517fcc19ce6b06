#include "report/case_account.hpp"

#include <fmt/format.h>

#include "report/word_fault.hpp"
#include "report/wording.hpp"

namespace grader {
namespace {

constexpr std::size_t most_faults_told = 5;

enum class Gravity { ending, wrong, like_a_slip, slip };

Gravity gravity_of(const Fault& fault) {
  if (fault.kind == Fault::Kind::ending) return Gravity::ending;
  if (!fault.slip.empty()) return Gravity::slip;
  return fault.kind == Fault::Kind::output && is_slip(fault.cause) ? Gravity::like_a_slip : Gravity::wrong;
}

Gravity gravity(const CaseFault& told) { return gravity_of(*told.fault); }

// Faults that were joined into one mistake need not look alike, so one of those is known by elimination.
const Mistake* mistake_behind(const Fault& fault, const CaseStory& story,
                              const std::vector<const Mistake*>& all, bool is_needed) {
  const auto is_of = [](const Fault& one, const Mistake* mistake) {
    return one.slip.empty() ? one.likeness == mistake->fault.likeness : one.slip == mistake->fault.slip;
  };
  const auto same = std::ranges::find_if(all, [&](const Mistake* each) { return is_of(fault, each); });
  if (same != all.end()) return *same;
  const auto left = std::ranges::find_if(all, [&](const Mistake* each) {
    return std::ranges::none_of(story.faults, [&](const Fault& other) { return is_of(other, each); });
  });
  return is_needed && left != all.end() ? *left : nullptr;
}

}  // namespace

std::vector<CaseFault> faults_to_tell(const Result& result, std::size_t index) {
  const CaseStory& story = result.cases[index];
  std::vector<const Mistake*> mistakes;
  for (const Mistake& each : result.mistakes) {
    if (has(each.cases, index)) mistakes.push_back(&each);
  }
  const auto first_wrong = std::ranges::find(story.faults, Gravity::wrong, gravity_of);
  std::vector<CaseFault> told;
  for (auto fault = story.faults.begin(); fault != story.faults.end(); ++fault) {
    const bool is_needed = fault == first_wrong || fault->kind == Fault::Kind::ending;
    const Mistake* mistake = mistake_behind(*fault, story, mistakes, is_needed);
    const std::string item = mistake == nullptr ? "" : "mistake:" + mistake->id();
    const bool is_first = fault == story.faults.begin();
    const bool is_new = mistake != nullptr && std::ranges::count(told, item, &CaseFault::item) == 0;
    if (!is_new && !is_needed && !is_first && (first_wrong != story.faults.end() || !fault->slip.empty()))
      continue;
    // Only the divergence is told that a wrong number comes of a wrong seed.
    const bool is_by_seed =
        is_first && story.divergence && story.divergence->fault.cause == Cause::random_seed;
    const SourceLine* source = is_first && story.source ? &*story.source
                               : mistake != nullptr && mistake->fault.likeness == fault->likeness &&
                                       (mistake->example == index || fault->kind == Fault::Kind::output)
                                   ? line_at_fault(*mistake)
                                   : nullptr;
    told.push_back({is_by_seed ? &story.divergence->fault : &*fault, item, source});
  }
  std::ranges::stable_sort(told, {}, gravity);
  if (told.size() > most_faults_told) told.resize(most_faults_told);
  return told;
}

std::vector<const Fault*> faults_to_mark(const std::vector<CaseFault>& told) {
  // The end of a flood is far from where it began.
  const bool goes_wrong_earlier = std::ranges::any_of(told, [](const CaseFault& each) {
    return gravity(each) == Gravity::wrong && each.fault->is_in_dialogue();
  });
  std::vector<const Fault*> marked;
  for (const CaseFault& each : told) {
    if (gravity(each) == Gravity::ending && goes_wrong_earlier) continue;
    if (gravity(each) != Gravity::slip || gravity(told.front()) == Gravity::slip)
      marked.push_back(each.fault);
  }
  return marked;
}

bool has_no_verdict(const Result& result, std::size_t index) {
  return has(result.grounds.undecided, index) || !result.cases[index].doubt.empty();
}

CasePoints points_for(const Case& wanted, std::size_t index, const Marks& marks, bool is_undecided) {
  const auto is_decided = [&](MarkLine::Kind kind, const std::string& name) {
    return std::ranges::any_of(marks.breakdown,
                               [&](const MarkLine& line) { return line.kind == kind && line.name == name; });
  };
  if (index >= marks.cases.size()) return {};
  const auto [basis, score] = marks.cases[index];
  if (is_decided(MarkLine::Kind::one_case, wanted.name)) return {score, "The instructor set its points."};
  const auto earned =
      is_undecided && basis != CaseMark::Basis::forgiven ? std::nullopt : std::optional(score);
  if (is_decided(MarkLine::Kind::group, wanted.group))
    return {earned, fmt::format("The instructor set the points of all of {} instead.", wanted.group)};
  const auto group = std::ranges::find(marks.groups, wanted.group, &GroupMark::name);
  if (basis != CaseMark::Basis::failed && group != marks.groups.end() && !group->unmet_needs.empty())
    return {earned, fmt::format("It scores only once all of {} passes.", join(group->unmet_needs, " and "))};
  switch (basis) {
    case CaseMark::Basis::forgiven: return {earned, "What is wrong is charged once, and not in each case."};
    case CaseMark::Basis::cosmetic_credit: return {earned, "Its faults are only cosmetic."};
    default: return {earned};
  }
}

std::string word_unbuilt_parts(const Result& result, const Evidence& evidence) {
  if (!result.built) return "";
  Strings parts;
  std::size_t unrun = 0;
  const auto add = [&](const std::string& sentence) {
    if (!has(parts, sentence)) parts.push_back(sentence);
  };
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const CaseStory& story = result.cases[i];
    if (story.verdict != Verdict::not_run || has_no_verdict(result, i)) continue;
    ++unrun;
    if (!story.faults.empty()) add(word(story.faults.front(), Audience::instructor).message);
  }
  for (const Built& built : evidence.builds) {
    if (!built.left_out.empty())
      add(fmt::format("The files do not build together, so it was graded without {}.",
                      join(built.left_out, ", ")));
    if (unrun == 0 && !built.set_aside.empty())
      add(fmt::format("A part of {} does not compile, and was left out.",
                      built.set_aside.front().place.value_or(Place{"it"}).file));
  }
  constexpr std::size_t most_parts = 2;
  if (parts.size() > most_parts) parts.resize(most_parts);
  if (unrun > 0) parts.insert(parts.begin(), fmt::format("{} could not be run.", plural(unrun, "case")));
  return join(parts, " ");
}

}  // namespace grader
