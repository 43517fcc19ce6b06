#include "toolchain/choice.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <cstdio>
#include <memory>

#include "os/installation.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"
#include "toolchain/toolchain.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

std::string main_command(const Language& language) {
  const bool by_its_run = language.build.empty() || toolchain_for(language).questions.is_interpreter;
  const Strings& command = by_its_run ? language.run : language.build;
  if (language.is_linked() && language.build.empty()) return language.compiler;
  return command.empty() || contains(command.front(), "{") ? "" : command.front();
}

ToolQuestions questions_for(const Language& language) {
  const ToolQuestions& own = toolchain_for(language).questions;
  return base_name(main_command(language)).starts_with(own.stem) ? own : ToolQuestions{};
}

// A version manager, such as pyenv or asdf, goes by the user's home and environment. So only outside
// the sandbox can it say which tool it stands for.
fs::path behind_any_shim(const fs::path& found, const ToolQuestions& questions) {
  if (found.parent_path().filename() != "shims" || questions.whereabouts.empty()) return found;
  // The current folder may be a student's, whose files must not choose.
  std::string command = "cd / && " + shell_word(found.native());
  for (const std::string& word : questions.for_whereabouts) command += " " + shell_word(word);
  const std::unique_ptr<FILE, int (*)(FILE*)> answer(::popen((command + " </dev/null 2>&1").c_str(), "re"),
                                                     ::pclose);
  std::string said(64 * kilobyte, '\0');
  said.resize(answer ? std::fread(said.data(), 1, said.size(), answer.get()) : 0);
  std::string place;
  return RE2::PartialMatch(said, questions.whereabouts, &place) ? fs::path(place + questions.rest_of_path)
                                                                : found;
}

// What it says of its version. Nothing if it cannot do its job.
std::optional<std::string> try_out(const fs::path& path, const Language& language,
                                   const ToolQuestions& questions, Workshop& workshop) {
  const auto ask = [&] {
    Program tool = tool_program({path});
    tool.reserves_memory = language.reserves_memory;
    if (!is_of_the_system(path) && questions.works != nullptr && !questions.works(tool, language, workshop))
      return ToolRun{.repeatable = false};
    append(tool.arguments, questions.for_version);
    const ToolRun run = workshop.run_tool(tool, {}, {"none"});
    return ToolRun{.ok = true, .repeatable = run.ok, .files = {{"version", run.ok ? run.log : ""}}};
  };
  const ToolRun run =
      workshop.cached(digest_of("version", tool_identity(path), language.name, language.modules,
                                build_stamp(), workshop.launcher().identity()),
                      ask);
  return run.ok ? std::optional(run.files.at("version")) : std::nullopt;
}

std::string version_in(std::string said) {
  static const RE2 aside(R"(\([^)]*\))");
  static const RE2 number(R"re((?:^|[ "]|\bv)(\d+(?:\.\d+)*))re");
  RE2::GlobalReplace(&said, aside, "");
  std::string version;
  RE2::PartialMatch(said, number, &version);
  return version;
}

// It is asked afresh in each run of the grader, since a library may have been installed.
std::string modules_of(const fs::path& path, const Language& language, Workshop& workshop) {
  Strings command = questions_for(language).for_modules;
  if (command.empty() || language.imported.empty()) return "";
  command.insert(command.begin(), path);
  append(command, language.imported);
  return workshop.answer(digest_of(command), [&] {
    const ToolRun run = workshop.run_tool(tool_program(command), {}, {"modules"});
    return run.files.contains("modules") ? run.files.at("modules") : "";
  });
}

