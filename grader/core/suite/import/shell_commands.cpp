#include "suite/import/shell_commands.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <span>

#include "text/unicode.hpp"

namespace grader {
namespace {

using ShellWords = std::span<const std::string>;

// The words after the last `&&`. Nothing, if the shell would do more with them than take off their quotes.
std::optional<Strings> last_step_of(std::string_view command) {
  static const RE2 piece(
      R"re((?s)(&&\s*|[ \t]+)|'([^']*)'|"((?:[^"\\$`]|\\.)*)"|\\([^\n])|([^'"\\|&<>;$`*?(){}\[~#\s]+)|(.))re",
      RE2::Latin1);
  static const RE2 escape(R"(\\(["\\$`]))", RE2::Latin1);
  Strings words;
  bool is_in_a_word = false;
  bool is_plain = true;
  re2::StringPiece rest(command.data(), command.size());
  for (std::string gap, single, twice, escaped, bare, special;
       RE2::Consume(&rest, piece, &gap, &single, &twice, &escaped, &bare, &special);) {
    if (gap.starts_with('&')) std::tie(words, is_plain) = std::pair(Strings{}, true);
    if (gap.empty() && !is_in_a_word) words.emplace_back();
    is_in_a_word = gap.empty();
    is_plain = is_plain && special.empty();
    RE2::GlobalReplace(&twice, escape, R"(\1)");
    if (is_in_a_word) words.back() += fmt::format("{}{}{}{}", single, twice, escaped, bare);
  }
  return is_plain ? std::optional(words) : std::nullopt;
}

ShellWords after_options(ShellWords words, std::initializer_list<std::string_view> with_a_value) {
  while (!words.empty() && words.front().starts_with('-'))
    words = words.subspan(one_of(words.front(), with_a_value) && words.size() > 1 ? 2 : 1);
  return words;
}

ShellWords after_wrappers(ShellWords words) {
  while (!words.empty()) {
    const std::string wrapper = base_name(words.front());
    if (!one_of(wrapper, {"timeout", "time", "env", "exec", "stdbuf", "nice", "valgrind"})) break;
    words = after_options(words.subspan(1), {"-s", "-k", "-n", "-o", "-i", "-e"});
    if (wrapper == "timeout" && !words.empty()) words = words.subspan(1);
  }
  return words;
}

bool looks_like_a_file(const std::string& argument) {
  static const RE2 file_name(R"([\w./-]*[A-Za-z_]\w*\.[A-Za-z]{2,4})");
  return RE2::FullMatch(argument, file_name);
}

}  // namespace

std::optional<Launch> launch_in(std::string_view command) {
  static const RE2 earlier_run(R"((?:^|&&)\s*\./.*&&)");
  static const RE2 change_of_folder(R"((?:^|&&)\s*cd\s+(\S+))");
  if (RE2::PartialMatch(std::string(command), earlier_run)) return std::nullopt;
  std::string folder;
  RE2::PartialMatch(std::string(command), change_of_folder, &folder);
  static const RE2 interpreter(R"((?:python|pypy)[\d.]*|py|java|node|perl|ruby)");
  const Strings step = last_step_of(trim(command)).value_or(Strings{});
  ShellWords words = after_wrappers(step);
  if (words.empty()) return std::nullopt;
  if (RE2::FullMatch(base_name(words.front()), interpreter)) {
    const ShellWords rest =
        after_options(words.subspan(1), {"-cp", "-classpath", "--class-path", "-W", "-X"});
    const ShellWords options = words.first(words.size() - rest.size());
    if (rest.empty() || has(options, "-m") || has(options, "-c") || has(options, "-e") ||
        contains(lower(rest.front()), "junit"))
      return std::nullopt;
    words = rest;
  } else if (!contains(words.front(), "/") || contains(words.front(), "=") ||
             words.front().starts_with('/') || one_of(base_name(words.front()), {"gradlew", "mvnw"}) ||
             extension_of(words.front()) == ".sh") {
    return std::nullopt;
  }
  return Launch{normal_path(folder + (folder.empty() ? "" : "/") + without_extension(words.front())),
                {words.begin() + 1, words.end()}};
}

bool Commands::take(const std::string& command, Import& import) {
  const auto launch = launch_in(command);
  if (!launch) {
    import.leave_out(fmt::format("its command {} does more than start the program", in_quotes(command)));
    return false;
  }
  if (program_.empty()) program_ = launch->program;
  Case& latest = import.cases.back();
  if (launch->program != program_)
    import.lose(
        fmt::format("Case {} starts {}, and the first starts {}. Here every case starts the one program; if "
                    "these differ, give each a suite.",
                    in_quotes(latest.name), in_quotes(launch->program), in_quotes(program_)));
  latest.conditions.args = launch->args;
  for (const std::string& argument : launch->args) {
    if (looks_like_a_file(argument))
      import.lose(fmt::format("If the argument {} is a file, add it under `files:`.", in_quotes(argument)));
  }
  if (contains(command, "valgrind"))
    import.lose("Valgrind is not run; the rules `no-leaks` and `no-memory-errors` do its work.");
  import.lose(
      "Set-up and run commands are not kept, only their arguments: the grader builds and starts the program "
      "itself.");
  return true;
}

}  // namespace grader
