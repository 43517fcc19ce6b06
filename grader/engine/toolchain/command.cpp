#include "toolchain/command.hpp"

#include "os/files.hpp"
#include "source/file_kinds.hpp"
#include "source/python_libraries.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/native/elf_file.hpp"
#include "toolchain/native/probes.hpp"
#include "toolchain/ready_made.hpp"

namespace grader {
namespace {

struct Workspace {
  FileSet files;
  Strings sources;
  std::string main_class;
  // What follows a first folder in a class path.
  std::string libraries;
};

Strings expand(const Strings& command, const Workspace& workspace, const fs::path& folder) {
  Strings words;
  for (const std::string& word : command) {
    if (word == "{sources}") {
      append(words, workspace.sources);
      continue;
    }
    std::string expanded = word;
    for (const auto& [name, value] : FileSet{{"{folder}", folder},
                                             {"{class}", workspace.main_class},
                                             {"{main}", workspace.sources.front()},
                                             {"{libraries}", workspace.libraries}})
      expanded = replace_all(expanded, name, value);
    words.push_back(expanded);
  }
  return words;
}

ToolRun run_build_command(const Language& language, const Workspace& workspace, Workshop& workshop) {
  if (language.build.empty()) return {.ok = true, .files = workspace.files};
  Program tool = program_for(language, expand(language.build, workspace, "."), workshop);
  tool.reserves_memory = language.reserves_memory;
  tool.environment.emplace_back("LANG=C.UTF-8");
  return workshop.cached(
      digest_of(identity_of_tools(language, workshop), language, workspace.files, workspace.sources), [&] {
        if (const auto keep_warm = toolchain_for(language).keep_warm;
            keep_warm != nullptr && !workshop.is_plain())
          keep_warm(tool, language, workspace.files, workshop);
        return workshop.run_tool(tool, workspace.files, {});
      });
}

Program program_in(const fs::path& folder, const Language& language, const Workspace& workspace,
                   Workshop& workshop) {
  const Strings command =
      expand(language.run.empty() ? Strings{"{folder}/program"} : language.run, workspace, folder);
  const fs::path made = (folder / command.front()).lexically_normal();
  Program program{.executable = made, .arguments = command};
  if (contains(command.front(), "/") && is_within(made, folder)) {
    const auto bytes = read_if_present(made);
    if (!bytes)
      fail("the build command for {} did not make {}; mend `build` or `run` in the suite", language.name,
           base_name(made.native()));
    equip_native(program, ElfFile(*bytes));
  } else {
    program = program_for(language, command, workshop);
    program.needs_terminal =
        language.needs_terminal || std::ranges::any_of(workspace.files, [&](const auto& file) {
          return !language.terminal_marker.empty() && contains(file.second, language.terminal_marker);
        });
  }
  program.reserves_memory = program.reserves_memory || language.reserves_memory;
  program.readable.push_back(folder);
  return program;
}

// A command may start any runtime, so each of the other toolchains has its turn.
void equip_for_any_runtime(Program& program, const std::string& command, Workshop& workshop) {
  for (const Toolchain& other : toolchains()) {
    if (!program.takes_whole_shim && other.equip != nullptr) other.equip(program, command, workshop);
  }
}

void read_any_ending(Transcript& run, const Build& build) {
  for (const Toolchain& other : toolchains()) {
    if (other.read_ending != nullptr) other.read_ending(run, build);
  }
}

void read_any_wants(Transcript& run, const Build& build) {
  for (const Toolchain& other : toolchains()) {
    if (other.read_wants != nullptr) other.read_wants(run, build);
  }
}

}  // namespace

LaidOut lay_out(const std::string& unit, const Submission& submission, const BuildOptions& options) {
  const Strings& extensions = submission.language.extensions;
  std::string name = is_notebook(unit) ? script_to_run(unit) : without_txt(unit);
  if (!has(extensions, name.substr(without_extension(name).size())))
    name = without_extension(name) + extensions.front();
  const SourceFile& file = submission.files.at(unit);
  return {name, options.keep_code_page && file.encoding.is_code_page() ? replace_all(file.saved, "\r\n", "\n")
                                                                       : file.text};
}

Build build_by_commands(const Submission& submission, const BuildOptions& options, Workshop& workshop,
                        decltype(&lay_out) lay_out_unit, FindMainClass find_main_class) {
  Build build{.built = {.units = submission.units}};
  Workspace workspace;
  for (const std::string& place : workshop.libraries().search_path({".jar"}))
    workspace.libraries += ":" + place;
  for (const auto& [name, file] : submission.files) {
    if (!has(submission.units, name)) workspace.files[name] = file.saved;
  }
  for (const std::string& unit : submission.units) {
    const auto [name, bytes] = lay_out_unit(unit, submission, options);
    if (!workspace.files.emplace(name, bytes).second) continue;
    workspace.sources.push_back(is_alphanumeric(name[0]) ? name : "./" + name);
    if (submission.files.at(unit).is_students()) build.own_names[name] = unit;
    if (submission.files.at(unit).is_secret()) build.secret_names.push_back(name);
    const Encoding& encoding = submission.files.at(unit).encoding;
    const Habit habit{Habit::Kind::encoding, encoding.name};
    if (encoding.is_code_page() && bytes == submission.text_of(unit) && !has(build.built.forgiven, habit))
      build.built.forgiven.push_back(habit);
  }
  workspace.main_class = base_name(without_extension(workspace.sources.front()));
  const ToolRun run = run_build_command(submission.language, workspace, workshop);
  record_outcome(build, run);
  if (!run.ok) return build;
  if (find_main_class != nullptr)
    workspace.main_class = find_main_class(run.files, workspace.sources.front());
  build.folder = workshop.install(run.files);
  build.program = program_in(*build.folder, submission.language, workspace, workshop);
  return build;
}

Toolchain command_toolchain() {
  return {.build = [](const Submission& submission, const BuildOptions& options,
                      Workshop& workshop) { return build_by_commands(submission, options, workshop); },
          .equip = equip_for_any_runtime,
          .read_ending = read_any_ending,
          .read_wants = read_any_wants,
          .read_trace = read_shim_trace};
}

const Toolchain& toolchain_for_any_command() {
  static const Toolchain toolchain = command_toolchain();
  return toolchain;
}

}  // namespace grader
