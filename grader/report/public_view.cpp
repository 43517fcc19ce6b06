#include "report/public_view.hpp"

#include "explain/public_part.hpp"

namespace grader {

bool has_secrets(const Suite& suite) { return suite.has_hidden_cases() || suite.has_mixed_builds(); }

PublicView::PublicView(const Evidence& all_seen, const Suite& whole_suite)
    : suite(public_part(whole_suite)),
      evidence(public_part(all_seen, suite)),
      assessment(assess(evidence, suite)),
      withheld_(withhold_mixed_builds(evidence, suite, assessment.grounds)),
      omits_cases_(whole_suite.has_hidden_cases()) {
  for (Finding& each : assessment.findings) {
    if (evidence.submission && !has_line(*evidence.submission, each.place))
      each.place.line = std::clamp(each.place.line, 0, 1);
  }
}

Explanation PublicView::explanation(const Prober& prober) const {
  std::deque<Probe> own_parts;
  const Prober discreet = [&](Ask ask) -> const Probe* {
    if (ask.kind == Ask::Kind::verify) {
      ask.is_of_public_cases = omits_cases_;
      return prober(ask);
    }
    if (!evidence.submission || !suite.is_mixed(*std::ranges::find(suite.cases, ask.case_name, &Case::name)))
      return prober(ask);
    const bool is_withheld = withheld_.contains(ask.case_name);
    if (ask.kind == Ask::Kind::search || (is_withheld && ask.kind == Ask::Kind::trace)) {
      const Probe* mixed = prober(ask);
      return mixed == nullptr ? nullptr : &own_parts.emplace_back(own_part_of(*mixed, *evidence.submission));
    }
    ask.is_alone = ask.kind != Ask::Kind::trace_reference && ask.kind != Ask::Kind::run_reference;
    return is_withheld ? nullptr : prober(ask);
  };
  Explanation found = explain(evidence, suite, assessment.grounds, discreet, withheld_);
  for (Mistake& mistake : found.mistakes) {
    // With no output to check it against, a guess only misleads.
    if (std::holds_alternative<Withheld>(mistake.fault.what))
      std::erase_if(mistake.suspects, [](const Suspect& each) { return each.is_weak(); });
    for (Suspect& each : mistake.suspects) each.omits_hidden_cases = omits_cases_;
  }
  return found;
}

}  // namespace grader