// `first` unless a later one has more of the modules that the program imports.
Tool best_stocked(Tool first, const std::string& name, const Language& language, Workshop& workshop) {
  const ToolQuestions questions = questions_for(language);
  std::size_t most = lines_of(modules_of(first.path, language, workshop)).size();
  for (const fs::path& found : questions.for_modules.empty() ? std::vector<fs::path>{} : tools_called(name)) {
    if (most >= language.imported.size()) break;
    const fs::path path = workshop.answer(found, [&] { return behind_any_shim(found, questions).native(); });
    try {
      const std::size_t count = lines_of(modules_of(path, language, workshop)).size();
      const auto said = count > most ? try_out(path, language, questions, workshop) : std::nullopt;
      const Tool tool{language.name, path, version_in(said.value_or(""))};
      if (said && tool.is_at_least(questions.oldest) && tool.is_at_least(language.least_version))
        std::tie(first, most) = std::pair(tool, count);
    } catch (const Unstartable&) {
      // The next may do.
    }
  }
  return first;
}

Tool choose_tool(const std::string& name, const Language& language, Workshop& workshop) {
  const ToolQuestions questions = questions_for(language);
  std::string passed_over;
  std::string reason;
  for (const fs::path& found : tools_called(name)) {
    const fs::path path = workshop.answer(found, [&] { return behind_any_shim(found, questions).native(); });
    std::optional<std::string> said;
    try {
      said = try_out(path, language, questions, workshop);
    } catch (const Unstartable&) {
      // The next may do.
    }
    Tool tool{language.name, path, version_in(said.value_or("")), contains(said.value_or(""), "clang"),
              passed_over};
    if (said && (tool.version.empty() || tool.is_at_least(questions.oldest))) return tool;
    if (!passed_over.empty()) continue;
    passed_over = path;
    reason = said ? fmt::format(
                        "is version {}, and the grader needs {} or later; install a newer one, and put it on "
                        "your PATH",
                        tool.version, questions.oldest)
                  : "cannot do its job in the sandbox; give --allow with the folders that it needs, or "
                    "install the system's";
  }
  if (passed_over.empty())
    fail("the command {} was not found; install it, or give its full path", in_quotes(name, 300));
  fail("{} {}", passed_over, reason);
}

}  // namespace

std::optional<Tool> tool_for(const Language& language, Workshop& workshop) {
  const std::string name = main_command(language);
  if (name.empty()) return std::nullopt;
  const std::string key = language.name + " " + name;
  const Tool first = workshop.tool(key, [&] { return choose_tool(name, language, workshop); });
  if (language.imported.empty()) return first;
  return workshop.tool(digest_of(key, language.imported, language.least_version),
                       [&] { return best_stocked(first, name, language, workshop); });
}

std::optional<Tool> tool_if_any(const Language& language, Workshop& workshop) {
  try {
    return tool_for(language, workshop);
  } catch (const Error&) {
    return std::nullopt;
  }
}

Program program_for(const Language& language, Strings command, Workshop& workshop) {
  std::string& name = command.front();
  const auto tool = tool_for(language, workshop);
  if (tool && name == main_command(language)) {
    name = tool->path;
  } else if (tool && name == questions_for(language).companion) {
    name = find_tool(fs::canonical(tool->path).replace_filename(name)).value_or(name);
  }
  Program program = tool_program(command);
  const Libraries& libraries = workshop.libraries();
  if (libraries.folder.empty()) return program;
  program.readable.push_back(libraries.folder);
  for (const auto& [variable, archives] : toolchain_for(language).library_paths)
    add_to_path(program.environment, variable, join(libraries.search_path(archives), ":"));
  return program;
}

std::string identity_of_tools(const Language& language, Workshop& workshop) {
  Digest digest;
  const auto tool = tool_if_any(language, workshop);
  digest.add(tool, workshop.libraries().identity);
  if (tool && !language.imported.empty()) digest.add(modules_of(tool->path, language, workshop));
  for (const Strings& command : {Strings{language.compiler}, language.build, language.run}) {
    if (tool && !command.empty() && find_tool(command.front()))
      digest.add(tool_identity(program_for(language, command, workshop).executable));
  }
  return digest.add(build_stamp()).hex();
}

}  // namespace grader
