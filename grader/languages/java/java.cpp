#include <re2/re2.h>

#include <fmt/format.h>

#include <set>
#include "os/files.hpp"
#include "source/names.hpp"

#include "languages/java/class_file.hpp"
#include "languages/java/isolation.hpp"
#include "languages/java/steering.hpp"
#include "source/rewrite.hpp"
#include "text/digest.hpp"
#include "toolchain/code_graph.hpp"
#include "toolchain/command.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/line_trace.hpp"
#include "toolchain/strays.hpp"

namespace grader {
namespace {

constexpr const char* trials_class = "grader_support.GraderTrials";
// Compiled code would otherwise go round the shim's System.nanoTime().
constexpr std::string_view usual_command =
    "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms16m -Xmx{heap}m -Xss8m "
    "-XX:+UnlockDiagnosticVMOptions -XX:DisableIntrinsic=_nanoTime "
    "-Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -Djdk.console=java.base -cp {folder} {class}";
// Those that `all` meant in JDK 11. Later ones add to it, and a mark must not depend on that.
constexpr std::string_view usual_warnings =
    "-Xlint:auxiliaryclass,cast,classfile,deprecation,dep-ann,divzero,empty,fallthrough,finally,overloads,"
    "overrides,rawtypes,removal,serial,static,try,unchecked,varargs";

struct JavaType {
  std::string name;
  bool is_public = false;
};

// Those that stand in no other.
std::vector<JavaType> types_in(const Tokens& code) {
  std::vector<JavaType> types;
  bool is_public = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    is_public = is_public || code[i].text == "public";
    if (one_of(code[i].text, {"class", "interface", "enum", "record"}) && i + 1 < code.size() &&
        code[i + 1].kind == Token::Kind::word)
      types.push_back({std::string(code[i + 1].text), std::exchange(is_public, false)});
    if (one_of(code[i].text, {"{", "("})) i = closing(code, i);
  }
  return types;
}

// From JDK 25, a file may have a main() outside any class, and is then a class of the file's own name.
bool is_compact(const Tokens& code) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text == "{") i = closing(code, i);
    if (text_at(code, i) == "void" && text_at(code, i + 1) == "main") return true;
  }
  return false;
}

// Java insists that a public class is in a file of its name, which an LMS does not keep.
LaidOut lay_out_java(const std::string& unit, const Submission& submission, const BuildOptions& options) {
  LaidOut file = lay_out(unit, submission, {});
  const Tokens code = code_of(tokenize(submission.text_of(unit)));
  if (is_compact(code)) {
    static const RE2 foreign(R"(^\d|[^\w$])", RE2::Latin1);
    std::string name = base_name(without_extension(file.name));
    RE2::GlobalReplace(&name, foreign, "_");
    file.name = folder_of(file.name) + name + ".java";
    if (!options.target.has_snippets) return file;
    // No other class can name that one, so it is spelt out.
    std::size_t first = 0;
    while (text_at(code, first) == "import") first = statement_end(code, first) + 1;
    file.bytes.insert(first == 0 ? 0 : code[first - 1].end(),
                      "import module java.base; class " + name + " { ");
    file.bytes += "\n}\n";
    return file;
  }
  for (const JavaType& type : types_in(code)) {
    if (type.is_public && stays_inside(type.name) && !contains(type.name, "/"))
      file.name = folder_of(file.name) + type.name + ".java";
  }
  return file;
}

// One of the main file's, and of those the one that the launcher of every version starts, or that has the
// file's name.
std::string main_class_among(const FileSet& made, const std::string& source) {
  const std::string stem = base_name(without_extension(source));
  std::string best = stem;
  std::tuple<bool, bool, bool, bool> best_rank;
  for (const auto& [name, bytes] : made) {
    const auto file = name.ends_with(".class") ? read_class_file(bytes) : std::nullopt;
    if (!file) continue;
    const bool is_usual = has(file->methods, "main([Ljava/lang/String;)V");
    const std::tuple rank(has(file->texts, base_name(source)), is_usual || has(file->methods, "main()V"),
                          base_name(file->name) == stem, is_usual);
    if (rank > best_rank) std::tie(best, best_rank) = std::pair(replace_all(file->name, "/", "."), rank);
  }
  return best;
}

