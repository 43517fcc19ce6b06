#include <re2/re2.h>

#include <fmt/format.h>

#include <set>
#include "os/files.hpp"

#include "languages/java/hosts.hpp"
#include "languages/java/java_driver.hpp"
#include "languages/java/layout.hpp"
#include "languages/java/steering.hpp"
#include "source/rewrite.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "toolchain/code_graph.hpp"
#include "toolchain/command.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/line_trace.hpp"
#include "toolchain/strays.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

constexpr const char* trials_class = "grader_support.GraderTrials";
// Compiled code would otherwise go round the shim's System.nanoTime().
constexpr std::string_view usual_command =
    "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms16m -Xmx{heap}m -Xss8m "
    "-XX:+UnlockDiagnosticVMOptions -XX:DisableIntrinsic=_nanoTime "
    "-Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -Djdk.console=java.base -cp {folder}{libraries} {class}";
// Those that `all` meant in JDK 11. Later ones add to it, and a mark must not depend on that.
constexpr std::string_view usual_warnings =
    "-Xlint:auxiliaryclass,cast,classfile,deprecation,dep-ann,divzero,empty,fallthrough,finally,overloads,"
    "overrides,rawtypes,removal,serial,static,try,unchecked,varargs";

Build build_by_javac(const Submission& source, const BuildOptions& options, Workshop& workshop) {
  return build_by_commands(source, options, workshop, lay_out_java, main_class_among);
}

// If it does not build with our generators, it is built as it was written: for its own errors, or to run
// unsteered.
Build build_steered(const Submission& source, const BuildOptions& options, Workshop& workshop) {
  const auto with_ours = with_our_generators(source);
  Build build = build_by_javac(with_ours.value_or(source), options, workshop);
  if (!with_ours) return build;
  if (!build.built.ok)
    return options.purpose == BuildOptions::Purpose::trials ? build
                                                            : build_by_javac(source, options, workshop);
  const FileSet made = read_files(*build.folder);
  // A suite's own command may pack the classes, and run them from there.
  const auto is_packed = [&](const auto& file) {
    return file.first.ends_with(".jar") && !source.files.contains(file.first);
  };
  if (const auto classes = std::ranges::any_of(made, is_packed) ? std::nullopt : steered_classes(made)) {
    write_files(*build.folder, *classes);
    build.steered = {"random", "Random", "ThreadLocalRandom", "SecureRandom"};
  }
  return build;
}

// An editor puts a student's classes in a package, where the instructor's files would not find them.
Submission in_one_package(Submission source) {
  std::set<std::string> theirs;
  std::set<std::string> ours;
  Strings packages;
  for (const auto& [name, file] : source.files) {
    const std::string package = replace_all(join(words_of(package_line_of(file.text)), ""), ";", "");
    (file.is_students() ? theirs : ours).insert(package);
    if (!package.empty()) packages.push_back(package.substr(std::string_view("package").size()));
  }
  if (ours.empty() || std::ranges::includes(ours, theirs)) return source;
  for (auto& [name, file] : source.files) remove_packages(file, packages);
  return source;
}

// Eclipse writes one into each project. Programs run from the class path, and in a module our own classes
// would be out of reach.
Submission without_module_info(Submission source) {
  const auto is_one = [](const std::string& name) { return base_name(name) == "module-info.java"; };
  if (std::ranges::all_of(source.units, is_one) || !has_javacs_usual_paths(source.language)) return source;
  std::erase_if(source.units, is_one);
  std::erase_if(source.files, [&](const auto& file) { return is_one(file.first); });
  return source;
}

// Every trial runs in one virtual machine, which none may end.
Submission with_java_trials(Submission source) {
  for (auto& [name, file] : source.files)
    file.text = replace_all(file.text, "System.exit(", std::string(trials_class) + ".exit(");
  for (const std::string name : {"GraderTrials.java", "GraderMain.java"})
    source.files[source.units.emplace_back("grader_support/" + name)] =
        generated_file(toolchain_file("java/" + name));
  // Otherwise each joining of strings is linked afresh in each trial.
  if (!source.language.build.empty())
    source.language.build.insert(source.language.build.begin() + 1,
                                 {"-XDstringConcat=inline", "-nowarn", "-Xmaxerrs", "5000"});
  return source;
}

bool can_be_hosted(const Build& build, const Submission& source, const BuildOptions& options,
                   const Workshop& workshop) {
  return build.built.ok && !workshop.is_plain() && !options.target.test_set &&
         workshop.libraries().folder.empty() && source.language.run == words_of(usual_command);
}

Build compile_java_trials(const Submission& source, const BuildOptions& options, Workshop& workshop) {
  const Submission board = with_java_trials(source);
  Build build = build_steered(board, options, workshop);
  Strings& words = build.program.arguments;
  if (build.built.ok) words.insert(words.end() - 1, trials_class);
  if (can_be_hosted(build, source, options, workshop)) offer_a_host(build, board, workshop);
  return build;
}

