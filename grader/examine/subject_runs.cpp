// The part of a subject that puts a case to its build.

#include "examine/loading.hpp"
#include "examine/snapshots.hpp"
#include "examine/subject.hpp"
#include "judge/judge.hpp"
#include "judge/value_edits.hpp"
#include "shim/settings.h"
#include "source/file_kinds.hpp"
#include "source/notebook.hpp"
#include "text/error.hpp"
#include "toolchain/driver.hpp"

namespace grader {
namespace {

// Whether the program hung having read only lines that this input starts with.
bool hung_within(const Transcript& hung, const Strings& input) {
  return hung.typed.size() < input.size() && std::equal(hung.typed.begin(), hung.typed.end(), input.begin(),
                                                        [](const TypedLine& line, const std::string& text) {
                                                          return line.seen_waiting && line.text == text;
                                                        });
}

void add_extras(const Build::Extras& extras, Program& program, RunRequest& request) {
  append(program.environment, extras.environment);
  if (extras.folder) program.readable.push_back(*extras.folder);
  const auto widen = [time = extras.time, memory = extras.memory](Limits& limits) {
    if (limits.wall) *limits.wall += time;
    limits.time += time;
    limits.memory += memory;
  };
  widen(request.conditions.limits);
  if (!request.lap) return;
  request.lap = [widen, plain = request.lap](std::string_view output) {
    Lap lap = plain(output);
    widen(lap.limits);
    return lap;
  };
}

}  // namespace

Transcript Subject::run_once(const Build& build, const Case& wanted, RunRequest request,
                             bool loads_all) const {
  if (options_.zeroes_unset_memory) request.uninitialised_byte = 0;
  if (!build.built.ok) fail("{} built before, and does not now; run this again", candidate_.label);
  for (const auto& file : suite_.provided_files) {
    if (!may_be_source(suite_.languages, file.first)) request.conditions.files.insert(file);
  }
  Program program = build.program;
  add_extras(build.extras, program, request);
  const bool has_driver = wanted.snippet && !wanted.test_set;
  for (const auto& [name, bytes] : build.laid_in) request.conditions.files[name] = bytes;
  if (has_driver) program.environment.push_back(fmt::format("{}={}", driver_variable, wanted.snippet->id()));
  if (loads_all) program.environment.push_back(fmt::format("{}=1", whole_loading_variable));
  if (!request.watch.empty()) {
    // The search for an endless loop has breakpoints of its own.
    program.is_self_contained = false;
    request.conditions.files.merge(build.toolchain->equip_for_steps(program, build, workshop_));
  } else if (request.trace && build.toolchain->equip_to_trace != nullptr) {
    build.toolchain->equip_to_trace(program, build, workshop_);
  }
  if (request.conditions.rand.is_supplied()) program.reports.emplace_back(SHIM_CHANCE_FILE);
  Transcript transcript = workshop_.launcher().run(program, request);
  if (!request.watch.empty()) set_snapshots_aside(transcript);
  transcript.drew_by_chance = transcript.files.erase(SHIM_CHANCE_FILE) > 0;
  if (has_driver) read_driver_report(transcript, build);
  if (!transcript.exited_with(0) && build.toolchain->read_ending != nullptr)
    build.toolchain->read_ending(transcript, build);
  if (build.toolchain->read_wants != nullptr) build.toolchain->read_wants(transcript, build);
  transcript.lacked_a_terminal = transcript.uncaught && !program.needs_terminal &&
                                 contains(transcript.uncaught->message, "Inappropriate ioctl for device");
  for (const std::string& report : build.program.reports) {
    if (report != build.runners_report) transcript.files.erase(report);
  }
  // A traceback names the temporary folder, which means nothing to the student and differs in every run.
  if (build.folder) transcript.errors = replace_all(transcript.errors, build.folder->native() + "/", "");
  if (build.source) transcript.errors = traceback_by_cell(std::move(transcript.errors), *build.source);
  return transcript;
}

// A player that fails may quote what the program printed.
Transcript Subject::play(const Case& wanted, const RunRequest& request, const RunOnce& once) try {
  return players_.play(wanted, request, once);
} catch (const Error& error) {
  if (!wanted.hidden && !suite_.is_mixed(wanted)) throw;
  throw SecretError(error.what(), fmt::format("{}:{}: case {} could not be played", wanted.file, wanted.line,
                                              in_quotes(wanted.name)));
}

std::optional<Transcript> Subject::known_hang(const Build& build, const Case& wanted,
                                              const RunRequest& request) {
  const std::scoped_lock lock(mutex_);
  for (const Hang& hang : hangs_) {
    if (std::ranges::count(hangs_, hang) > 1 && hang.build == &build && hang.snippet == wanted.snippet &&
        hang.is_hidden == wanted.hidden && hung_within(hang.transcript, request.input) &&
        hang.conditions == request.conditions && !request.is_hopeless(hang.transcript))
      return hang.transcript;
  }
  return std::nullopt;
}

// A program cannot depend on lines that it never asked for. So where chance has no part in it, the run that
// hung after some lines is the run of every case that starts with them. Two such runs that agree stand for
// the rest, which turns minutes into seconds.
Transcript Subject::run_as_loaded(const Case& wanted, const RunRequest& request) {
  const Build& build = build_for(wanted);
  const RunOnce once = [&](const RunRequest& each) { return run_once(build, wanted, each, false); };
  if (wanted.is_played()) return play(wanted, request, once);
  const bool is_ordinary = request.is_hopeless && !request.player && !request.pour && !request.trace &&
                           !build.built.out_of_reach &&
                           request.uninitialised_byte == RunRequest{}.uninitialised_byte;
  if (auto hang = is_ordinary ? known_hang(build, wanted, request) : std::nullopt) return std::move(*hang);
  Transcript transcript = run_to_its_end(wanted, request, once);
  if (transcript.loading == Loading::definitions_alone)
    return with_the_better_loading(wanted, request, std::move(transcript), [&](const RunRequest& each) {
      return run_once(build, wanted, each, true);
    });
  const bool hung =
      transcript.ending == Ending(Stopped::cpu_time) || transcript.ending == Ending(Stopped::wall_time);
  if (is_ordinary && hung && hung_within(transcript, request.input)) {
    const std::scoped_lock lock(mutex_);
    hangs_.push_back({&build, request.conditions, wanted.snippet, transcript, wanted.hidden});
  }
  return transcript;
}

// The reference's class is asked if it is at hand, since a student's may call anything equal.
bool Subject::equals_when_edited(const Case& wanted, const std::string& edits) {
  if (const std::scoped_lock lock(mutex_); !arbiter_)
    arbiter_ =
        variant(BuildOptions::Purpose::equality, model_ != nullptr ? *model_ : *candidate_.submission());
  if (!arbiter_->build_for(wanted).built.ok) return false;
  RunRequest request = patient_request_for(wanted);
  request.conditions.files[edits_file] = edits;
  return lower(parse_value(arbiter_->run_as_loaded(wanted, request).returned.value_or("")).text) == "true";
}

RunOnce Subject::launcher_of(const Build& build, const Case& wanted) const {
  return [this, &build, &wanted](const RunRequest& each) { return run_once(build, wanted, each, false); };
}

Transcript Subject::run_test(const Case& wanted, const RunRequest& request) {
  const Build& build = build_for(wanted);
  if (!suite_.marks_students_tests(wanted))
    return request.trace || options_.purpose != BuildOptions::Purpose::grade
               ? test_runs_.alone(wanted, build, request, launcher_of(build, wanted))
               : test_runs_.result_of(wanted, build, request, launcher_of(build, wanted));
  const Submission& student = *candidate_.submission();
  const TestSet& set = suite_.test_sets.at(wanted.test_set.value_or(0));
  std::unique_lock lock(catching_);
  if (!on_reference_.contains(&build))
    on_reference_[&build] = run_students_tests(student, set, build, request, launcher_of(build, wanted));
  const Catch on_reference = on_reference_.at(&build);
  lock.unlock();
  return verdict_on_tests(on_reference, [&] {
    const std::string bug = wanted.snippet.value_or(Snippet{}).text;
    const Build wrong = build_students_tests(student, model_, bug, suite_, options_for(wanted), workshop_);
    if (!wrong.built.ok)
      fail("{}:{}: the wrong program {} does not build with tests that the reference builds with; mend it",
           set.file, set.line, in_quotes(bug));
    return run_students_tests(student, set, wrong, request, launcher_of(wrong, wanted));
  });
}

Transcript Subject::run(const Case& wanted, const RunRequest& request) {
  if (wanted.test_set) return run_test(wanted, request);
  Transcript transcript = run_as_loaded(wanted, request);
  // Only Python and Java give types.
  if (request.is_hopeless && transcript.returned && wanted.returns && wanted.returns->starts_with('@') &&
      contains(*wanted.returns, "<"))
    transcript.own_equality =
        own_equality(parse_value(*wanted.returns), parse_value(*transcript.returned), wanted.comparison,
                     [&](const std::string& edits) { return equals_when_edited(wanted, edits); });
  return transcript;
}

}  // namespace grader
