// What building has in common for all languages, and languages that are built by commands.

#include "compile/builder.hpp"

#include <re2/re2.h>

#include "compile/elf_file.hpp"
#include "compile/tools.hpp"
#include "source/tokens.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/remove_tree.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

constexpr Limits compiler_limits{.time = milliseconds(20'000),
                                 .wall = milliseconds(30'000),
                                 .memory = 1024 * megabyte,
                                 .output = megabyte,
                                 .file_size = 256 * megabyte,
                                 .processes = 128};

std::string why_stopped(Stopped reason) {
  const std::string_view advice =
      "Look for an #include of something that is not a header, or a template or macro that expands without "
      "end.";
  const std::string limit =
      reason == Stopped::memory      ? "needed more than " + size_text(compiler_limits.memory) + " of memory"
      : reason == Stopped::cpu_time  ? "ran for more than " + duration_text(compiler_limits.time)
      : reason == Stopped::wall_time ? "waited for more than " + duration_text(compiler_limits.wall_time())
                                     : "made too much output";
  return fmt::format("error: the compiler was stopped, because it {}.\n{}\n", limit, advice);
}

// Java insists that a public class is in a file of its name, which an LMS does not keep.
struct JavaFile {
  std::string public_class;
  std::string main_class;
};

JavaFile examine_java(std::string_view text) {
  const Tokens code = code_of(tokenize(text));
  JavaFile file;
  std::string package;
  for (std::size_t i = 0; i < code.size(); ++i) {
    for (std::size_t part = i + 1; code[i].text == "package" && part < code.size() && code[part].text != ";";
         ++part)
      package += code[part].text;
    if (!one_of(code[i].text, {"class", "interface", "enum", "record"})) continue;
    const std::string name(text_at(code, i + 1));
    if (text_at(code, i - 1) == "public" || text_at(code, i - 2) == "public") file.public_class = name;
    while (i + 1 < code.size() && code[i].text != "{") ++i;
    for (const std::size_t end = closing(code, i); i < end; ++i) {
      if (code[i].text == "void" && text_at(code, i + 1) == "main" && file.main_class.empty())
        file.main_class = package.empty() ? name : package + "." + name;
    }
  }
  return file;
}

struct Workspace {
  FileSet files;
  Strings sources;
  std::string main_class;
};

Workspace lay_out(const Submission& submission) {
  Workspace workspace;
  const Strings& extensions = submission.language.extensions;
  for (const auto& [name, bytes] : submission.files) {
    if (!has(submission.units, name)) workspace.files[name] = bytes;
  }
  for (const std::string& unit : submission.units) {
    std::string text = submission.text_of(unit);
    fs::path name = extension_of(unit) == ".txt" ? fs::path(unit).replace_extension() : fs::path(unit);
    if (!has(extensions, name.extension().native())) name.replace_extension(extensions.front());
    if (has(extensions, ".java")) {
      text = convert(text, first_invalid_utf8(text) ? "LATIN1" : "UTF-8").value_or(text);
      const JavaFile java = examine_java(text);
      if (stays_inside(java.public_class) && !contains(java.public_class, "/"))
        name.replace_filename(java.public_class + ".java");
      if (workspace.sources.empty())
        workspace.main_class = java.main_class.empty() ? name.stem().native() : java.main_class;
    }
    if (workspace.files.emplace(name, text).second)
      workspace.sources.push_back(is_alphanumeric(name.native()[0]) ? name : "." / name);
  }
  return workspace;
}

Strings expand(const Strings& command, const Workspace& workspace, const fs::path& folder) {
  Strings words;
  for (const std::string& word : command) {
    if (word == "{sources}") {
      append(words, workspace.sources);
      continue;
    }
    words.push_back(replace_all(
        replace_all(replace_all(word, "{folder}", folder.native()), "{class}", workspace.main_class),
        "{main}", workspace.sources.front()));
  }
  return words;
}

}  // namespace

Builder::Builder(const Suite& suite, Sandbox& sandbox, bool cache_builds, bool plain)
    : suite_(suite),
      sandbox_(sandbox),
      cache_(sandbox.make_folder()),
      cache_builds_(cache_builds && !plain),
      plain_(plain) {}

Build Builder::build(const Candidate& candidate, const BuildOptions& options) {
  const Submission* submission = candidate.submission();
  Build build;
  if (submission == nullptr) {
    const auto& ready = std::get<ReadyMade>(candidate.content);
    build.ok = true;
    build.program = ready.program;
    build.program.windows_habits = suite_.adapt && ready.program.native;
    build.beyond_reach = ready.beyond_reach;
    return build;
  }
  if (submission->files.size() == 1 && trim(submission->text_of(submission->main())).empty()) {
    build.log = submission->main() + ": error: the file is empty. Was it saved?\n";
    return build;
  }
  const Language& language = submission->language;
  build = language.is_native() && language.build.empty() ? build_without_strays(*submission, options)
                                                         : build_by_commands(*submission);
  build.notes.insert(build.notes.begin(), submission->notes.begin(), submission->notes.end());
  for (const auto& [name, bytes] : submission->files) {
    if (build.beyond_reach.empty()) build.beyond_reach = own_random_in(language, submission->text_of(name));
  }
  return build;
}

Builder::Outcome Builder::run_tool(const Program& tool, const FileSet& files, const Strings& wanted) {
  Program program = tool;
  program.role = Role::compiler;
  RunRequest request;
  request.conditions.limits = compiler_limits;
  request.conditions.files = files;
  request.pour = true;
  request.wanted_files = wanted;
  request.want_all_files = wanted.empty();
  Transcript transcript = sandbox_.run(program, request);
  Outcome outcome{transcript.exited_with(0), std::holds_alternative<Exited>(transcript.ending),
                  std::move(transcript.files)};
  if (!outcome.ok) outcome.files.clear();
  std::string& log = outcome.files[""];
  if (const auto* stopped = std::get_if<Stopped>(&transcript.ending)) log = why_stopped(*stopped);
  log += replace_all(transcript.errors + transcript.output, "/proc/self/cwd/", "");
  // The linker names temporary files, which would make two runs differ.
  static const RE2 temporary(R"(/[^\s:]*/grader-\w{6}/\d{7}/[^\s:]*\.o)", RE2::Latin1);
  RE2::GlobalReplace(&log, temporary, "program.o");
  return outcome;
}

Builder::Outcome Builder::cached(const std::string& key, const std::function<Outcome()>& make) {
  if (auto files = cache_builds_ ? cache_.load(key) : std::nullopt)
    return {files->size() > 1, true, std::move(*files)};
  Outcome outcome = make();
  if (cache_builds_ && outcome.repeatable) cache_.store(key, outcome.files);
  return outcome;
}

Build Builder::install(const Outcome& outcome) {
  Build build;
  build.ok = outcome.ok;
  build.log = outcome.files.contains("") ? outcome.files.at("") : "";
  if (!build.ok) return build;
  build.folder =
      std::shared_ptr<const fs::path>(new fs::path(sandbox_.make_folder()), [](const fs::path* folder) {
        remove_tree(folder->c_str());
        delete folder;
      });
  for (const auto& [name, bytes] : outcome.files) {
    if (stays_inside(name)) write_file(*build.folder / name, bytes, Mode::executable);
  }
  return build;
}

Build Builder::build_by_commands(const Submission& submission) {
  const Language& language = submission.language;
  const Search search = language.customised ? Search::user_first : Search::system_first;
  const Workspace workspace = lay_out(submission);
  std::string key = digest_of(build_stamp(), language, workspace.files, workspace.sources);
  Outcome outcome{true, true, workspace.files};
  if (!language.build.empty()) {
    Program tool = tool_program(expand(language.build, workspace, "."), search);
    tool.reserves_memory = language.reserves_memory;
    tool.environment.emplace_back("LANG=C.UTF-8");
    key = digest_of(key, tool_identity(tool.executable));
    outcome = cached(key, [&] { return run_tool(tool, workspace.files, {}); });
  }
  Build build = install(outcome);
  if (!build.ok) return build;
  const Strings command =
      expand(language.run.empty() ? Strings{"{folder}/program"} : language.run, workspace, *build.folder);
  const fs::path built = (*build.folder / command.front()).lexically_normal();
  if (contains(command.front(), "/") && is_within(built, *build.folder)) {
    const auto bytes = read_if_present(built);
    if (!bytes)
      fail("the build command for {} did not make {}; mend `build` or `run` in the suite", language.name,
           base_name(built.native()));
    build.program.executable = built;
    build.program.arguments = command;
    equip_native(build.program, ElfFile(*bytes));
  } else {
    build.program = tool_program(command, search);
    build.program.needs_terminal =
        language.needs_terminal || std::ranges::any_of(workspace.files, [&](const auto& file) {
          return !language.terminal_marker.empty() && contains(file.second, language.terminal_marker);
        });
  }
  build.program.reserves_memory = build.program.reserves_memory || language.reserves_memory;
  build.program.readable.push_back(*build.folder);
  build.program.identity = key;
  return build;
}

}  // namespace grader
