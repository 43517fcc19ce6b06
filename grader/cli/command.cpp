#include "cli/command.hpp"

#include <unistd.h>

#include <iostream>

#include "run/shortage.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/unicode.hpp"

namespace grader {

std::string Invocation::required(const std::string& name) const {
  if (text(name).empty()) fail("--{} is missing; see `grader {} --help`", name, command);
  return text(name);
}

std::string Invocation::choice(const std::string& name, const Strings& choices) const {
  std::string chosen = text(name, choices.front());
  if (!has(choices, chosen)) fail("--{} cannot be {}; {}", name, in_quotes(chosen), suggest(chosen, choices));
  return chosen;
}

std::size_t Invocation::number(const std::string& name, std::size_t otherwise, std::size_t least,
                               std::size_t most) const {
  if (!has_option(name)) return otherwise;
  const auto value = parse_number<std::size_t>(text(name));
  if (!value || *value < least || *value > most)
    fail("--{} cannot be {}; give a whole number from {} to {}", name, in_quotes(text(name)), least, most);
  return *value;
}

std::vector<Option> with_running_options(std::vector<Option> own) {
  append(own, std::vector<Option>{
                  {"jobs,j", "N", "how many programs to run at once (default: all cores)"},
                  {"allow", "PATH", "let programs read this file or folder too"},
                  {"run-as", "USER", "as root, run compilers and programs as this user"},
                  {"no-sandbox", "", "run programs with all of your own rights"},
                  {"plain", "", "build without the cache, precompiled headers or the faster linker"},
              });
  return own;
}

Settings settings_from(const Invocation& call) {
  Settings settings;
  settings.jobs = affordable_jobs(static_cast<unsigned>(call.number("jobs", available_cores(), 1, 1024)));
  settings.plain = call.has_option("plain");
  settings.sandbox.confined = !call.has_option("no-sandbox");
  settings.sandbox.user = call.text("run-as");
  for (const std::string& path : call.all("allow")) {
    if (!fs::exists(path)) fail("--allow {}: there is no such file or folder; check the name", path);
    settings.sandbox.also_readable.push_back(fs::absolute(path));
  }
  return settings;
}

std::unique_ptr<Grader> open_grader(const Invocation& call, Suite suite, Whose whose,
                                    const std::vector<fs::path>& secrets) {
  Settings settings = settings_from(call);
  settings.sandbox.secrets = secrets;
  auto grader = std::make_unique<Grader>(std::move(suite), settings);
  for (const Layer& layer : layers_of(grader->kernel())) {
    if (layer.present || !layer.essential || !settings.sandbox.confined) continue;
    const std::string lack =
        fmt::format("the sandbox lacks {} on this machine, so {}", layer.name, layer.without_it);
    if (whose == Whose::other_peoples)
      fail("{}. See `grader doctor`; to grade anyway, add --no-sandbox", lack);
    call.errors << "grader: warning: " << lack << ". See `grader doctor`.\n";
  }
  return grader;
}

Candidate candidate_from(const Invocation& call, const Suite& suite, std::size_t first) {
  std::vector<fs::path> paths(call.operands.begin() + static_cast<std::ptrdiff_t>(first),
                              call.operands.end());
  if (call.after_dashes && !call.after_dashes->empty()) {
    if (!paths.empty()) fail("give either files or `-- COMMAND`, not both");
    // "--" is also how people pass a file whose name starts with a dash.
    const std::string& word = call.after_dashes->front();
    const bool is_file =
        fs::exists(word) &&
        (word.starts_with('-') || (may_be_source(suite, word) && ::access(word.c_str(), X_OK) != 0));
    if (!is_file) return command_candidate(suite, *call.after_dashes);
    append(paths, *call.after_dashes);
  }
  if (paths.empty()) {
    fail("name the program too, as in `grader {} {} {}`", call.command, shell_word(suite.given_as),
         suite.submission.empty() ? "main.cpp" : shell_word(suite.submission));
  }
  return load_candidate(suite, paths);
}

fs::path new_suite_folder(const Invocation& call) {
  fs::path folder = call.required("out");
  if (holds_a_suite(folder)) fail("{} already holds a suite; choose another --out", folder.string());
  return folder;
}

bool wants_colour(const Invocation& call) {
  const char* refused = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return &call.out == &std::cout && ::isatty(STDOUT_FILENO) != 0 &&
         (refused == nullptr || *refused == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace grader
