#include "languages/c/units.hpp"

#include <fmt/format.h>

#include <csignal>
#include <set>

#include "languages/c/c_driver.hpp"
#include "languages/c/engines.hpp"
#include "languages/c/fitting.hpp"
#include "languages/c/pins.hpp"
#include "os/files.hpp"
#include "os/installation.hpp"
#include "shim/settings.h"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/strays.hpp"

namespace grader {
namespace {

using Purpose = BuildOptions::Purpose;

bool is_c(const Language& language) { return has(language.extensions, ".c"); }

bool is_for_linker(const std::string& flag) {
  return flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,");
}

// The compiler quotes the lines that it was given, and the student should see their own.
std::string with_own_lines(const std::string& log, const Adapted& adapted, const Submission& submission) {
  if (log.empty()) return log;
  std::map<std::string, std::string> own_by_given;
  for (const auto& [name, bytes] : submission.files) {
    const Strings own = lines_of(submission.text_of(name));
    const Strings given = lines_of(adapted.files.at(name));
    for (std::size_t i = 0; i < std::min(own.size(), given.size()); ++i) {
      if (own[i] != given[i])
        own_by_given[fmt::format("{} | {}", i + 1, given[i])] = fmt::format("{} | {}", i + 1, own[i]);
    }
  }
  std::string restored;
  for (const std::string& line : lines_of(log)) {
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    const auto own = own_by_given.find(line.substr(indent));
    restored += (own == own_by_given.end() ? line : line.substr(0, indent) + own->second) + '\n';
  }
  return restored;
}

}  // namespace

Strings compile_flags(const Language& language, const BuildOptions& options, Workshop& workshop) {
  Strings flags =
      pinned_flags(tool_for(language, workshop).value_or(Tool{}), is_c(language), language.flags,
                   options.purpose == Purpose::sanitize || options.purpose == Purpose::check_memory);
  // The shim cannot get into a statically linked program.
  std::ranges::copy_if(language.flags, std::back_inserter(flags),
                       [](const std::string& flag) { return !is_for_linker(flag) && flag != "-static"; });
  append(flags, language.warnings);
  append(flags, Strings{"-g", "-pipe"});
  // Otherwise printf may be compiled as puts, and a call of abs, isdigit or a static function leaves no
  // trace.
  if (options.keep_calls) append(flags, Strings{"-fno-builtin", "-D__NO_CTYPE=1", "-ffunction-sections"});
  if (options.purpose == Purpose::sanitize)
    append(flags, Strings{"-fsanitize=address,undefined", "-fno-sanitize-recover=all",
                          "-D_GLIBCXX_ASSERTIONS", "-w"});
  if (options.purpose == Purpose::check_memory)
    append(flags, Strings{"-fsanitize=address,bounds,null", "-fno-sanitize-recover=all",
                          "-D_GLIBCXX_ASSERTIONS", "-O0", "-w"});
  if (options.zeroes_unset_memory && options.purpose != Purpose::analyse) flags.emplace_back(zeroing_flag);
  if (options.purpose == Purpose::analyse) append(flags, Strings{"-Og", "-Wall", "-Wno-error"});
  if (options.purpose == Purpose::coverage) append(flags, Strings{"-O0", "-fsanitize-coverage=trace-pc"});
  return flags;
}

Strings source_arguments(const Submission& submission, const Strings& units) {
  std::set<std::string> header_folders;
  for (const auto& [name, file] : submission.files) {
    // The reference's units lie apart from the files that they include.
    const bool may_be_included =
        file.is_students() &&
        std::ranges::any_of(submission.files, [](const auto& each) { return each.second.is_secret(); });
    if (has(submission.language.headers, extension_of(name)) || may_be_included)
      header_folders.insert("./" + normal_path(folder_of(name)));
  }
  Strings arguments;
  for (const std::string& folder : header_folders) append(arguments, Strings{"-iquote", folder});
  // A course's header is often written in angle brackets.
  for (const auto& [name, file] : submission.files) {
    if (file.owner == SourceFile::Owner::provided && has(submission.language.headers, extension_of(name)))
      append(arguments, Strings{"-idirafter", "./" + normal_path(folder_of(name))});
  }
  append(arguments, Strings{"-x", is_c(submission.language) ? "c" : "c++"});
  for (const std::string& unit : units)
    arguments.push_back(unit.starts_with('-') || unit.starts_with('@') ? "./" + unit : unit);
  return arguments;
}

const FileSet& stand_ins() {
  static const FileSet files = [] {
    FileSet found;
    for (const fs::path& path : list_folder(data_folder() / "languages/c/stand-ins"))
      found[path.filename()] = read_file(path);
    return found;
  }();
  return files;
}

void add_switch(Compilation& job, const BuildOptions& options) {
  job.files.emplace("grader_driver_trials.h", toolchain_file("c/trials.h"));
  append(
      job.inputs,
      Strings{"-include", "grader_driver_trials.h", "-w", "-Wno-all", "-g0", "-fno-diagnostics-show-caret",
              options.zeroes_unset_memory ? "-DGRADER_TRIAL_JUNK=0" : "-DGRADER_TRIAL_JUNK=(int)0xCCCCCCCC"});
  job.may_fail = true;
}

void equip_for_trials(Program& program) {
  // Each trial would look the libraries' names up again.
  append(program.environment, Strings{SHIM_TRIALS "=1", "LD_BIND_NOW=1"});
  program.serving = {};
}

Compilation job_for(const Submission& source, const Strings& units, const Adapted& adapted,
                    const BuildOptions& options, Workshop& workshop) {
  const Language& language = source.language;
  Compilation job{program_for(language, {language.compiler}, workshop),
                  compile_flags(language, options, workshop), adapted.flags, adapted.files};
  for (const std::string& header : options.also_included) append(job.inputs, Strings{"-include", header});
  job.may_fail = options.may_fail;
  Strings all_units = units;
  const auto add_hook = [&](const std::string& name) {
    all_units.push_back(job.files.emplace("grader_driver_" + name, toolchain_file("c/" + name)).first->first);
  };
  if (options.target.has_snippets)
    all_units.push_back(add_c_driver(job, source, units, options, is_c(language)));
  if (options.purpose == Purpose::coverage) add_hook("coverage.c");
  if (options.purpose == Purpose::check_memory) add_hook("leaks.c");
  if (options.purpose == Purpose::trials) add_switch(job, options);
  append(job.inputs, source_arguments(source, all_units));
  job.link_inputs = {"-o", "program", "-Wl,--emit-relocs"};
  if (options.purpose == Purpose::check_memory) job.link_inputs.emplace_back("-Wl,--wrap=exit");
  std::ranges::copy_if(language.flags, std::back_inserter(job.link_inputs), is_for_linker);
  if (units.size() == 1 && (options.purpose == Purpose::grade || options.purpose == Purpose::trials) &&
      !is_c(language))
    job.precompilable = units.front();
  if (!is_c(language)) steer_engines(job, source, options);
  return job;
}

static Build build_units(const Submission& submission, const Strings& units, const BuildOptions& options,
                         const CTarget& target, Workshop& workshop) {
  const Language& language = submission.language;
  const Submission used = with_only(submission, units);
  const Adapted adapted = adapt(used, stand_ins(), options);
  const Compilation job = job_for(used, units, adapted, options, workshop);
  ToolRun run = workshop.cached(digest_of(identity_of_tools(language, workshop), job.flags, job.inputs,
                                          job.link_inputs, job.files, job.may_fail),
                                [&] { return target.compile(job, options, workshop); });
  if (!run.ok && options.zeroes_unset_memory &&
      run.log.starts_with(base_name(job.compiler.arguments.front()) + ": error: ") &&
      contains(run.log, zeroing_flag))
    fail(
        "`unset-memory: zero` needs GCC 12 or Clang 16, and {} is older; name a newer one under `languages` "
        "in the suite",
        language.compiler);
  // The student must never be charged for our header.
  if (!run.ok && job.files.contains(engines_header) && !job.may_fail) {
    BuildOptions unsteered = options;
    unsteered.random_library.clear();
    Build plain = build_units(submission, units, unsteered, target, workshop);
    if (plain.built.ok) plain.built.out_of_reach = {plain.built.own_engine};
    return plain;
  }
  if (!job.may_fail) run.log = with_own_lines(run.log, adapted, used);

  Build build{.built = {.units = units,
                        .forgiven = adapted.habits,
                        .own_engine = engine_in(used),
                        .out_of_reach = unsteerable_in(used)}};
  if (options.target.has_snippets) build.secret_names.emplace_back(driver_prefix);
  for (const auto& [name, file] : used.files) {
    if (file.is_students()) build.own_names[name] = name;
    if (file.is_secret()) build.secret_names.push_back(name);
  }
  record_outcome(build, run);
  if (!run.ok) return build;
  if (!run.files.contains("program"))
    fail("{} made no program; check `flags` in the suite", language.compiler);
  build.built.can = {.lines = true, .facts = true, .clock = true};
  build.folder = workshop.install(run.files);
  build.program = {.executable = *build.folder / "program",
                   .arguments = {"./program"},
                   .windows_habits = options.forgive_habits};
  target.equip(build.program, job, options, std::move(run.files.at("program")));
  return build;
}

static Build build_as_any_version(const Submission& submission, const Strings& units, BuildOptions options,
                                  const CTarget& target, Workshop& workshop) {
  Build build = build_units(submission, units, options, target, workshop);
  if (build.built.ok || is_c(submission.language)) return build;
  options.also_included = headers_counted_on(submission, build.whole_log);
  if (options.also_included.empty()) return build;
  Build helped = build_units(submission, units, options, target, workshop);
  helped.options = options;
  for (const std::string& header : helped.built.ok ? options.also_included : Strings{})
    helped.built.forgiven.push_back({Habit::Kind::as_written, fmt::format("no #include <{}>", header)});
  const auto errors_in = [](const Build& each) {
    return std::ranges::count_if(each.built.diagnostics, &Diagnostic::is_error);
  };
  return helped.built.ok || errors_in(helped) < errors_in(build) ? helped : build;
}

Build build_c_for(const CTarget& target, const Submission& submission, const BuildOptions& options,
                  Workshop& workshop) {
  return build_without_strays(submission, options, [&](const Strings& units) {
    for (BuildOptions fitted = options;;) {
      Build build = build_as_any_version(submission, units, fitted, target, workshop);
      build.options.fittings = fitted.fittings;
      if (build.built.ok || options.snippets.empty() ||
          !refit(fitted, with_only(submission, units), units, build.built))
        return build;
    }
  });
}

void read_c_ending(Transcript& run, const Build& /*build*/) {
  if (run.ending == Ending(Signalled{SIGABRT}) && contains(run.errors, "std::bad_alloc"))
    run.ending = Stopped::memory;
  if (traps_for_division && run.ending == Ending(Signalled{SIGTRAP})) run.ending = Signalled{SIGFPE};
}

Languages c_languages() {
  const Strings own_random =
      words_of("getrandom getentropy drand48 lrand48 rand_r /dev/urandom /dev/random __rdtsc");
  const Language cpp{.name = "c++",
                     .extensions = {".cpp", ".cc", ".cxx", ".c++"},
                     .headers = {".h", ".hpp", ".hh", ".hxx", ".inl", ".inc", ".tpp"},
                     .compiler = "g++",
                     .flags = {"-std=gnu++17"},
                     // A global called `round` is no fault elsewhere.
                     .warnings = {"-Wall", "-Wno-builtin-declaration-mismatch"},
                     .own_random = own_random,
                     .extends = "c",
                     .telltale_headers = {"iostream", "iostream.h", "cstdio", "bits/stdc++.h"},
                     .dialect = Dialect::cpp,
                     .imports = Imports::headers,
                     .needs_entry = true};
  const Language c{.name = "c",
                   .extensions = {".c"},
                   .headers = {".h", ".inc"},
                   .compiler = "gcc",
                   .flags = {"-std=gnu17", "-lm"},
                   .warnings = {"-Wall"},
                   .own_random = own_random,
                   .dialect = Dialect::c,
                   .imports = Imports::headers,
                   .needs_entry = true};
  return {cpp, c};
}

}  // namespace grader
