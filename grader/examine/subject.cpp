#include "examine/subject.hpp"

#include "examine/ending.hpp"
#include "judge/judge.hpp"
#include "os/installation.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// As a suite does that was recorded from a program in a code page.
bool holds_other_bytes_than_utf8(const Case& wanted) {
  const auto is_other = [](const std::string& text) { return first_invalid_utf8(text).has_value(); };
  return is_other(wanted.expected.output) || std::ranges::any_of(wanted.input, is_other) ||
         std::ranges::any_of(wanted.expected_files, [&](const auto& file) { return is_other(file.second); });
}

// Whether the program hung having read only lines that this input starts with.
bool hung_within(const Transcript& hung, const Strings& input) {
  return hung.typed.size() < input.size() && std::equal(hung.typed.begin(), hung.typed.end(), input.begin(),
                                                        [](const TypedLine& line, const std::string& text) {
                                                          return line.seen_waiting && line.text == text;
                                                        });
}

}  // namespace

RunRequest patient_request_for(const Case& wanted) {
  RunRequest request{.conditions = wanted.conditions,
                     .input = wanted.input,
                     .pour = wanted.is_bulk(),
                     .enough_output = 2 * wanted.expected.output.size() + 4 * kilobyte};
  for (const auto& [name, bytes] : wanted.expected_files) request.wanted_files.push_back(name);
  return request;
}

RunRequest request_for(const Case& wanted) {
  RunRequest request = patient_request_for(wanted);
  request.is_hopeless = [&wanted](const Transcript& so_far) { return !can_still_earn(wanted, so_far); };
  request.is_complete = [&wanted](const Transcript& so_far) { return has_printed_all(wanted, so_far); };
  return request;
}

Subject::Subject(Candidate candidate, Workshop& workshop, BuildOptions options)
    : candidate_(std::move(candidate)), workshop_(workshop), options_(options) {
  if (candidate_.submission() == nullptr) return;
  for (const auto& [name, file] : candidate_.submission()->files) {
    uses_rand_max_ = uses_rand_max_ || contains(file.text, "RAND_MAX");
    has_code_page_ = has_code_page_ || file.encoding.is_code_page();
  }
}

BuildOptions Subject::options_for(const Case& wanted) const {
  BuildOptions options = options_;
  if (uses_rand_max_) options.rand_max = wanted.conditions.rand.maximum();
  options.keep_code_page = has_code_page_ && holds_other_bytes_than_utf8(wanted);
  return options;
}

const Build& Subject::build_for(const Case& wanted) {
  const BuildOptions options = options_for(wanted);
  const std::scoped_lock lock(mutex_);
  for (const auto& [made_with, build] : builds_) {
    if (made_with == options) return build;
  }
  const Submission* submission = candidate_.submission();
  return builds_
      .emplace_back(options, submission != nullptr ? build_source(*submission, options, workshop_)
                                                   : build_ready_made(std::get<ReadyMade>(candidate_.content),
                                                                      options, workshop_))
      .second;
}

std::string Subject::identity_for(const Case& wanted) const {
  if (const Submission* source = candidate_.submission())
    return digest_of(identity_of_tools(source->language), source->language, source->files, source->units,
                     options_for(wanted));
  const std::string& identity = std::get<ReadyMade>(candidate_.content).identity;
  return identity.empty() ? "" : digest_of(build_stamp(), identity, options_);
}

std::unique_ptr<Subject> Subject::variant(BuildOptions::Purpose purpose) const {
  BuildOptions options = options_;
  options.purpose = purpose;
  return std::make_unique<Subject>(candidate_, workshop_, options);
}

Transcript Subject::run_once(const Build& build, const RunRequest& request) const {
  if (!build.built.ok) fail("{} built before, and does not now; run this again", candidate_.label);
  Transcript transcript = workshop_.launcher().run(build.program, request);
  if (!transcript.exited_with(0) && build.toolchain->read_ending != nullptr)
    build.toolchain->read_ending(transcript, build);
  for (const std::string& report : build.program.reports) transcript.files.erase(report);
  // A traceback names the temporary folder, which means nothing to the student and differs in every run.
  if (build.folder) transcript.errors = replace_all(transcript.errors, build.folder->native() + "/", "");
  return transcript;
}

std::optional<Transcript> Subject::known_hang(const Build& build, const RunRequest& request) {
  const std::scoped_lock lock(mutex_);
  for (const Hang& hang : hangs_) {
    if (std::ranges::count(hangs_, hang) > 1 && hang.build == &build &&
        hung_within(hang.transcript, request.input) && hang.conditions == request.conditions &&
        !request.is_hopeless(hang.transcript))
      return hang.transcript;
  }
  return std::nullopt;
}

// A program cannot depend on lines that it never asked for. So where chance has no part in it, the run that
// hung after some lines is the run of every case that starts with them. Two such runs that agree stand for
// the rest, which turns minutes into seconds.
Transcript Subject::run(const Case& wanted, const RunRequest& request) {
  const Build& build = build_for(wanted);
  const bool is_ordinary = request.is_hopeless && !request.player && !request.pour && !request.trace &&
                           !build.built.out_of_reach &&
                           request.uninitialised_byte == RunRequest{}.uninitialised_byte;
  if (auto hang = is_ordinary ? known_hang(build, request) : std::nullopt) return std::move(*hang);
  Transcript transcript =
      run_to_its_end(wanted, request, [&](const RunRequest& each) { return run_once(build, each); });
  const bool hung =
      transcript.ending == Ending(Stopped::cpu_time) || transcript.ending == Ending(Stopped::wall_time);
  if (is_ordinary && hung && hung_within(transcript, request.input)) {
    const std::scoped_lock lock(mutex_);
    hangs_.push_back({&build, request.conditions, transcript});
  }
  return transcript;
}

}  // namespace grader
