#include "mark/doubt.hpp"

#include "judge/judge.hpp"
#include "judge/values.hpp"

namespace grader {
namespace {

// A program that our rand() or clock cannot reach may pass on its own. If it fails, that proves nothing.
bool is_out_of_reach(const Conditions& conditions, const Built& built) {
  if (!built.out_of_reach) return false;
  if (built.out_of_reach->only_of_lists) return !conditions.rand.script.empty();
  return conditions.rand.is_supplied() || (conditions.clock && !built.can.clock);
}

Doubt doubt_about_the_value(const Case& wanted, const Transcript& run) {
  if (!wanted.returns || !run.returned) return Doubt::none;
  const Agreement agreement =
      run.own_equality == OwnEquality::unknown
          ? Agreement::other_fields
          : compare_values(parse_value(*wanted.returns), parse_value(*run.returned), wanted.comparison);
  if (agreement == Agreement::no || agreement == Agreement::yes) return Doubt::none;
  Case without_value = wanted;
  without_value.returns.reset();
  if (!judge(without_value, run).can_earn()) return Doubt::none;
  return agreement == Agreement::rounding ? Doubt::rounding : Doubt::fields;
}

bool may_differ_only_in_prompts(const Case& wanted, const Transcript& run) {
  if (!wanted.comparison.ignore.prompts || wanted.is_played() || wanted.form == Case::Form::texts ||
      std::ranges::all_of(run.typed, &TypedLine::seen_waiting))
    return false;
  Case without_output = wanted;
  without_output.comparison.ignore.output = true;
  return passes(without_output, run);
}

}  // namespace

Doubt doubt_about(const Case& failed, const Evidence& evidence) {
  const Built& built = evidence.built_for(failed.name);
  if (built.lack != Built::Lack::none && built.lack != Built::Lack::file) return Doubt::cannot_build;
  if (evidence.submission && !evidence.submission->contender.empty()) return Doubt::contender;
  const auto found = evidence.runs.find(failed.name);
  if (found == evidence.runs.end()) return Doubt::none;
  const Transcript& run = found->second.transcript;
  if (run.unmet.window) return Doubt::window;
  if (!run.unmet.library.empty()) return Doubt::library;
  if (run.unfit) return Doubt::none;
  if (is_out_of_reach(failed.conditions, built)) return Doubt::out_of_reach;
  if (run.drew_by_chance) return Doubt::chance;
  if (run.lacked_a_terminal) return Doubt::terminal;
  if (!built.unclear_constants.empty()) return Doubt::constant;
  if (run.ruling && run.ruling->kind == Ruling::Kind::review) return Doubt::player;
  if (may_differ_only_in_prompts(failed, run)) return Doubt::prompts;
  return doubt_about_the_value(failed, run);
}

}  // namespace grader