Build build_by_javac(const Submission& source, const BuildOptions& options, Workshop& workshop) {
  return build_by_commands(source, options, workshop, lay_out_java, main_class_among);
}

std::string package_line_of(const std::string& text) {
  const Tokens code = code_of(tokenize(text));
  return text_at(code, 0) != "package"
             ? ""
             : text.substr(code[0].offset, code[statement_end(code, 0)].end() - code[0].offset);
}

// What stands before the names of its classes.
std::string prefix_of(const std::string& package_line) {
  return package_line.empty() ? ""
                              : replace_all(join(words_of(package_line), ""), ";", ".")
                                    .substr(std::string_view("package").size());
}

// java.util has a Stack too.
void note_borrowed_classes(Build& build, const BuildOptions& options) {
  Strings own;
  for (const auto& entry : fs::recursive_directory_iterator(*build.folder))
    own.push_back(entry.path().filename());
  for (const Snippet& snippet : options.snippets) {
    for (const std::string& name : names_to_be_own(snippet, {}, options.functions)) {
      if (has(options.functions, name) && name[0] != lower(name)[0] && !has(own, name + ".class"))
        build.borrowed[snippet.id()] = name;
    }
  }
}

// Each snippet is a class in a file of its own, so that an error names it.
Submission with_java_driver(Submission source, const BuildOptions& options) {
  static const RE2 import(R"((?m)^\s*(import\s[^;\n]*;))");
  const std::string package = package_line_of(source.text_of(source.main()));
  Strings instructors;
  for (auto& [name, file] : source.files) {
    if (options.target.sees_private) remove_word(file, source.language.syntax, "private");
    for (const JavaType& type : file.owner == SourceFile::Owner::provided
                                    ? types_in(code_of(tokenize(file.text)))
                                    : std::vector<JavaType>{})
      instructors.push_back(prefix_of(package_line_of(file.text)) + type.name);
  }
  for (const Snippet& snippet : options.snippets) {
    std::string imports = "import java.util.*; import java.io.*;";
    // A student's class would win over those.
    for (const std::string& name :
         words_of("List Map Set Stack Queue Deque ArrayList LinkedList HashMap HashSet Arrays Random")) {
      const auto is_it = [&](const std::string& each) {
        return each == name || each.starts_with(name + "::") || each.ends_with("." + name);
      };
      if (!options.functions.empty() && contains(snippet.text, name) && !contains(snippet.text, "import") &&
          std::ranges::none_of(options.functions, is_it) && std::ranges::none_of(instructors, is_it))
        imports += " import java.util." + name + ";";
    }
    std::string body =
        snippet.kind == Snippet::Kind::call ? "grader_returns(() -> " + snippet.text + "\n);" : snippet.text;
    for (std::string line; RE2::PartialMatch(body, import, &line) && RE2::Replace(&body, import, "");)
      imports += line;
    source.files[source.units.emplace_back(name_for(snippet) + ".java")] =
        generated_file(fmt::format("{} {} public class {} extends grader_support.grader_driver {{ protected "
                                   "void grader_run() throws java.lang.Throwable {{ {}\n}} }}\n",
                                   package, imports, name_for(snippet), body));
  }
  source.units.insert(source.units.begin(), {"grader_driver.java", "grader_driver_values.java"});
  source.files["grader_driver.java"] = generated_file(
      replace_all(replace_all(toolchain_file("java/grader_driver.java"), "{package}", prefix_of(package)),
                  "{classes}", join(instructors, " ")));
  source.files["grader_driver_values.java"] =
      generated_file(toolchain_file("java/grader_driver_values.java"));
  return source;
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

Build compile_java_trials(const Submission& source, const BuildOptions& options, Workshop& workshop) {
  Build build =
      build_by_javac(with_java_trials(with_steered_draws(source).value_or(source)), options, workshop);
  Strings& words = build.program.arguments;
  if (build.built.ok) words.insert(words.end() - 1, trials_class);
  return build;
}

Build build_helper(const std::string& name, const Language& language, Workshop& workshop) {
  Submission source{language, {}, {name, "GraderMain.java"}};
  for (const std::string& unit : source.units)
    source.files[unit] = generated_file(toolchain_file("java/" + unit));
  return build_by_javac(source, {}, workshop);
}

// Null if it does not build.
std::shared_ptr<const fs::path> folder_of_helper(const std::string& name, const Language& language,
                                                 Workshop& workshop) {
  return workshop.keep(digest_of(name, language),
                       [&] { return build_helper(name, language, workshop).folder; });
}

void offer_a_host(Build& build, const Submission& source, Workshop& workshop) {
  // Such keys are ordered by their objects' own hashes, and the classes no longer show their types.
  static const RE2 key_without_a_hash(R"((?:Map|Set)\s*<\s*(?:\w+\s*\[|StringBu|Object\b))");
  for (const auto& [name, file] : source.files) {
    if (RE2::PartialMatch(file.text, key_without_a_hash)) return;
  }
  const Language& language = source.language;
  const auto classes =
      language.run == words_of(usual_command) ? isolated_classes(read_files(*build.folder)) : std::nullopt;
  const auto host = classes ? folder_of_helper("GraderHost.java", language, workshop) : nullptr;
  if (!classes || !host) return;
  const auto folder = workshop.install(*classes);
  const Strings& plain = build.program.arguments;
  Strings words(plain.begin(), plain.end() - 3);
  // An error of the machine's own may leave it changed, so that ends it, even if the program would catch it.
  append(
      words,
      words_of("-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:+ExitOnOutOfMemoryError "
               "-XX:AbortVMOnException=java.lang.StackOverflowError -XX:+SuppressFatalErrorMessage "
               "--add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED "
               "--enable-native-access=ALL-UNNAMED -cp"));
  append(words, Strings{host->native(), replace_all(std::string(host_class), "/", "."), folder->native(),
                        plain.back()});
  build.program.serving = {Serving::Way::threads, words, {host, folder}, shows_the_host};
}

// If it does not build with our generators, it is built as it was written: for its own errors, or to run
// unsteered.
Build compile_java(const Submission& handed_in, const BuildOptions& options, Workshop& workshop) {
  Submission source = in_one_package(handed_in);
  if (options.target.has_snippets) source = with_java_driver(source, options);
  if (options.purpose == BuildOptions::Purpose::trials) return compile_java_trials(source, options, workshop);
  const auto steered = with_steered_draws(source);
  Build build = build_by_javac(steered.value_or(source), options, workshop);
  const bool is_steered = steered && build.built.ok;
  if (steered && !is_steered) build = build_by_javac(source, options, workshop);
  if (is_steered) build.steered = {"random", "Random", "ThreadLocalRandom", "SecureRandom"};
  build.built.can.clock = true;
  if (build.built.ok && options.target.has_snippets) note_borrowed_classes(build, options);
  if (build.built.ok && options.purpose == BuildOptions::Purpose::grade && !options.target.has_snippets &&
      !workshop.is_plain())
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

CodeFacts gather_java_facts(const FactsWanted& wanted, const Build& build, Workshop& workshop) {
  const Submission source = without_strays(build);
  const Build helper_build = build_helper("grader_driver_facts.java", source.language, workshop);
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
  const Build helper = build_helper("grader_driver_constants.java", source.language, workshop);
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
                        "-encoding UTF-8 -proc:none -d . " +
                        std::string(usual_warnings) + " {sources}"),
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
          .equip = equip_java,
          .read_ending = read_java_ending,
          .has_driver = true,
          .find_constants = find_java_constants,
          .gather = gather_java_facts,
          .equip_to_trace = equip_java_to_trace,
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
