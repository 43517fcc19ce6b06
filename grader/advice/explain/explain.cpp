#include "explain/explain.hpp"

#include <variant>

#include "explain/seeds.hpp"
#include "explain/separate_causes.hpp"
#include "explain/slip_faults.hpp"
#include "explain/snippets.hpp"
#include "explain/statements.hpp"
#include "explain/steps.hpp"
#include "explain/stubs.hpp"
#include "explain/suspects.hpp"
#include "explain/trace.hpp"
#include "explain/undefined.hpp"
#include "judge/matcher.hpp"
#include "source/own_words.hpp"

namespace grader {
namespace {

constexpr std::size_t most_mistakes_traced = 10;

void explain_seed(Mistake& mistake, const Probe& trace, const Inquiry& inquiry) {
  const CaseStory& example = inquiry.cases[mistake.example];
  const Case& wanted = example.wanted;
  Fault& fault = mistake.fault;
  const bool stands_alone =
      fault.recovered && (fault.cause == Cause::extra_output || fault.cause == Cause::missing_output);
  // Only calls of rand() can be compared with the reference's.
  const Built& built = inquiry.built_for(example);
  const bool may_be_random =
      built.can.trace && built.own_engine.empty() &&
      (wanted.conditions.rand.is_supplied() || !events_of(trace, Event::Kind::draw).empty());
  const Probe* model =
      may_be_random && !stands_alone ? inquiry.ask(Ask::Kind::trace_reference, example) : nullptr;
  if (model == nullptr) return;
  const auto counterparts = Matcher(wanted.expected, model->transcript.output, wanted.comparison)
                                .counterparts({}, fault.at.expected);
  if (counterparts.empty()) return;
  auto seed = compare_seeding(*model, trace, {counterparts.front(), fault.at.actual},
                              wanted.conditions.clock.value_or(default_clock));
  if (!seed) return;
  fault.cause = Cause::random_seed;
  fault.what = seed->what;
  fault.likeness = {Likeness::Family::seed, static_cast<int>(seed->what.how)};
  if (const auto line = inquiry.line_at(place_of(seed->call))) {
    mistake.pointers.resize(std::min<std::size_t>(mistake.pointers.size(), 1));
    mistake.pointers.push_back(
        {seed->call->kind == Event::Kind::seed ? Pointer::Role::seeded : Pointer::Role::drawn, *line});
  }
  for (const std::size_t index : mistake.leads) {
    auto& divergence = inquiry.cases[index].divergence;
    if (!divergence) continue;
    seed->what.secondhand = index != mistake.example;
    divergence->fault.cause = Cause::random_seed;
    divergence->fault.what = seed->what;
  }
}

void explain_ending(Mistake& mistake, const Inquiry& inquiry) {
  const CaseStory& example = inquiry.cases[mistake.example];
  if (example.actual.uncaught && example.actual.exited())
    return inquiry.point(mistake, Pointer::Role::crashed, example.actual.uncaught->place);
  const Abilities& can = inquiry.built_for(example).can;
  const bool crashed = std::holds_alternative<Signalled>(example.actual.ending) ||
                       example.actual.ending == Ending(Stopped::memory);
  const Probe* trace = can.lines || (can.places && !crashed) ? inquiry.trace_of(example) : nullptr;
  if (trace == nullptr) return;
  if (crashed) {
    explain_crash(mistake, *trace, inquiry);
  } else {
    point_at_hang(mistake, *trace, inquiry);
  }
}

// It asked for a line after the last, with all of its output right so far, where the task asks for none.
bool ran_out_of_input(const Mistake& mistake, const Inquiry& inquiry) {
  const CaseStory& example = inquiry.cases[mistake.example];
  const auto asked = example.actual.end_of_input_at;
  if (!asked || *asked > mistake.fault.at.actual || is_slip(mistake.fault.cause) ||
      mistake.fault.unasked_at || only_finished_its_line(example, inquiry))
    return false;
  if (const Probe* model = inquiry.ask(Ask::Kind::run_reference, example))
    return !model->transcript.met_end_of_input();
  const Probe* longer = inquiry.ask(Ask::Kind::more_input, example);
  return longer != nullptr && longer->transcript.exited() && !longer->transcript.met_end_of_input();
}

void point_in_withheld(Mistake& mistake, const Withheld& fault, const Inquiry& inquiry) {
  if (fault.how == Withheld::How::build)
    return inquiry.point(mistake, Pointer::Role::does_not_compile, fault.place);
  const Probe* trace = mistake.fault.blamed ? inquiry.trace_of(inquiry.cases[mistake.example]) : nullptr;
  if (trace != nullptr)
    inquiry.point(mistake, Pointer::Role::printed, place_of(writer_of(*trace, fault.offset)));
}

void explain_mistake(Mistake& mistake, const Inquiry& inquiry) {
  const Fault::Kind kind = mistake.fault.kind;
  if (kind == Fault::Kind::ending) return explain_ending(mistake, inquiry);
  if (const auto* withheld = std::get_if<Withheld>(&mistake.fault.what))
    return point_in_withheld(mistake, *withheld, inquiry);
  if (kind == Fault::Kind::result || kind == Fault::Kind::build) point_at_definition(mistake, inquiry);
  if (kind == Fault::Kind::result && !explain_unset_memory(mistake, inquiry))
    look_for_misuse(mistake, inquiry);
  if (kind == Fault::Kind::output && ran_out_of_input(mistake, inquiry))
    mistake.remarks.emplace_back(Advice::ran_out_of_input);
  if (kind == Fault::Kind::exit_code || !mistake.fault.is_in_dialogue() ||
      (kind == Fault::Kind::ruling && !mistake.fault.blamed))
    return;
  const Probe* trace = inquiry.trace_of(inquiry.cases[mistake.example]);
  if (trace == nullptr) return;
  point_at_statement(mistake, *trace, inquiry);
  if (kind != Fault::Kind::output || is_slip(mistake.fault.cause) || explain_unset_memory(mistake, inquiry))
    return;
  explain_seed(mistake, *trace, inquiry);
  if (!mistake.fault.unasked_at) look_for_misuse(mistake, inquiry);
}

void set_dialect(std::vector<CaseStory>& cases, Dialect dialect) {
  for (CaseStory& story : cases) {
    for (Fault& fault : story.faults) fault.dialect = dialect;
  }
}

}  // namespace

Explanation explain(const Evidence& evidence, const Suite& suite, const Grounds& grounds,
                    const Prober& prober, const Withholdings& withheld) {
  Explanation explanation;
  const bool counts_slips = suite.rubric.slips.has_value();
  const auto wording =
      has(grounds.verdicts, Verdict::wrong_output) ? own_words_of(evidence.submission) : std::nullopt;
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    if (const auto told = withheld.find(suite.cases[i].name); told != withheld.end()) {
      explanation.cases.push_back(told->second);
      continue;
    }
    const auto run = evidence.runs.find(suite.cases[i].name);
    explanation.cases.push_back(run == evidence.runs.end() ? CaseStory{suite.cases[i]}
                                                           : story_of(suite.cases[i], run->second.transcript,
                                                                      grounds.verdicts.at(i)));
    CaseStory& story = explanation.cases.back();
    for (Fault& fault : story.faults) {
      if (story.wanted.test_set && evidence.submission)
        fault.likeness.within += function_under_test(story.actual, *evidence.submission);
    }
    identify_slips(story, wording, suite, counts_slips && has(grounds.cosmetic, i));
    if (auto obstacle =
            story.verdict == Verdict::not_run ? obstacle_to(story.wanted, evidence, suite) : std::nullopt)
      story.faults = {std::move(*obstacle)};
  }
  const Inquiry inquiry{evidence, prober, explanation.cases};
  if (evidence.submission) set_dialect(explanation.cases, evidence.submission->language.dialect);
  fold_stubs(explanation.cases);
  separate_causes(inquiry, suite);
  explanation.mistakes = group_faults(explanation.cases, counts_slips);
  for (std::size_t i = 0; i < std::min(explanation.mistakes.size(), most_mistakes_traced); ++i) {
    explain_mistake(explanation.mistakes[i], inquiry);
    if (Mistake& mistake = explanation.mistakes[i]; mistake.pointers.empty() && mistake.fault.snippet)
      point_at_definition(mistake, inquiry);
    share_source(explanation.mistakes[i], inquiry);
  }
  join_by_source(explanation.mistakes, explanation.cases, counts_slips);
  add_steps(explanation.mistakes, inquiry);
  name_suspects(explanation.mistakes, inquiry);
  explanation.late_answer = find_late_answer(inquiry);
  if (suite.unset_memory == UnsetMemory::zero) explanation.leans_on_zero = find_reliance_on_zero(inquiry);
  return explanation;
}

}  // namespace grader
