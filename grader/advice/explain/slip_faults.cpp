#include "explain/slip_faults.hpp"

#include "explain/edits.hpp"
#include "judge/slips.hpp"

namespace grader {
namespace {

Fault fault_for(const Slip& slip, const CaseStory& story, const Transcript& run) {
  constexpr std::array causes{Cause::whitespace, Cause::punctuation, Cause::letter_case, Cause::spelling};
  const Rows expected(story.wanted.expected.output, story.wanted.expected.typed);
  const Rows actual(run.output, run.typed);
  Fault fault = fault_from({causes.at(static_cast<std::size_t>(slip.kind)), slip.start, slip.end}, expected,
                           actual, slip.start);
  fault.recovered = true;
  fault.snippet = story.wanted.snippet;
  fault.slip = slip.id;
  restore_offsets(fault, story.prompts);
  return fault;
}

}  // namespace

void identify_slips(CaseStory& story, const std::optional<std::string>& strings, const Suite& suite,
                    bool counted) {
  const auto may_be_one = [](const Fault& fault) {
    return fault.kind == Fault::Kind::output && is_slip(fault.cause);
  };
  if (!counted && std::ranges::none_of(story.faults, may_be_one)) return;
  const Transcript run = story.prompts.rest_of(story.actual);
  const SlipFinder finder(story.wanted, run, strings, suite);
  for (Fault& fault : story.faults) {
    const Position at{fault.at.expected, story.prompts.in_rest(fault.at.actual)};
    if (const auto slip = may_be_one(fault) ? finder.at(at) : std::nullopt) fault.slip = slip->id;
  }
  if (!counted) return;
  std::vector<Fault> faults;
  for (const Slip& slip : finder.all()) {
    const auto guessed = std::ranges::find(story.faults, slip.id, &Fault::slip);
    faults.push_back(guessed != story.faults.end() && guessed->recovered ? *guessed
                                                                         : fault_for(slip, story, run));
  }
  if (!faults.empty()) story.faults = std::move(faults);
}

}  // namespace grader
