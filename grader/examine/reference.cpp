// What the examiner does with the model solution.

#include <mutex>

#include "examine/examiner.hpp"
#include "explain/snippets.hpp"
#include "judge/prompts.hpp"
#include "judge/values.hpp"
#include "os/installation.hpp"
#include "os/parallel.hpp"
#include "report/word_fault.hpp"
#include "rules/rules.hpp"
#include "suite/scalars.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// No student is blamed for an exception that the model solution raises too.
void learn_from(const Transcript& model, Case& wanted) {
  wanted.may_raise = wanted.may_raise || (model.uncaught && !wanted.snippet);
  wanted.may_exit = wanted.may_exit || model.cut_short;
}

// Otherwise a slip in the reference, or in the case, would become the expected answer.
void refuse_an_accident(const Case& wanted, const Transcript& model, const Submission* source,
                        const Suite& suite) {
  if (!model.uncaught || wanted.may_raise || !wanted.raises.empty()) return;
  const Uncaught& error = *model.uncaught;
  // C++ does not say where, so it may be a check of the instructor's that failed.
  const bool has_a_check = wanted.snippet && (contains(wanted.snippet->text, "throw ") ||
                                              std::ranges::any_of(suite.provided_files, [](const auto& file) {
                                                return contains(file.second, "throw ");
                                              }));
  if (error.is_deliberate && (error.place || !has_a_check)) return;
  // A dialogue may end in input that the reference cannot read, or in none.
  if (!wanted.snippet && (wanted.form != Case::Form::from_reference || wanted.exit_code ||
                          source == nullptr || !has(source->language.accidents, error.type)))
    return;
  const std::string outline =
      fmt::format("{}:{}: on case {} the reference dies of an exception that it does not raise itself",
                  wanted.file, wanted.line, in_quotes(wanted.name));
  throw SecretError(
      fmt::format("{}: {}{}. Mend the reference or the case; if that is meant, add `{}`", outline,
                  visible(error.type + (error.message.empty() ? "" : ": " + error.message)),
                  error.place ? fmt::format(", at {}:{}", error.place->file, error.place->line) : "",
                  wanted.snippet ? "raises: " + yaml_scalar(error.type) : "may-raise: true"),
      outline);
}

bool expects_something(const Case& call) {
  const bool has_a_value = call.returns && parse_value(*call.returns).kind != Value::Kind::null;
  return has_a_value || !call.raises.empty() || call.exit_code.value_or(0) != 0 ||
         (!call.comparison.ignore.output &&
          (call.form != Case::Form::from_reference || !call.expected.output.empty())) ||
         !call.expected_files.empty();
}

[[noreturn]] void refuse_snippet(const Case& wanted, const Unfit& unfit) {
  const bool is_private = contains(unfit.text, "private") || contains(unfit.text, "protected");
  const std::string outline =
      fmt::format("{}:{}: the {} of case {} does not compile or work against the reference", wanted.file,
                  wanted.line, wanted.is_call() ? "call" : "code", in_quotes(wanted.name));
  throw SecretError(
      fmt::format(
          "{}: {}; {}", outline, visible(unfit.text.empty() ? "it has no " + unfit.subject : unfit.text),
          is_private ? "to reach private members, add `private: true`" : "mend the case, or the reference"),
      outline);
}

[[noreturn]] void refuse_test(const Case& wanted, const Transcript& model) {
  const std::string outline = fmt::format("{}:{}: the reference fails test {}", wanted.file, wanted.line,
                                          in_quotes(wanted.name, 200));
  const Fault fault = story_of(wanted, model, judge(wanted, model).verdict).faults.front();
  throw SecretError(fmt::format("{}: {} Mend one of them, or name the test in `leave-out`", outline,
                                word(fault, Audience::author_of_reference).message),
                    outline);
}

}  // namespace

void take_result_from(const Transcript& model, Case& wanted) {
  learn_from(model, wanted);
  if (!wanted.snippet || !wanted.raises.empty()) return;
  // Nothing else would tell that from a stub.
  if (model.cut_short && model.output.empty() && !model.exited_with(0) && !wanted.exit_code)
    wanted.exit_code = std::get<Exited>(model.ending).code;
  if (model.uncaught && !wanted.returns && !wanted.may_raise) wanted.raises = model.uncaught->type;
  if (wanted.form == Case::Form::from_reference && contains(wanted.snippet->text, "show(") &&
      has(lines_of(model.output), "?"))
    fail(
        "{}:{}: case {} shows a value that has no text, so any other would pass; show its parts, or make it "
        "a `call`",
        wanted.file, wanted.line, in_quotes(wanted.name));
  if (!model.returned || model.returned == "void") return;
  const Value value = parse_value(*model.returned);
  if (!value.can_be_shown())
    fail(
        "{}:{}: case {} returns a value that cannot be compared, such as a pointer or an object with no text "
        "or fields to go by; call a function of it, or print its parts in `code`",
        wanted.file, wanted.line, in_quotes(wanted.name));
  wanted.returns = literal_of(wanted.returns ? typed_like(parse_value(*wanted.returns), value) : value);
}

