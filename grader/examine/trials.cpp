#include "examine/trials.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "repair/fix.hpp"
#include "repair/switchboard.hpp"
#include "shim/settings.h"
#include "toolchain/driver.hpp"

namespace grader {
namespace {

std::string file_to_keep(const Case& wanted) {
  return wanted.snippet || wanted.expected_files.empty() ? driver_report
                                                         : wanted.expected_files.begin()->first;
}

std::string tweaks_as_lines(const Round& round, const std::vector<Proposal>& proposals,
                            const Submission& submission, const Build& build) {
  nlohmann::json json{{"files", nlohmann::json::object()}, {"tweaks", nlohmann::json::object()}};
  std::map<std::string, std::string> laid_out;
  for (const auto& [name, own] : build.own_names) {
    json["files"][name] =
        lines_in_a_file * std::distance(submission.files.begin(), submission.files.find(own));
    laid_out[own] = name;
  }
  for (const std::size_t index : round.proposals) {
    const Tweak& tweak = proposals[index].tweak;
    const Fix fix = fix_from(tweak, submission.text_of(tweak.place.file));
    json["tweaks"][std::to_string(index + 1)] = {laid_out[tweak.place.file], fix.place.line,
                                                 split(fix.before, '\n').size(), fix.after};
  }
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void read_steps(std::string_view log, const Submission& submission, Trials& trials) {
  if (!log.ends_with("end\n")) return;
  for (const std::string_view line : split(log, '\n')) {
    const auto words = split(line, ' ');
    const int where = parse_number<int>(words.front()).value_or(0);
    if (words.size() < 2 || where <= 0 || where / lines_in_a_file >= std::ssize(submission.files)) continue;
    const auto& [name, file] = *std::next(submission.files.begin(), where / lines_in_a_file);
    if (!file.is_students()) continue;
    const bool sets = words.size() == 4;
    trials.steps.push_back({{name, where % lines_in_a_file},
                            parse_number<std::size_t>(words[1]).value_or(0),
                            std::string(sets ? words[2] : ""),
                            sets ? parse_number<double>(words[3]).value_or(0) : 0});
  }
}

}  // namespace

RunRequest request_for_trials(const Round& round, const std::vector<Proposal>& proposals,
                              const Submission& submission, const Build& build) {
  const Case& wanted = *round.wanted;
  RunRequest request{.conditions = wanted.conditions,
                     .pour = true,
                     .wanted_files = {SHIM_TRIED_FILE, SHIM_STEPS_FILE},
                     .is_hidden = wanted.hidden,
                     .is_a_trial = true};
  // The steps are the real bound.
  request.conditions.limits = {
      .time = 30'000, .memory = 2 * wanted.conditions.limits.memory, .file_size = 64 * megabyte};
  std::size_t most_output = wanted.expected.output.size() + 256;
  for (const auto& [name, bytes] : wanted.expected_files) most_output += bytes.size();
  if (wanted.snippet || wanted.is_loose() || !wanted.expected.holes.empty()) most_output += 4 * kilobyte;
  if (wanted.test_set) most_output += 64 * kilobyte;
  FileSet& files = request.conditions.files;
  files[SHIM_TRIALS_FILE] =
      fmt::format("{} {} {} {}\n0\n", build.toolchain->allowance.steps, most_output,
                  round.watch_until ? std::to_string(*round.watch_until) : "-1", file_to_keep(wanted));
  for (const std::size_t index : round.proposals) files[SHIM_TRIALS_FILE] += fmt::format("{}\n", index + 1);
  files[SHIM_TYPED_FILE] =
      wanted.exact_input.value_or(wanted.input.empty() ? "" : join(wanted.input, "\n") + "\n");
  if (build.toolchain->switch_prefix.empty())
    files[".grader-tweaks"] = tweaks_as_lines(round, proposals, submission, build);
  return request;
}

// The program could have written these itself, so nothing in them is trusted to be well formed.
Trials read_trials(const FileSet& left, const Round& round, const Submission& submission,
                   const Build& build) {
  Trials trials;
  if (left.contains(SHIM_STEPS_FILE)) read_steps(left.at(SHIM_STEPS_FILE), submission, trials);
  std::string_view rest = left.contains(SHIM_TRIED_FILE) ? left.at(SHIM_TRIED_FILE) : std::string_view();
  const auto take = [&](std::size_t size) {
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(taken.size());
    return taken;
  };
  while (contains(rest, "\n")) {
    const auto words = split(trim(take(rest.find('\n') + 1)), ' ');
    if (words.size() != 4) break;
    const auto size = [&](std::size_t index) { return parse_number<std::size_t>(words[index]).value_or(0); };
    const int status = parse_number<int>(words[1]).value_or(-1);
    Transcript run{.output = std::string(take(size(2))),
                   .ending = status < 0 ? Ending(Stopped::cpu_time) : Exited{status}};
    if (size(3) > 0) run.files[file_to_keep(*round.wanted)] = take(size(3));
    if (round.wanted->snippet && !round.wanted->test_set) read_driver_report(run, build);
    if (size(0) == 0) {
      trials.unchanged = std::move(run);
    } else if (has(round.proposals, size(0) - 1)) {
      trials.changed[size(0) - 1] = std::move(run);
    }
  }
  return trials;
}

}  // namespace grader
