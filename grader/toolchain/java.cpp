#include <re2/re2.h>

#include "os/files.hpp"
#include "source/tokens.hpp"
#include "toolchain/command.hpp"

namespace grader {
namespace {

// Java insists that a public class is in a file of its name, which an LMS does not keep.
LaidOut lay_out_java(const std::string& unit, const Submission& submission, const BuildOptions& /*options*/) {
  LaidOut file = lay_out(unit, submission, {});
  const Tokens code = code_of(tokenize(submission.text_of(unit)));
  std::string package;
  for (std::size_t i = 0; i < code.size(); ++i) {
    for (std::size_t part = i + 1; code[i].text == "package" && part < code.size() && code[part].text != ";";
         ++part)
      package += code[part].text;
    if (!one_of(code[i].text, {"class", "interface", "enum", "record"})) continue;
    const std::string name(text_at(code, i + 1));
    const bool is_public = text_at(code, i - 1) == "public" || text_at(code, i - 2) == "public";
    if (is_public && stays_inside(name) && !contains(name, "/"))
      file.name = folder_of(file.name) + name + ".java";
    while (i + 1 < code.size() && code[i].text != "{") ++i;
    for (const std::size_t end = closing(code, i); i < end; ++i) {
      if (code[i].text == "void" && text_at(code, i + 1) == "main" && file.main_class.empty())
        file.main_class = package.empty() ? name : package + "." + name;
    }
  }
  if (file.main_class.empty()) file.main_class = base_name(without_extension(file.name));
  return file;
}

// `java Main` names a class, which is looked for in the current folder.
void equip_java(Program& program, const std::string& command, Workshop& /*workshop*/) {
  if (command != "java") return;
  const fs::path here = fs::current_path();
  program.needs_terminal = false;
  program.environment.push_back("CLASSPATH=" + here.string());
  program.listable.push_back(here);
  for (const fs::path& path : list_folder(here)) {
    if (path.extension() == ".class") program.readable.push_back(path);
  }
}

// The virtual machine writes this heading only for an exception that nothing caught, and then exits with 1.
void read_java_ending(Transcript& run, const Build& build) {
  static const RE2 heading(R"(Exception in thread "main" ([\w.$]+)(?:: (.*))?)", RE2::Latin1);
  static const RE2 frame(R"(\n\tat [^/(\n]*\(([^:)\n]+):(\d+)\))", RE2::Latin1);
  re2::StringPiece rest(run.errors);
  Uncaught error;
  if (build.program.takes_whole_shim || !run.exited_with(1) ||
      !RE2::FindAndConsume(&rest, heading, &error.type, &error.message))
    return;
  std::string file;
  for (int line = 0; !error.place && RE2::FindAndConsume(&rest, frame, &file, &line);) {
    for (const auto& [name, own] : build.own_names) {
      if (base_name(name) == file) error.place = Place{own, line};
    }
  }
  if (error.type == "java.lang.OutOfMemoryError") run.ending = Stopped::memory;
  run.uncaught = std::move(error);
}

}  // namespace

Toolchain java_toolchain() {
  const Language java{
      .name = "java",
      .extensions = {".java"},
      .build = words_of("javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx512m "
                        "-encoding UTF-8 -proc:none -Xlint:all -d . {sources}"),
      .run = words_of("java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms16m -Xss8m "
                      "-Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -cp {folder} {class}"),
      .main_marker = "void main",
      .own_random = {"random", "Random", "ThreadLocalRandom", "SecureRandom"},
      .terminal_marker = "System.console",
      .reserves_memory = true,
      .package = "default-jdk-headless"};
  const auto build = [](const Submission& submission, const BuildOptions& options, Workshop& workshop) {
    return build_by_commands(submission, options, workshop, lay_out_java);
  };
  return {.languages = {java},
          .handles = [](const Language& language) { return has(language.extensions, ".java"); },
          .build = build,
          .equip = equip_java,
          .read_ending = read_java_ending};
}

}  // namespace grader