Subject* Examiner::unbuilt_reference() {
  const std::scoped_lock lock(mutex_);
  if (!reference_ && !suite_.reference.empty()) {
    reference_ = std::make_unique<Subject>(load_reference(suite_), suite_, nullptr, workshop_, players_,
                                           build_options());
    reference_identity_ = reference_->identity_for(suite_.defaults);
  }
  return reference_.get();
}

std::string Examiner::reference_identity() {
  return unbuilt_reference() == nullptr ? "" : reference_identity_;
}

Subject& Examiner::reference(const Case& wanted) {
  if (suite_.reference.empty())
    fail("{}: this needs a model solution; add `reference: FILE` to the suite", suite_.files.front());
  Subject& model = *unbuilt_reference();
  const Built& built = model.build_for(wanted).built;
  if (built.ok) return model;
  if (built.unfit) refuse_snippet(wanted, *built.unfit);
  if (built.lack != Built::Lack::none)
    fail("{}:{}: case {} needs the reference as source, in C, C++, Python or Java; change `reference:`",
         wanted.file, wanted.line, in_quotes(wanted.name));
  const auto error = std::ranges::find(built.diagnostics, Diagnostic::Severity::error, &Diagnostic::severity);
  // That command needs the reference too, if a case takes anything from it.
  if (wanted.snippet || wanted.form == Case::Form::from_reference) {
    const Diagnostic first = error == built.diagnostics.end() ? Diagnostic{} : *error;
    const Place place = first.place.value_or(Place{"", 1});
    const Submission* source = model.candidate().submission();
    const std::string outline =
        fmt::format("{}: the reference does not build{}",
                    first.place && source != nullptr ? source_line(*source, place).where()
                                                     : suite_.reference.front() + ":1",
                    wanted.name.empty() ? "" : " for case " + in_quotes(wanted.name));
    throw SecretError(fmt::format("{}: {}; mend it", outline, visible(first.text)), outline);
  }
  const Place place = error == built.diagnostics.end() ? Place{"", 1} : error->place.value_or(Place{"", 1});
  const Submission* source = model.candidate().submission();
  fail("{}: the reference does not build; `grader check {} {}` shows why",
       place_words(suite_.reference.front(), place.line,
                   source == nullptr ? InCell{} : source->cell_of(place)),
       shell_word(suite_.given_as), shell_word(suite_.reference.front()));
}

Transcript Examiner::play_reference(const Case& wanted) {
  Case open = wanted;
  if (std::ranges::all_of(open.expected.output, is_ascii)) open.expected = {};
  Transcript transcript = reference(wanted).run(open, patient_request_for(wanted));
  if (transcript.unfit) refuse_snippet(wanted, *transcript.unfit);
  if (wanted.test_set && !passes(wanted, transcript)) refuse_test(wanted, transcript);
  refuse_an_accident(wanted, transcript, reference(wanted).candidate().submission(), suite_);
  if (transcript.loading == Loading::ambiguous && !wanted.returns &&
      wanted.form == Case::Form::from_reference)
    fail(
        "{}:{}: what case {} gives depends on whether the reference's own main program has run; put that "
        "under `if __name__ == \"__main__\":`, or write what the case expects",
        wanted.file, wanted.line, in_quotes(wanted.name));
  if (!transcript.exited() && !transcript.left_waiting && !(wanted.snippet && transcript.uncaught)) {
    const std::string start =
        fmt::format("{}:{}: on case {} the reference", wanted.file, wanted.line, in_quotes(wanted.name));
    const std::string whole = fmt::format("{} {}. Mend the case's input, or the reference", start,
                                          word_ending(transcript, wanted.conditions.limits));
    if (transcript.uncaught) throw SecretError(whole, start + " crashed");
    throw Error(whole);
  }
  return transcript;
}

void Examiner::complete_cases() {
  std::vector<Case*> open;
  for (Case& each : suite_.cases) {
    if (each.is_played()) players_.build_for(each);
    const bool may_hold_prompts = each.comparison.ignore.prompts && !suite_.reference.empty() &&
                                  (each.form == Case::Form::literal || each.form == Case::Form::transcript);
    if (each.form == Case::Form::from_reference || may_hold_prompts ||
        (each.snippet && !suite_.reference.empty() && !suite_.marks_students_tests(each)))
      open.push_back(&each);
    // Where the order is not judged, a transcript may have its typed lines anywhere.
    const bool all_at_the_start =
        !each.comparison.order && !each.expected.typed.empty() && each.expected.typed.back().offset == 0;
    if (each.is_bulk() || all_at_the_start) each.expected.typed.clear();
  }
  if (open.empty()) return;
  Strings checked;
  for (const Case& each : suite_.cases) {
    if (each.returns) checked.push_back(subject_of(each));
  }

  const bool is_cached = workshop_.caches_builds() && !reference_identity().empty();
  const std::string key = is_cached ? digest_of("dialogues", reference_identity(), identity(),
                                                fs::absolute(suite_.location).native())
                                    : "";
  const Dialogues known =
      is_cached ? workshop_.cache().load<Dialogues>(key).value_or(Dialogues{}) : Dialogues{};
  const std::string tests = digest_of(suite_.test_sets);
  Dialogues used;
  std::mutex mutex;
  parallel_for(open.size(), jobs(), [&](std::size_t i) {
    Case& wanted = *open[i];
    const std::string run =
        digest_of(wanted.conditions, wanted.input, wanted.is_bulk(), wanted.exit_code, wanted.may_raise,
                  wanted.exact_input, wanted.snippet, suite_.target_of(wanted), wanted.ends, wanted.raises,
                  wanted.form, wanted.returns, wanted.test_set ? tests : "");
    Transcript model = known.contains(run) ? known.at(run) : play_reference(wanted);
    if (wanted.form == Case::Form::from_reference) wanted.expected = expectation_from(model);
    take_result_from(model, wanted);
    // Only now is it known whether the output is so long that all the input will be typed at once.
    if (wanted.is_bulk() || wanted.exact_input) wanted.expected.typed.clear();
    learn_prompts(model, wanted);
    const std::scoped_lock lock(mutex);
    if (is_cached) used[run] = std::move(model);
  });
  if (is_cached && used != known) workshop_.cache().store(key, used);
  require_calls_to_check_something(checked);
}

