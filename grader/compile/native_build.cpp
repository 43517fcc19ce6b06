// Building C and C++, with the shortcuts that make it fast.

#include "compile/adapt.hpp"
#include "compile/builder.hpp"
#include "compile/elf_file.hpp"
#include "compile/tools.hpp"
#include "source/tokens.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

bool is_slow_header(std::string_view name) {
  return one_of(name, {"iostream",      "iomanip", "string", "sstream",      "fstream",   "vector",
                       "array",         "map",     "set",    "list",         "algorithm", "random",
                       "chrono",        "thread",  "memory", "functional",   "queue",     "stack",
                       "unordered_map", "numeric", "cmath",  "bits/stdc++.h"});
}

bool is_quick_header(std::string_view name) {
  return one_of(name,
                {"cstdio", "cstdlib", "ctime", "cstring", "cctype", "climits", "cstdint", "limits", "stdio.h",
                 "stdlib.h", "time.h", "string.h", "ctype.h", "math.h", "limits.h", "unistd.h"});
}

std::size_t count_stand_ins(const FileSet& files) {
  return static_cast<std::size_t>(
      std::ranges::count_if(files, [](const auto& file) { return file.first.starts_with(stand_in_folder); }));
}

// The standard headers that a file includes before anything else, up to the last that is worth precompiling.
// Precompiling just these, in this order, cannot change what the file means.
Strings leading_includes(const FileSet& files, const std::string& main) {
  Tokens code = tokenize(files.at(main));
  std::erase_if(code, [](const Token& token) { return token.kind == Token::Kind::comment; });
  Strings names;
  for (std::size_t i = 0; i + 2 < code.size() && code[i].text == "#"; i += 3) {
    const bool ends_line = i + 3 == code.size() || code[i + 3].line > code[i + 2].line;
    const Token& subject = code[i + 2];
    if (ends_line && code[i + 1].text == "define" && subject.text == "_CRT_SECURE_NO_WARNINGS") continue;
    if (!ends_line || subject.kind != Token::Kind::header) break;
    // Our stand-ins for these hold <stdio.h>, and nothing.
    const bool stood_in = files.size() - 1 == count_stand_ins(files) &&
                          files.contains(fmt::format("{}/{}", stand_in_folder, header_name(subject)));
    if (stood_in && lower(header_name(subject)) == "stdafx.h") names.emplace_back("stdio.h");
    if (stood_in && one_of(lower(header_name(subject)), {"stdafx.h", "pch.h"})) continue;
    if (subject.text[0] != '<') break;
    if (!is_slow_header(header_name(subject)) && !is_quick_header(header_name(subject))) break;
    names.push_back(header_name(subject));
  }
  while (!names.empty() && !is_slow_header(names.back())) names.pop_back();
  return names;
}

std::string as_operand(const std::string& name) {
  return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
}

Program compiler_for(const Language& language) {
  return tool_program({language.compiler}, language.customised ? Search::user_first : Search::system_first);
}

bool is_for_linker(const std::string& flag) {
  return flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,");
}

Strings compile_flags(const Suite& suite, const Language& language, const BuildOptions& options) {
  Strings flags;
  // The shim cannot get into a statically linked program.
  std::ranges::copy_if(language.flags, std::back_inserter(flags),
                       [](const std::string& flag) { return !is_for_linker(flag) && flag != "-static"; });
  append(flags, language.warnings);
  append(flags, Strings{"-g", "-pipe"});
  // Otherwise printf may be compiled as puts, and a call of abs, isdigit or a static function leaves no
  // trace.
  if (std::ranges::any_of(suite.rules, [](const Rule& rule) { return rule.name.ends_with("-call"); }))
    append(flags, Strings{"-fno-builtin", "-D__NO_CTYPE=1", "-ffunction-sections"});
  if (options.sanitize)
    append(flags, Strings{"-fsanitize=address,undefined", "-fno-sanitize-recover=all",
                          "-D_GLIBCXX_ASSERTIONS", "-w"});
  if (options.analyse) append(flags, Strings{"-Og", "-Wall", "-Wno-error"});
  if (options.coverage) append(flags, Strings{"-O0", "-fsanitize-coverage=trace-pc"});
  return flags;
}