Build build_helper(const Strings& units, const Language& language, Workshop& workshop) {
  Submission source{language, {}, units};
  for (const std::string& unit : source.units)
    source.files[unit] = generated_file(toolchain_file("java/" + unit));
  return build_by_javac(source, {}, workshop);
}

// Null if it does not build.
std::shared_ptr<const fs::path> folder_of_helper(const std::string& name, const Language& language,
                                                 Workshop& workshop) {
  return workshop.keep(digest_of(name, language), [&] {
    return build_helper({name, "GraderMain.java"}, language, workshop).folder;
  });
}

// It is the same for every program, and takes a cold javac a tenth of a second.
void precompile_the_writer_of_values(Submission& source, Workshop& workshop) {
  const std::string unit = "grader_driver_values.java";
  if (workshop.is_plain() || !has_javacs_usual_paths(source.language)) return;
  const auto folder = workshop.keep(digest_of(unit, source.language),
                                    [&] { return build_helper({unit}, source.language, workshop).folder; });
  if (!folder) return;
  std::erase(source.units, unit);
  source.files.erase(unit);
  for (const auto& [name, bytes] : read_files(*folder)) {
    if (name.ends_with(".class")) source.files[name] = generated_file(bytes);
  }
}

Build compile_java(const Submission& handed_in, const BuildOptions& options, Workshop& workshop) {
  Submission source = in_one_package(without_module_info(handed_in));
  if (options.target.has_snippets) {
    source = with_java_driver(source, options);
    precompile_the_writer_of_values(source, workshop);
  }
  if (options.purpose == BuildOptions::Purpose::trials) return compile_java_trials(source, options, workshop);
  Build build = build_steered(source, options, workshop);
  build.built.can.clock = true;
  if (build.built.ok && options.target.has_snippets) note_borrowed_classes(build, options);
  if (options.purpose == BuildOptions::Purpose::grade && can_be_hosted(build, source, options, workshop))
    offer_a_host(build, source, workshop);
  return build;
}

Build build_java(const Submission& submission, const BuildOptions& options, Workshop& workshop) {
  return build_without_strays(submission, options, [&](const Strings& units) {
    return compile_java(with_only(submission, units), options, workshop);
  });
}

void equip_java_to_trace(Program& program, const Build& build, Workshop& workshop) {
  const auto tracer = folder_of_helper("GraderTrace.java", build.source->language, workshop);
  Strings& words = program.arguments;
  // The command ends with the class path and the class.
  if (!tracer || words.size() < 3 || words.end()[-3] != "-cp") return;
  words.end()[-2] += ":" + tracer->native();
  words.insert(words.end() - 1, "GraderTrace");
  program.readable.push_back(*tracer);
}

// Null without a C compiler, or the JDK's headers.
std::shared_ptr<const fs::path> folder_of_agent(const fs::path& java, Workshop& workshop) {
  const fs::path headers = fs::canonical(java).parent_path().parent_path() / "include";
  const std::string source = toolchain_file("java/steps_agent.c");
  const std::string key = digest_of("agent", source, headers.native());
  return workshop.keep(key, [&]() -> std::shared_ptr<const fs::path> {
    if (!fs::exists(headers / "jvmti.h")) return nullptr;
    const ToolRun made = workshop.cached(key, [&] {
      Program compiler = tool_program(
          {"gcc", "-shared", "-fPIC", "-I", headers, "-I", headers / "linux", "agent.c", "-o", "agent.so"});
      compiler.readable.push_back(headers);
      return workshop.run_tool(compiler, {{"agent.c", source}}, {"agent.so"});
    });
    return made.ok ? workshop.install(made.files) : nullptr;
  });
}

FileSet equip_java_for_steps(Program& program, const Build& build, Workshop& workshop) {
  const auto agent = folder_of_agent(program.executable, workshop);
  const auto helper =
      agent ? folder_of_helper("GraderSteps.java", build.source->language, workshop) : nullptr;
  if (!helper) fail("steps need a C compiler and the JDK's headers");
  program.arguments.insert(program.arguments.begin() + 1, {"-agentpath:" + (*agent / "agent.so").native(),
                                                           "-Xbootclasspath/a:" + helper->native()});
  append(program.readable, std::vector{*agent, *helper});
  std::string& names = program.environment.emplace_back("GRADER_WATCHED=");
  for (const auto& [name, own] : build.own_names) names += fmt::format("\n{}\t{}", base_name(name), own);
  return {};
}

CodeFacts gather_java_facts(const FactsWanted& wanted, const Build& build, Workshop& workshop) {
  const Submission source = without_strays(build);
  const Build helper_build =
      build_helper({"grader_driver_facts.java", "grader_driver_javac.java"}, source.language, workshop);
  if (!helper_build.built.ok) return facts_from_helper({}, build);
  Program tool = helper_build.program;
  FileSet files;
  for (const std::string& unit : source.units) {
    const LaidOut file = lay_out_java(unit, source, {});
    files[tool.arguments.emplace_back(file.name)] = file.bytes;
  }
  tool.arguments.emplace_back("--");
  append(tool.arguments, wanted.signatures);
  tool.environment.emplace_back("LANG=C.UTF-8");
  return facts_from_helper(workshop.run_tool(tool, files, {"none"}), build);
}

