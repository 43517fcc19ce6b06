#include "grade/subject.hpp"

#include "judge/judge.hpp"
#include "support/digest.hpp"

namespace grader {

bool is_bulk(const Case& wanted) {
  constexpr std::size_t most_lines_in_order = 20'000;
  constexpr std::size_t most_lines_otherwise = 2'000;
  if (wanted.form != Case::Form::literal && wanted.comparison.order)
    return wanted.input.size() > most_lines_in_order;
  return wanted.input.size() > most_lines_otherwise || wanted.expected.output.size() > 256 * kilobyte;
}

RunRequest request_for(const Case& wanted) {
  RunRequest request;
  request.conditions = wanted.conditions;
  request.input = wanted.input;
  request.pour = is_bulk(wanted);
  for (const auto& [name, bytes] : wanted.expected_files) request.wanted_files.push_back(name);
  request.has_failed = [&wanted](std::string_view output) { return has_failed(wanted, output); };
  request.enough_output = 2 * wanted.expected.output.size() + 4 * kilobyte;
  return request;
}

const Build& Subject::build_for(const Case& wanted) {
  const std::scoped_lock lock(mutex_);
  const Submission* submission = candidate_.submission();
  if (!uses_rand_max_) {
    uses_rand_max_ = submission != nullptr && std::ranges::any_of(submission->files, [&](const auto& file) {
                       return contains(submission->text_of(file.first), "RAND_MAX");
                     });
  }
  BuildOptions options = options_;
  if (*uses_rand_max_) options.rand_max = wanted.conditions.rand.maximum();
  if (!builds_.contains(options.rand_max))
    builds_.emplace(options.rand_max, builder_.build(candidate_, options));
  return builds_.at(options.rand_max);
}

std::unique_ptr<Subject> Subject::variant(BuildOptions options) const {
  auto subject = std::make_unique<Subject>(candidate_, builder_, sandbox_, options);
  subject->memo_ = memo_;
  return subject;
}

// `while (getchar() != '\n') {}` is a fair way to wait for Enter at the end, but never ends at end of input.
std::optional<Transcript> Subject::launch_with_enter(const Program& program, RunRequest request) {
  const std::size_t lines = request.input.size();
  constexpr std::size_t most_presses = 2;
  request.input.resize(lines + most_presses);
  request.has_failed = [](std::string_view) { return true; };  // so that a stall is not waited out
  Transcript transcript = sandbox_.run(program, request);
  if (!std::holds_alternative<Exited>(transcript.ending) || transcript.met_end_of_input ||
      transcript.typed.size() <= lines || transcript.typed[lines].offset < transcript.output.size())
    return std::nullopt;
  transcript.typed.resize(lines);
  waits_for_enter_ = true;
  return transcript;
}

// A program that hangs after some lines hangs in every case that starts with those lines. Waiting for that
// only once turns minutes into seconds.
Transcript Subject::launch(const Program& program, const RunRequest& request) {
  if (request.player || request.pour || !request.has_failed) return sandbox_.run(program, request);
  if (auto ended = waits_for_enter_ ? launch_with_enter(program, request) : std::nullopt)
    return std::move(*ended);
  if (request.trace) return sandbox_.run(program, request);
  const auto conditions = [&] {
    return digest_of(program.identity, request.conditions, request.uninitialised_byte);
  };
  const auto applies = [&](const Transcript& hung) {
    return hung.typed.size() < request.input.size() &&
           std::equal(hung.typed.begin(), hung.typed.end(), request.input.begin(),
                      [](const TypedLine& line, const std::string& text) {
                        return line.seen_waiting && line.text == text;
                      });
  };
  {
    const std::scoped_lock lock(mutex_);
    for (const Hang& hang : hangs_) {
      if (applies(hang.transcript) && hang.conditions == conditions() &&
          !request.has_failed(hang.transcript.output))
        return hang.transcript;
    }
  }
  Transcript transcript = sandbox_.run(program, request);
  if (transcript.ending != Ending(Stopped::cpu_time) && transcript.ending != Ending(Stopped::wall_time))
    return transcript;
  if (auto ended = transcript.met_end_of_input ? launch_with_enter(program, request) : std::nullopt)
    return std::move(*ended);
  if (applies(transcript)) {
    const std::scoped_lock lock(mutex_);
    hangs_.push_back({conditions(), transcript});
  }
  return transcript;
}

Transcript Subject::run(const Case& wanted, const RunRequest& request) {
  const Build& build = build_for(wanted);
  const Program& program = build.program;
  const auto fresh_run = [&] {
    Transcript transcript = launch(program, request);
    // A traceback names the temporary folder, which means nothing to the student and differs in every run.
    if (build.folder) transcript.errors = replace_all(transcript.errors, build.folder->native() + "/", "");
    return transcript;
  };
  if (memo_ == nullptr || program.identity.empty() || request.player) return fresh_run();
  Digest key;
  key.add(program.identity, request.conditions, request.input, request.pour, request.wanted_files,
          request.uninitialised_byte, request.trace, request.sample_after);
  if (request.has_failed) key.add(wanted.expected, wanted.comparison);
  return memo_->recall_or(key.hex(), fresh_run);
}

}  // namespace grader
