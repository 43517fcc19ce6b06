// What the examiner does with the model solution.

#include <mutex>

#include "examine/examiner.hpp"
#include "os/parallel.hpp"
#include "report/word_fault.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// No student is blamed for an exception that the model solution raises too.
void learn_from(const Transcript& model, Case& wanted) {
  wanted.may_raise = wanted.may_raise || model.uncaught.has_value();
}

}  // namespace

Subject* Examiner::unbuilt_reference() {
  const std::scoped_lock lock(mutex_);
  if (!reference_ && !suite_.reference.empty()) {
    reference_ = subject(load_reference(suite_));
    reference_identity_ = reference_->identity_for(suite_.defaults);
  }
  return reference_.get();
}

std::string Examiner::reference_identity() {
  return unbuilt_reference() == nullptr ? "" : reference_identity_;
}

Subject& Examiner::reference() {
  if (suite_.reference.empty())
    fail("{}: this needs a model solution; add `reference: FILE` to the suite", suite_.files.front());
  Subject& model = *unbuilt_reference();
  const Built& built = model.build_for(suite_.defaults).built;
  if (built.ok) return model;
  // Students run this too, so the compiler's quotations from the source are left out.
  const auto error = std::ranges::find(built.diagnostics, Diagnostic::Severity::error, &Diagnostic::severity);
  fail("{}:{}: the reference does not build; `grader check {} {}` shows why", suite_.reference.front(),
       error == built.diagnostics.end() ? 1 : error->place.value_or(Place{"", 1}).line,
       shell_word(suite_.given_as), shell_word(suite_.reference.front()));
}

Transcript Examiner::play_reference(const Case& wanted) {
  Transcript transcript = reference().run(wanted, patient_request_for(wanted));
  if (!transcript.exited()) {
    fail("{}:{}: on case {} the reference {}. Mend the case's input, or the reference", wanted.file,
         wanted.line, in_quotes(wanted.name), word_ending(transcript, wanted.conditions.limits));
  }
  return transcript;
}

void Examiner::complete_cases() {
  std::vector<Case*> open;
  for (Case& each : suite_.cases) {
    if (each.form == Case::Form::from_reference) open.push_back(&each);
    // Where the order is not judged, a transcript may have its typed lines anywhere.
    const bool all_at_the_start =
        !each.comparison.order && !each.expected.typed.empty() && each.expected.typed.back().offset == 0;
    if (each.is_bulk() || all_at_the_start) each.expected.typed.clear();
  }
  if (open.empty()) return;

  const bool is_cached = workshop_.caches_builds() && !reference_identity().empty();
  const std::string key = is_cached ? digest_of("dialogues", reference_identity(), identity(),
                                                fs::absolute(suite_.location).native())
                                    : "";
  const Dialogues known =
      is_cached ? workshop_.cache().load<Dialogues>(key).value_or(Dialogues{}) : Dialogues{};
  Dialogues used;
  std::mutex mutex;
  parallel_for(open.size(), jobs(), [&](std::size_t i) {
    Case& wanted = *open[i];
    const std::string run =
        digest_of(wanted.conditions, wanted.input, wanted.is_bulk(), wanted.exit_code, wanted.may_raise);
    Transcript model = known.contains(run) ? known.at(run) : play_reference(wanted);
    wanted.expected = expectation_from(model);
    learn_from(model, wanted);
    // Only now is it known whether the output is so long that all the input will be typed at once.
    if (wanted.is_bulk()) wanted.expected.typed.clear();
    const std::scoped_lock lock(mutex);
    if (is_cached) used[run] = std::move(model);
  });
  if (is_cached && used != known) workshop_.cache().store(key, used);
}

void Examiner::require_passing_reference() {
  std::vector<std::optional<Fault>> faults(suite_.reference.empty() ? 0 : suite_.cases.size());
  parallel_for(faults.size(), jobs(), [&](std::size_t i) {
    Case& wanted = suite_.cases[i];
    const Transcript model = reference().run(wanted);
    learn_from(model, wanted);
    if (!passes(wanted, model))
      faults[i] = story_of(wanted, model, judge(wanted, model).verdict).faults.front();
  });
  for (std::size_t i = 0; i < faults.size(); ++i) {
    const Case& wanted = suite_.cases[i];
    if (const auto& fault = faults[i]) {
      fail(
          "{}:{}: the reference fails case {}: {} Mend the case or the reference; `grader update` rewrites "
          "the cases",
          wanted.file, wanted.line, in_quotes(wanted.name),
          word(*fault, Audience::author_of_reference).message);
    }
  }
  reference_has_passed_ = true;
}

// A check does not run the reference on every case, so it is asked only about those that it could change.
void Examiner::allow_what_the_reference_raises(const Evidence& evidence) {
  parallel_for(suite_.cases.size(), jobs(), [&](std::size_t i) {
    Case& wanted = suite_.cases[i];
    const auto run = evidence.runs.find(wanted.name);
    if (run == evidence.runs.end() || !run->second.transcript.uncaught || wanted.may_raise ||
        wanted.form == Case::Form::from_reference)
      return;
    Subject* model = unbuilt_reference();
    const Submission* source = model == nullptr ? nullptr : model->candidate().submission();
    // A linked program aborts instead, so it need not be built to find that out.
    if (model != nullptr && (source == nullptr || !source->language.is_linked()))
      learn_from(reference().run(wanted), wanted);
  });
}

}  // namespace grader