std::vector<ConstantsValue> find_java_constants(const Submission& source, const Strings& names,
                                                Workshop& workshop) {
  const Build helper =
      build_helper({"grader_driver_constants.java", "grader_driver_javac.java"}, source.language, workshop);
  return helper.built.ok ? constants_from_helper(helper.program, {}, source, names, workshop)
                         : std::vector<ConstantsValue>{};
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
  static const RE2 refusal(R"(^(Error): (Main method [^,\n]*))", RE2::Latin1);
  re2::StringPiece rest(run.errors);
  Uncaught error;
  if (build.program.takes_whole_shim || !run.exited_with(1) ||
      !(RE2::FindAndConsume(&rest, heading, &error.type, &error.message) ||
        RE2::PartialMatch(run.errors, refusal, &error.type, &error.message)))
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

// The error may be in Swing's own thread, which does not end the program.
void read_java_wants(Transcript& run, const Build& build) {
  static const RE2 no_screen(
      R"(java\.awt\.(?:HeadlessException|AWTError)|No X11 DISPLAY|libawt_xawt|Fontconfig head is null)",
      RE2::Latin1);
  static const RE2 window(
      R"(\bJOptionPane\s*\.\s*show|\b(?:new|extends)\s+(?:\w+\.)*J(?:Frame|Dialog|Window)\b)");
  static const RE2 catch_all(R"(\bcatch\s*\([^)]*\b(?:(?:Runtime|Headless)?Exception|Throwable)\b)");
  // Then nothing would show that it had tried.
  const auto may_hide_it = [](const auto& file) {
    return file.second.is_students() && RE2::PartialMatch(file.second.text, window) &&
           RE2::PartialMatch(file.second.text, catch_all);
  };
  const bool runs_main = build.source && !build.options.target.has_snippets && !build.options.target.test_set;
  run.unmet.window =
      run.unmet.window || RE2::PartialMatch(run.errors, no_screen) ||
      (run.uncaught && RE2::PartialMatch(run.uncaught->type + run.uncaught->message, no_screen)) ||
      (runs_main && std::ranges::any_of(build.source->files, may_hide_it));
}

bool java_works(const Program& javac, const Language& /*language*/, Workshop& workshop) {
  Program trial = javac;
  append(trial.arguments, Strings{"-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-Xmx64m", "-version"});
  return workshop.run_tool(trial, {}, {"none"}).ok;
}

}  // namespace

Toolchain java_toolchain() {
  const Language java{
      .name = "java",
      .extensions = {".java"},
      .build = words_of("javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx512m "
                        "-g -encoding UTF-8 " +
                        std::string(javacs_usual_paths) + " " + std::string(usual_warnings) + " {sources}"),
      .run = words_of(usual_command),
      .main_marker = "void main",
      .own_random = {"random", "Random", "ThreadLocalRandom", "SecureRandom", "SplittableRandom",
                     "RandomGeneratorFactory", "randomUUID"},
      .terminal_marker = "System.console",
      .reserves_memory = true,
      .dialect = Dialect::java,
      .imports = Imports::classes,
      .needs_entry = true,
      .accidents =
          words_of("java.lang.NullPointerException java.lang.ClassCastException java.lang.StackOverflowError "
                   "java.lang.ArrayIndexOutOfBoundsException java.lang.StringIndexOutOfBoundsException "
                   "java.lang.ArithmeticException java.lang.UnsupportedOperationException"),
      .catch_alls = {"java.lang.RuntimeException", "java.lang.Exception", "java.lang.Throwable"}};
  return {.languages = {java},
          .handles = [](const Language& language) { return has(language.extensions, ".java"); },
          .build = build_java,
          .keep_warm = keep_javac_warm,
          .equip = equip_java,
          .read_ending = read_java_ending,
          .read_wants = read_java_wants,
          .has_driver = true,
          .find_constants = find_java_constants,
          .gather = gather_java_facts,
          .equip_to_trace = equip_java_to_trace,
          .equip_for_steps = equip_java_for_steps,
          .read_trace = read_line_trace,
          .allowance = {.screened = 1200, .kept = 64, .cases = 6, .steps = 2'000'000},
          .switch_prefix = std::string(trials_class) + ".",
          // That version is the launcher's, which starts no virtual machine to give it.
          .questions = {.stem = "javac",
                        .for_version = {"-J-fullversion"},
                        .oldest = "11",
                        .for_whereabouts = {"-J-XshowSettings:properties", "-version"},
                        .whereabouts = R"((?m)^ *java\.home = (/.*)$)",
                        .rest_of_path = "/bin/javac",
                        .companion = "java",
                        .works = java_works}};
}

}  // namespace grader
