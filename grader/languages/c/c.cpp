// C and C++, built for this machine by a compiler with GCC's options.

#include <fmt/format.h>

#include <functional>
#include <iterator>
#include <map>

#include "languages/c/c_driver.hpp"
#include "languages/c/kit.hpp"
#include "languages/c/structure.hpp"
#include "languages/c/units.hpp"
#include "source/names.hpp"
#include "text/digest.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/native/debug_info.hpp"
#include "toolchain/native/probes.hpp"
#include "toolchain/native/watch_plan.hpp"
#include "toolchain/ready_made.hpp"
#include "toolchain/salvage.hpp"
#include "toolchain/strays.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

// The driver's own unit is the same for a whole class, and needs none of the headers that come before the
// student's.
ToolRun compile_in_two(Compilation job, Workshop& workshop) {
  Program compiler = job.compiler;
  append(compiler.arguments, job.flags);
  append(compiler.arguments, Strings{"-w", "-fno-builtin", "-include", "grader_driver.h", "-x",
                                     *++std::ranges::find(job.inputs, "-x"), "-c", "grader_driver.c"});
  FileSet files;
  for (const char* name : {"grader_driver.h", "grader_driver_values.h", "grader_driver.c"})
    files[name] = job.files.at(name);
  ToolRun driver = workshop.cached(digest_of(tool_identity(compiler.executable), compiler.arguments, files),
                                   [&] { return workshop.run_tool(compiler, files, {"grader_driver.o"}); });
  if (driver.files.empty()) return compile(job, workshop);
  std::erase(job.inputs, "grader_driver.c");
  job.files["grader_driver.o"] = std::move(driver.files.begin()->second);
  job.link_inputs.insert(job.link_inputs.begin(), {"-x", "none", "grader_driver.o"});
  return compile(job, workshop);
}

ToolRun compile_with_driver(Compilation job, Workshop& workshop) {
  append(job.link_inputs, Strings{"-Wl,--no-demangle", "-Wl,--wrap=__cxa_throw"});
  ToolRun run = compile_in_two(job, workshop);
  if (run.ok || !contains(run.log, "undefined reference")) return run;
  std::erase(job.link_inputs, "-Wl,--no-demangle");
  job.files.at("grader_driver.c") += stand_ins_for_missing(run.log);
  return compile_in_two(job, workshop);
}

ToolRun compile_natively(const Compilation& alone, const BuildOptions& options, Workshop& workshop) {
  Compilation job = alone;
  link_libraries(job, {}, workshop);
  return options.target.has_snippets ? compile_with_driver(job, workshop) : compile(job, workshop);
}

// A compiler from outside the system brings its own run-time libraries.
void lend_libraries(const Program& compiler, Program& program) {
  program.readable = compiler.readable;
  program.readable.push_back(program.executable);
  program.environment = compiler.environment;
}

bool compiler_works(const Program& compiler, const Language& language, Workshop& workshop) {
  const bool is_c = has(language.extensions, ".c");
  const std::string source = is_c ? "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n"
                                  : "#include <iostream>\nint main() { return !(std::cout << 1); }\n";
  Program trial = compiler;
  append(trial.arguments, Strings{"-x", is_c ? "c" : "c++", "source", "-o", "program"});
  const ToolRun built = workshop.run_tool(trial, {{"source", source}}, {"program"});
  if (!built.ok) return false;
  const auto folder = workshop.install(built.files);
  Program program{.executable = *folder / "program", .arguments = {"program"}};
  lend_libraries(compiler, program);
  return workshop.run_tool(program, {}, {"none"}).ok;
}

void equip_executable(Program& program, const Compilation& job, const BuildOptions& options,
                      std::string&& executable) {
  lend_libraries(job.compiler, program);
  equip_native(program, ElfFile(std::move(executable)));
  if (options.purpose == BuildOptions::Purpose::trials) equip_for_trials(program);
}

// What each snippet calls is in the program's relocations.
void note_whose_functions(Build& build, const BuildOptions& options) {
  const ElfFile elf(read_file(build.program.executable));
  const std::vector<ElfFile::Reference> references = elf.references();
  for (const ElfFile::Reference& each : references) {
    if (each.symbol == "grader_missing") build.undefined.push_back(plain_name(each.from));
  }
  for (const Snippet& snippet : options.snippets) {
    const std::string function = name_for(snippet);
    const Strings names = snippet.kind == Snippet::Kind::signature
                              ? Strings{name_in_signature(snippet.text)}
                              : names_to_be_own(snippet, {}, options.functions);
    for (const ElfFile::Reference& each :
         names.empty() ? std::span<const ElfFile::Reference>() : references) {
      if (!contains(each.from, function)) continue;
      const std::string called = plain_name(each.symbol);
      for (const std::string& name : names) {
        const bool is_the_librarys =
            (called == name && each.target == 0) || (called + "::").starts_with("std::" + name + "::");
        const bool was_asked_for = contains(snippet.text, "std::" + name);
        const bool has_no_body =
            snippet.kind == Snippet::Kind::signature &&
            has(build.undefined, contains(called, "has_constructor") ? name + "::" + name : called);
        if ((is_the_librarys && !was_asked_for) || has_no_body) build.borrowed[snippet.id()] = name;
      }
    }
  }
}