Strings notes_on(const Adapted& adapted, const Submission& submission) {
  Strings notes;
  if (!adapted.habits.empty())
    notes.push_back(fmt::format("Adapted for this compiler: {}.", join(adapted.habits, ", ")));
  const Tokens tokens = code_of(tokenize(adapted.files.at(submission.main())));
  const auto engine = std::ranges::find_if(tokens, [](const Token& token) {
    return one_of(token.text, {"random_device", "mt19937", "mt19937_64", "default_random_engine"});
  });
  if (engine != tokens.end()) {
    notes.push_back(fmt::format(
        "This program uses {}. Its seed is the same in every run, but its numbers are not those of rand().",
        engine->text));
  }
  return notes;
}

// The compiler quotes the lines that it was given, and the student should see their own.
std::string with_own_lines(const std::string& log, const Adapted& adapted, const Submission& submission) {
  std::map<std::string, std::string> own_by_given;
  for (const auto& [name, bytes] : log.empty() ? FileSet{} : submission.files) {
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

const FileSet& Builder::stand_ins() {
  const std::scoped_lock lock(mutex_);
  if (!stand_ins_) {
    stand_ins_.emplace();
    for (const fs::path& path :
         suite_.adapt ? list_folder(data_folder() / "shim/stand-ins") : std::vector<fs::path>{}) {
      (*stand_ins_)[path.filename()] = read_file(path);
    }
  }
  return *stand_ins_;
}

// Making a header costs about three plain builds, so it is made only for includes that have been seen before.
std::optional<fs::path> Builder::precompiled(const Program& compiler, const Strings& flags,
                                             const Strings& leading, bool is_c) {
  // Clang will not use a header that was made in another folder.
  if (is_c || leading.empty() || contains(fs::canonical(compiler.executable).filename().native(), "clang"))
    return std::nullopt;
  const auto key_of = [&, base = digest_of(build_stamp(), tool_identity(compiler.executable), flags)](
                          const Strings& names) { return digest_of(base, names); };
  const std::string key = key_of(leading);
  std::optional<fs::path> header;
  Strings covered = leading;
  while (!covered.empty() && !(header = cache_.find_header(key_of(covered)))) covered.pop_back();
  if (covered == leading) return header;

  // With most of the work already precompiled, a header of its own pays only for includes that are common.
  const std::size_t sightings_needed = has(covered, "iostream") ? 6 : 1;
  {
    const std::scoped_lock lock(mutex_);
    const std::size_t sightings = cache_.load(key).value_or(FileSet{})["sightings"].size();
    if (sightings < sightings_needed) cache_.store(key, {{"sightings", std::string(sightings + 1, '|')}});
    if (sightings < sightings_needed || !headers_attempted_.insert(key).second) return header;
  }
  std::string text;
  for (const std::string& name : leading) text += fmt::format("#include <{}>\n", name);
  Program maker = compiler;
  append(maker.arguments, flags);
  append(maker.arguments, Strings{"-x", "c++-header", "leading.h", "-o", "leading.h.gch"});
  try {
    Outcome made = run_tool(maker, {{"leading.h", text}}, {"leading.h.gch"});
    if (made.ok && made.files[""].empty()) return cache_.store_header(key, text, made.files["leading.h.gch"]);
  } catch (const Error&) {
    // There may be room for the program, though not for a header of tens of megabytes.
  }
  return header;
}

// A failure that a shortcut may have had a part in is built again without it.
Builder::Outcome Builder::compile(Program compiler, const Strings& flags, const Strings& inputs,
                                  const FileSet& files, const Strings& leading, bool is_c) {
  const auto header = plain_ ? std::nullopt : precompiled(compiler, flags, leading, is_c);
  append(compiler.arguments, flags);
  Program fast = compiler;
  append(compiler.arguments, inputs);
  if (header) {
    append(fast.arguments, Strings{"-include", *header});
    fast.readable.push_back(header->parent_path());
  }
  if (!plain_ && find_tool("ld.gold", Search::system_first)) fast.arguments.emplace_back("-fuse-ld=gold");
  append(fast.arguments, inputs);
  if (fast.arguments == compiler.arguments) return run_tool(compiler, files, {"program"});
  Outcome outcome = run_tool(fast, files, {"program"});
  // gold words its few warnings differently.
  const bool linker_spoke =
      contains(outcome.files[""], "ld.gold") || contains(outcome.files[""], ": warning: the `");
  if ((outcome.ok && !linker_spoke) || !outcome.repeatable ||
      (!outcome.ok && !header && !contains(outcome.files[""], "linker") &&
       !contains(outcome.files[""], "collect2")))
    return outcome;
  Outcome plain = run_tool(compiler, files, {"program"});
  if (plain.ok && !outcome.ok && header) cache_.forget_header(*header);
  return plain;
}

Build Builder::build_native(const Submission& submission, const BuildOptions& options) {
  const Language& language = submission.language;
  const bool is_c = has(language.extensions, ".c");
  Adapted adapted = adapt(submission, stand_ins(), options.rand_max);
  const Program compiler = compiler_for(language);
  const Strings flags = compile_flags(suite_, language, options);

  Strings inputs = adapted.flags;
  std::set<std::string> header_folders;
  for (const auto& [name, bytes] : submission.files) {
    if (has(language.headers, extension_of(name)))
      header_folders.insert("./" + fs::path(name).parent_path().native());
  }
  for (const std::string& folder : header_folders) append(inputs, Strings{"-iquote", folder});
  append(inputs, Strings{"-x", is_c ? "c" : "c++"});
  for (const std::string& unit : submission.units) inputs.push_back(as_operand(unit));
  if (options.coverage)
    inputs.push_back(
        adapted.files.emplace("coverage-hook", read_file(data_folder() / "shim/coverage.c")).first->first);
  append(inputs, Strings{"-o", "program", "-Wl,--emit-relocs"});
  std::ranges::copy_if(language.flags, std::back_inserter(inputs), is_for_linker);

  const bool precompilable =
      submission.units.size() == 1 && !options.sanitize && !options.coverage && !options.analyse;
  const std::string key =
      digest_of(build_stamp(), tool_identity(compiler.executable), flags, inputs, adapted.files);
  const Outcome outcome = cached(key, [&] {
    return compile(compiler, flags, inputs, adapted.files,
                   precompilable ? leading_includes(adapted.files, submission.main()) : Strings{}, is_c);
  });
  Build build = install(outcome);
  build.log = with_own_lines(build.log, adapted, submission);
  build.notes = notes_on(adapted, submission);
  if (!build.ok) return build;
  if (!outcome.files.contains("program"))
    fail("{} made no program; check `flags` in the suite", language.compiler);
  build.debuggable = true;
  build.program.executable = *build.folder / "program";
  build.program.arguments = {"./program"};
  // A compiler from outside the system brings its own run-time libraries.
  build.program.readable = compiler.readable;
  build.program.readable.push_back(build.program.executable);
  build.program.windows_habits = suite_.adapt;
  build.program.identity = digest_of(key, suite_.adapt);
  equip_native(build.program, ElfFile(outcome.files.at("program")));
  return build;
}

// A draft or an editor's leftover beside the program must not cost the marks for it.
Build Builder::build_without_strays(const Submission& submission, const BuildOptions& options) {
  Build whole = build_native(submission, options);
  if (whole.ok) return whole;
  Strings unblamed;
  std::ranges::copy_if(submission.units, std::back_inserter(unblamed), [&](const std::string& unit) {
    return unit == submission.main() || !contains(whole.log, unit + ":");
  });
  for (const Strings& units : std::set<Strings, std::greater<>>{unblamed, {submission.main()}}) {
    if (units == submission.units) continue;
    Submission fewer = submission;
    fewer.units = units;
    Build build = build_native(fewer, options);
    if (!build.ok) continue;
    build.notes.push_back(
        fmt::format("The files do not build together. The program is whole with only {}, so that was graded.",
                    join(units, ", ")));
    return build;
  }
  return whole;
}

// With no system folders to search, the preprocessor lists each header as missing instead of reading it.
Strings Builder::direct_includes(const Submission& submission) {
  Program compiler = compiler_for(submission.language);
  append(compiler.arguments, compile_flags(suite_, submission.language, {}));
  append(compiler.arguments, Strings{"-nostdinc", "-M", "-MG", "-w", "-iquote", ".", "-I", "none", "-x",
                                     has(submission.language.extensions, ".c") ? "c" : "c++"});
  for (const std::string& unit : submission.units) compiler.arguments.push_back(as_operand(unit));
  FileSet files;
  for (const auto& [name, bytes] : submission.files) files[name] = submission.text_of(name);
  return words_of(run_tool(compiler, files, {"none"}).files[""]);
}

}  // namespace grader