// One call may well give nothing, if another of the same function gives something.
void Examiner::require_calls_to_check_something(Strings checked) const {
  if (suite_.is_in_part || needs_memory_checks(suite_.rules)) return;
  for (const Case& each : suite_.cases) {
    if (each.is_call() && expects_something(each)) checked.push_back(subject_of(each));
  }
  for (const Case& each : suite_.cases) {
    if (each.is_call() && !has(checked, subject_of(each)))
      fail(
          "{}:{}: case {} checks nothing, since the reference returns and prints nothing there; use `code` "
          "to make the call and then show() what it changed",
          each.file, each.line, in_quotes(each.name));
  }
}

// That it passed is cached, with the cases in which it raised, so that new points run nothing.
void Examiner::require_passing_reference() {
  const bool is_cached = workshop_.caches_builds() && !reference_identity().empty();
  const std::string key = is_cached ? digest_of("passes", build_stamp(), reference_identity(), identity(),
                                                without_prices(without_whereabouts(suite_)))
                                    : "";
  auto raising = is_cached ? workshop_.cache().load<FileSet>(key) : std::nullopt;
  if (!raising) {
    try_reference();
    raising.emplace();
    for (const Case& each : suite_.cases) (*raising)[each.name] = each.may_raise ? "raises" : "";
    if (is_cached) workshop_.cache().store(key, *raising);
  }
  for (Case& each : suite_.cases) each.may_raise = !(*raising)[each.name].empty();
  reference_has_passed_ = true;
}

void Examiner::try_reference() {
  std::vector<std::optional<Fault>> faults(suite_.reference.empty() ? 0 : suite_.cases.size());
  parallel_for(faults.size(), jobs(), [&](std::size_t i) {
    Case& wanted = suite_.cases[i];
    if (wanted.test_set) return;
    const Transcript model = reference(wanted).run(wanted);
    learn_from(model, wanted);
    const auto passes_as = [&](const char* version) {
      Case other = wanted;
      other.conditions.rand.library = version;
      return may_be_another_version(wanted, reference(wanted).build_for(wanted).built) &&
             passes(other, reference(other).run(other));
    };
    if (!passes(wanted, model) && std::ranges::none_of(later_versions_of_msvc, passes_as))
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
  if (!faults.empty() && needs_memory_checks(suite_.rules)) require_sound_memory();
}

// Code that forgets to free what it was given would be charged to every student.
void Examiner::require_sound_memory() {
  const Evidence evidence = build_and_run(reference(), suite_, {.jobs = jobs()});
  for (const Rule& rule : suite_.rules) {
    const Finding finding = needs_memory_checks({rule}) ? check_rule(rule, suite_, evidence) : Finding{};
    if (!finding.passed.value_or(true))
      fail("{}:{}: the reference breaks {} at {}:{}: {} Mend the reference, or that case's code", rule.file,
           rule.line, rule.name, finding.place.file, finding.place.line, finding.message);
  }
}

// A check does not run the reference on every case, so it is asked only about those that it could change.
void Examiner::allow_what_the_reference_raises(const Evidence& evidence) {
  parallel_for(suite_.cases.size(), jobs(), [&](std::size_t i) {
    Case& wanted = suite_.cases[i];
    const auto run = evidence.runs.find(wanted.name);
    if (run == evidence.runs.end() || !run->second.transcript.uncaught || wanted.may_raise ||
        wanted.snippet || wanted.form == Case::Form::from_reference || wanted.is_played())
      return;
    Subject* model = unbuilt_reference();
    const Submission* source = model == nullptr ? nullptr : model->candidate().submission();
    // A linked program aborts instead, so it need not be built to find that out.
    if (model != nullptr && (source == nullptr || !source->language.is_linked()))
      learn_from(reference(wanted).run(wanted), wanted);
  });
}

}  // namespace grader
