#include "languages/c/native_tests.hpp"

#include "languages/c/c_driver.hpp"
#include "languages/c/kit.hpp"
#include "languages/c/units.hpp"
#include "source/mentions.hpp"
#include "source/source_file.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/ready_made.hpp"

namespace grader {
namespace {

constexpr const char* first_header = "grader_driver_first.h";

void change_text(SourceFile& file, const RE2& pattern, const std::string& replacement) {
  if (std::string text = file.text; RE2::GlobalReplace(&text, pattern, replacement) > 0)
    file = with_text(file, std::move(text));
}

class NativeTests {
 public:
  NativeTests(const TestJob& job, const NativeFramework& framework, Workshop& workshop)
      : job_(job), framework_(framework), workshop_(workshop), source_(job.source) {
    append(defines_, framework.defines);
    append(defines_, job.set.defines);
    const RE2 is_the_frameworks("(?:.*/)?(?:" + framework.header + ")");
    std::erase_if(source_.files, [&](const auto& file) {
      return file.second.is_students() && RE2::FullMatch(file.first, is_the_frameworks);
    });
    for (auto& [name, file] : source_.files) prepare(name, file);
    for (std::string& each : defines_) each.insert(0, "-D");
    for (const std::string& unit : source_.units)
      (has(job.tests, unit) ? test_units_ : own_units_).push_back(unit);
    adapted_ = adapt(source_, stand_ins(), job.options);
  }

  Build build() {
    if (header_.empty() && !job_.set.is_students())
      fail("{}:{}: none of these files includes the header of {}; check the framework's name", job_.set.file,
           job_.set.line, framework_.title);
    Compilation link = job_for(source_, own_units_, adapted_, job_.options, workshop_);
    append(link.inputs, Strings{"-x", "none"});
    for (const std::string& unit : test_units_) {
      ToolRun object = compile_test(unit);
      if (!object.ok) return build_from(with_the_programs_errors(std::move(object), link), link);
      link.files[link.inputs.emplace_back(fmt::format("{}_{}.o", driver_prefix, link.inputs.size()))] =
          std::move(object.files.at("program"));
    }
    const auto driver = compile_driver();
    link.compiler.readable.push_back(*driver);
    add_to_path(link.compiler.environment, "LIBRARY_PATH", *driver);
    link.inputs.emplace_back("-l:grader_driver_tests.o");
    link_libraries(link, defines_, workshop_);
    append(link.link_inputs, framework_.libraries);
    if (framework_.runs_their_main) link.link_inputs.emplace_back("-Wl,--wrap=main");
    link.link_inputs.emplace_back("-Wl,--no-demangle");
    return build_from(linked(link), link);
  }