Build build_c(const Submission& submission, const BuildOptions& options, Workshop& workshop) {
  Build build = build_c_for({compile_natively, equip_executable}, submission, options, workshop);
  if (build.built.ok && options.target.has_snippets) note_whose_functions(build, options);
  return build;
}

// With no system folders to search, the preprocessor lists each header as missing instead of reading it.
Strings direct_includes(const Build& build, const Submission& submission, Workshop& workshop) {
  Program compiler = program_for(submission.language, {submission.language.compiler}, workshop);
  append(compiler.arguments, compile_flags(submission.language, {}, workshop));
  std::erase_if(compiler.environment,
                [](const std::string& each) { return contains(each, "_INCLUDE_PATH="); });
  append(compiler.arguments, Strings{"-nostdinc", "-M", "-MG", "-w", "-I", "none"});
  append(compiler.arguments, source_arguments(submission, build.built.units));
  FileSet files;
  for (const auto& [name, file] : submission.files) files[name] = file.text;
  return words_of(workshop.run_tool(compiler, files, {"none"}).log);
}

Strings signatures_among(const Strings& signatures, const Build& build, Workshop& workshop) {
  BuildOptions options{.forgive_habits = build.options.forgive_habits, .target = {.has_snippets = true}};
  for (const std::string& signature : signatures)
    options.snippets.push_back({Snippet::Kind::signature, signature});
  options.purpose = BuildOptions::Purpose::inspect;
  const SnippetBuilds builds = build_snippets(*build.source, options, {}, workshop);
  Strings found;
  for (const Snippet& snippet : options.snippets) {
    if (builds.at(snippet.id())->built.ok) found.push_back(snippet.text);
  }
  return found;
}

CodeFacts gather_c_facts(const FactsWanted& asked, const Build& build, Workshop& workshop) {
  const std::vector<Fact>& wanted = asked.kinds;
  const Submission& submission = *build.source;
  CodeFacts facts;
  if (has(wanted, Fact::declarations) || has(wanted, Fact::calls)) {
    const DebugInfo debug(build);
    if (!debug.is_present()) facts.unavailable = {Fact::declarations, Fact::calls};
    if (debug.is_present() && has(wanted, Fact::declarations)) facts = debug.declarations();
    for (const Usage& call : debug.is_present() ? debug.calls() : std::vector<Usage>{}) {
      if (call.name == "operator new[]") facts.arrays.push_back({call.place, "new[]"});
      if (call.name.starts_with("std::vector::") || call.name.starts_with("std::array::"))
        facts.arrays.push_back({call.place, call.name.substr(0, call.name.rfind("::"))});
      for (const std::string& name :
           call.name == any_key_function ? Strings{"getch", "_getch"} : Strings{call.name}) {
        if (has(wanted, Fact::calls)) facts.calls.push_back({call.place, name, call.owner});
      }
    }
  }
  if (has(wanted, Fact::includes)) facts.includes = direct_includes(build, submission, workshop);
  if (has(wanted, Fact::structure)) {
    Strings units = submission.units;
    std::erase_if(units, [&](const std::string& unit) { return has(build.built.left_out, unit); });
    const Submission used = with_only(submission, units);
    if (!gather_structure(
            job_for(used, units, adapt(used, stand_ins(), build.options), build.options, workshop), build,
            workshop, facts))
      facts.unavailable.push_back(Fact::structure);
  }
  if (!asked.signatures.empty()) facts.signatures = signatures_among(asked.signatures, build, workshop);
  facts.gathered = wanted;
  return facts;
}

}  // namespace

Toolchain c_toolchain() {
  return {
      .languages = c_languages(),
      .handles =
          [](const Language& language) { return !language.compiler.empty() && language.build.empty(); },
      .build = build_c,
      .read_ending = read_c_ending,
      .has_driver = true,
      .gather = gather_c_facts,
      .equip_for_steps = plan_to_watch,
      .read_trace = read_shim_trace,
      .read_misuse = read_sanitizer_report,
      .read_coverage = read_coverage_marks,
      .allowance = {.screened = 1500, .kept = 120, .cases = 20, .steps = 2'000'000},
      .switch_prefix = "grader_trial_",
      .questions = {.alike_from = "11", .works = compiler_works},
      .library_paths = {
          {"C_INCLUDE_PATH", {}}, {"CPLUS_INCLUDE_PATH", {}}, {"LIBRARY_PATH", {}}, {"LD_LIBRARY_PATH", {}}}};
}

}  // namespace grader
