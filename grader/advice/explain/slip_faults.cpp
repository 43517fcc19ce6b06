#include "explain/slip_faults.hpp"

#include "explain/edits.hpp"
#include "judge/slips.hpp"

namespace grader {
namespace {

Fault fault_for(const Slip& slip, const CaseStory& story) {
  constexpr std::array causes{Cause::whitespace, Cause::punctuation, Cause::letter_case, Cause::spelling};
  const Rows expected(story.wanted.expected.output, story.wanted.expected.typed);
  const Rows actual(story.actual.output, story.actual.typed);
  Fault fault = fault_from({causes.at(static_cast<std::size_t>(slip.kind)), slip.start, slip.end}, expected,
                           actual, slip.start);
  fault.recovered = true;
  fault.snippet = story.wanted.snippet;
  fault.slip = slip.id;
  return fault;
}

}  // namespace

void identify_slips(CaseStory& story, const std::optional<std::string>& strings, const Suite& suite,
                    bool counted) {
  const auto may_be_one = [](const Fault& fault) {
    return fault.kind == Fault::Kind::output && is_slip(fault.cause);
  };
  if (!counted && std::ranges::none_of(story.faults, may_be_one)) return;
  const SlipFinder finder(story.wanted, story.actual, strings, suite);
  for (Fault& fault : story.faults) {
    if (const auto slip = may_be_one(fault) ? finder.at(fault.at) : std::nullopt) fault.slip = slip->id;
  }
  if (!counted) return;
  std::vector<Fault> faults;
  for (const Slip& slip : finder.all()) {
    const auto guessed = std::ranges::find(story.faults, slip.id, &Fault::slip);
    faults.push_back(guessed != story.faults.end() && guessed->recovered ? *guessed : fault_for(slip, story));
  }
  if (!faults.empty()) story.faults = std::move(faults);
}

}  // namespace grader