 private:
  void prepare(const std::string& name, SourceFile& file) {
    static const RE2 its_main(R"(\b((?:int|void)\s+)main(\s*\())", RE2::Latin1);
    static const RE2 holding(
        R"(#\s*define\s+(?:CATCH_CONFIG_(?:MAIN|RUNNER)|DOCTEST_CONFIG_IMPLEMENT\w*)\b)");
    static const RE2 setting(R"(#\s*define\s+((?:CATCH|DOCTEST)_CONFIG_\w+)[ \t]*\n)");
    const bool is_a_test = has(job_.tests, name);
    if (!is_a_test || !framework_.runs_their_main)
      change_text(file, its_main, fmt::format(R"(\1main_{}\2)", digest_of(name).substr(0, 8)));
    if (!is_a_test || RE2::FullMatch(base_name(name), framework_.header)) return;
    change_text(file, holding, "//");
    std::string found;
    for (re2::StringPiece rest(file.text); RE2::FindAndConsume(&rest, setting, &found);)
      defines_.push_back(found + "=");
    const RE2 included(R"(#\s*include\s*["<]((?:[^">]*/)?(?:)" + framework_.header + "))[\">]");
    for (re2::StringPiece rest(file.text); RE2::FindAndConsume(&rest, included, &found);) note_header(found);
  }

  // The course's own copy comes before the machine's.
  void note_header(const std::string& spelt) {
    const auto own = std::ranges::find(job_.tests, base_name(spelt), base_name);
    const auto lent = std::ranges::find(workshop_.libraries().names, base_name(spelt), base_name);
    is_header_a_test_file_ = own != job_.tests.end();
    if (is_header_a_test_file_ || lent != workshop_.libraries().names.end() || header_.empty())
      header_ = is_header_a_test_file_ ? *own : lent != workshop_.libraries().names.end() ? *lent : spelt;
  }

  [[nodiscard]] const Language& language_for(const std::string& unit) const {
    const Language* language = language_of(job_.languages, unit);
    return language == nullptr || source_.language.extends == language->name ? source_.language : *language;
  }

  Compilation object_job(const Language& language, const BuildOptions& options) {
    Compilation job{program_for(language, {language.compiler}, workshop_),
                    compile_flags(language, options, workshop_)};
    append(job.flags, defines_);
    append(job.flags, Strings{"-w", "-g1"});
    job.files[first_header] = fmt::format(
        "#include {}\n#ifdef __cplusplus\nextern \"C\"\n#endif\nvoid grader_unfit(const char*, const "
        "char*);\n",
        is_header_a_test_file_ ? '"' + header_ + '"' : "<" + (header_.empty() ? "stddef.h" : header_) + ">");
    job.inputs = {"-include", first_header};
    job.link_inputs = {"-c", "-o", "program"};
    return job;
  }

  ToolRun cached_compile(const Compilation& job) {
    return workshop_.cached(
        digest_of(identity_of_tools(source_.language, workshop_), job.compiler.executable.native(), job.flags,
                  job.inputs, job.link_inputs, job.files),
        [&] { return compile(job, workshop_); });
  }

  ToolRun compile_test(const std::string& unit) {
    Submission part = source_;
    part.language = language_for(unit);
    Compilation job = object_job(part.language, job_.options);
    const Strings included = with_included_files(source_, {unit});
    std::erase_if(part.files, [&](const auto& file) {
      return has(source_.units, file.first) && !has(included, file.first);
    });
    for (const auto& [name, bytes] : adapted_.files) {
      if (part.files.contains(name) || !source_.files.contains(name)) job.files[name] = bytes;
      if (part.files.contains(name))
        append(job.inputs, Strings{"-idirafter", "./" + normal_path(folder_of(name))});
    }
    append(job.inputs, adapted_.flags);
    if (std::ranges::any_of(job.files,
                            [](const auto& file) { return contains(file.second, "grader_trial_"); }))
      add_switch(job, job_.options);
    append(job.inputs, source_arguments(part, {unit}));
    if (!is_header_a_test_file_ && !header_.empty() && part.language.name != "c" &&
        has(std::array{BuildOptions::Purpose::grade, BuildOptions::Purpose::trials}, job_.options.purpose))
      job.leading = {header_};
    ToolRun run = cached_compile(job);
    if (!run.ok &&
        RE2::PartialMatch(run.log, RE2(RE2::QuoteMeta(first_header) + "[:\\d]+ fatal error", RE2::Latin1)))
      fail_for_want_of(job_.set, framework_.title, framework_.package);
    return run;
  }

  std::shared_ptr<const fs::path> compile_driver() {
    const Language& language = test_units_.empty() ? source_.language : language_for(test_units_.front());
    Compilation job = object_job(language, {});
    const std::string own = fmt::format("grader_tests_{}.h", job_.set.framework);
    for (const std::string& name : {own, std::string("grader_tests.h")})
      job.files[name] = toolchain_file("c/frameworks/" + name);
    for (const std::string& name : job_.tests) {
      if (is_header_a_test_file_ && source_.files.contains(name) && !has(source_.units, name))
        job.files[name] = source_.text_of(name);
    }
    append(job.flags, framework_.drivers_defines);
    append(job.inputs, Strings{"-g0", "-x", language.name == "c" ? "c" : "c++", own});
    return workshop_.keep(digest_of(job.flags, job.inputs, job.files), [&] {
      ToolRun run = cached_compile(job);
      if (!run.ok)
        fail(
            "{}:{}: this version of {} cannot be driven; install the package {}, and take any copy out of "
            "`libraries`:\n{}",
            job_.set.file, job_.set.line, framework_.title, framework_.package,
            visible_lines(shorten(run.log, 600)));
      return workshop_.install({{"grader_driver_tests.o", run.files.at("program")}});
    });
  }

  // A fault in a header shows first in the tests, but it is the program's own build that explains it.
  ToolRun with_the_programs_errors(ToolRun of_test, Compilation program) {
    if (own_units_.empty()) return of_test;
    program.inputs.erase(std::ranges::find(program.inputs, "none") - 1, program.inputs.end());
    program.link_inputs = {"-fsyntax-only"};
    ToolRun own = workshop_.run_tool(
        [&] {
          Program compiler = program.compiler;
          for (const Strings* words : {&program.flags, &program.inputs, &program.link_inputs})
            append(compiler.arguments, *words);
          return compiler;
        }(),
        program.files, {"none"});
    return own.ok ? of_test : own;
  }

  ToolRun linked(Compilation& job) {
    ToolRun run = cached_compile(job);
    std::erase(job.link_inputs, "-Wl,--no-demangle");
    if (run.ok || !contains(run.log, "undefined reference")) return run;
    job.files["grader_driver_missing.c"] =
        "void grader_missing(const char*);\n" + stand_ins_for_missing(run.log);
    append(job.inputs, Strings{"-x", "c", "grader_driver_missing.c", "-x", "none"});
    std::erase_if(job.flags, [](const std::string& flag) { return flag.starts_with("-Werror"); });
    job.precompilable.clear();
    return cached_compile(job);
  }

  Build build_from(ToolRun run, const Compilation& job) {
    Build build{.built = {.forgiven = adapted_.habits}, .toolchain = &toolchain_for(source_.language)};
    build.secret_names.emplace_back(driver_prefix);
    for (const auto& [name, file] : source_.files) {
      if (file.is_students()) build.built.used.push_back(build.own_names[name] = name);
      if (file.is_students() && has(source_.units, name)) build.built.units.push_back(name);
      if (file.is_secret()) build.secret_names.push_back(name);
    }
    std::tie(build.source, build.options) =
        std::pair(std::make_shared<const Submission>(job_.source), job_.options);
    record_outcome(build, run);
    if (!run.ok) return build;
    build.folder = workshop_.install(run.files);
    build.program = {.executable = *build.folder / "program",
                     .arguments = {"./program"},
                     .environment = job.compiler.environment,
                     .readable = job.compiler.readable,
                     .windows_habits = job_.options.forgive_habits};
    build.program.readable.push_back(build.program.executable);
    equip_native(build.program, ElfFile(std::move(run.files.at("program"))));
    if (job_.options.purpose == BuildOptions::Purpose::trials) equip_for_trials(build.program);
    build.built.can = {.trace = build.program.takes_whole_shim, .lines = true, .clock = true};
    return build;
  }

  const TestJob& job_;
  const NativeFramework& framework_;
  Workshop& workshop_;
  Submission source_;
  Adapted adapted_;
  Strings defines_;
  Strings test_units_;
  Strings own_units_;
  std::string header_;
  bool is_header_a_test_file_ = false;
};

}  // namespace

Build build_native_tests(const TestJob& job, const NativeFramework& framework, Workshop& workshop) {
  return NativeTests(job, framework, workshop).build();
}

}  // namespace grader
