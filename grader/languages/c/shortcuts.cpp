#include "languages/c/shortcuts.hpp"

#include <fmt/format.h>

#include "languages/c/habits.hpp"
#include "os/installation.hpp"
#include "source/tokens.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

// Those of C's library, by either name.
bool is_quick_header(std::string_view name) {
  const std::string_view stem = name.ends_with(".h")    ? name.substr(0, name.size() - 2)
                                : name.starts_with('c') ? name.substr(1)
                                                        : "";
  return name != "cmath" && one_of(stem, {"assert", "ctype", "float", "limits", "math", "stddef", "stdint",
                                          "stdio", "stdlib", "string", "time", "unistd"});
}

// The rest of C++'s own, which alone have no extension.
bool is_slow_header(std::string_view name) {
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; };
  return name == "bits/stdc++.h" || (std::ranges::all_of(name, is_plain) && !is_quick_header(name));
}

std::size_t count_ours(const FileSet& files) {
  return static_cast<std::size_t>(std::ranges::count_if(files, [](const auto& file) {
    return file.first.starts_with(stand_in_folder) || file.first.starts_with("grader_driver");
  }));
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
    const bool stood_in = files.size() - 1 == count_ours(files) &&
                          files.contains(fmt::format("{}/{}", stand_in_folder, header_name(subject)));
    if (stood_in && lower(header_name(subject)) == "stdafx.h") names.emplace_back("stdio.h");
    if (stood_in && one_of(lower(header_name(subject)), {"stdafx.h", "pch.h"})) continue;
    if (subject.text[0] != '<' || files.contains(header_name(subject))) break;
    if (!is_slow_header(header_name(subject)) && !is_quick_header(header_name(subject))) break;
    names.push_back(header_name(subject));
  }
  while (!names.empty() && !is_slow_header(names.back())) names.pop_back();
  return names;
}

// Making a header costs about three plain builds, so it is made only for includes that have been seen before.
std::optional<fs::path> precompiled(const Compilation& job, Workshop& workshop) {
  const Strings leading =
      job.precompilable.empty() ? job.leading : leading_includes(job.files, job.precompilable);
  // Clang will not use a header that was made in another folder.
  if (leading.empty() || contains(fs::canonical(job.compiler.executable).filename().native(), "clang"))
    return std::nullopt;
  const Cache& cache = workshop.cache();
  // Code is made only after the header has been read back.
  Strings flags = job.flags;
  std::erase(flags, zeroing_flag);
  const auto key_of = [base = digest_of(build_stamp(), tool_identity(job.compiler.executable), flags,
                                        workshop.libraries().identity)](const Strings& names) {
    return digest_of(base, names);
  };
  const std::string key = key_of(leading);
  std::optional<fs::path> header;
  Strings covered = leading;
  while (!covered.empty() && !(header = cache.find_header(key_of(covered)))) covered.pop_back();
  if (covered == leading) return header;

  // With most of the work already precompiled, a header of its own pays only for includes that are common.
  // A pipeline has no cache, and builds the reference and one program.
  const std::size_t sightings_needed = has(covered, "iostream") ? 6 : workshop.expects_many_builds() ? 1 : 2;
  const std::size_t sightings = cache.load<FileSet>(key).value_or(FileSet{})["sightings"].size();
  if (sightings < sightings_needed) cache.store(key, FileSet{{"sightings", std::string(sightings + 1, '|')}});
  if (sightings < sightings_needed || !workshop.claim(key)) return header;

  std::string text;
  for (const std::string& name : leading) text += fmt::format("#include <{}>\n", name);
  Program maker = job.compiler;
  append(maker.arguments, flags);
  append(maker.arguments, Strings{"-x", "c++-header", "leading.h", "-o", "leading.h.gch"});
  try {
    ToolRun made = workshop.run_tool(maker, {{"leading.h", text}}, {"leading.h.gch"});
    if (made.ok && made.log.empty()) return cache.store_header(key, text, made.files["leading.h.gch"]);
  } catch (const Error&) {
    // There may be room for the program, though not for a header of tens of megabytes.
  }
  return header;
}

// Then a precompiled header had no part in the words, since it changes only how headers are reached.
bool is_all_about(const std::string& unit, const std::string& log) {
  const auto is_its = [&](const std::string& line) {
    return (line.starts_with(unit + ":") || line.starts_with(' ')) && !contains(line, "#include") &&
           !contains(line, "compiler error") && !contains(line, "fatal error");
  };
  return contains(log, ": error: ") && std::ranges::all_of(lines_of(log), is_its);
}

}  // namespace

// A failure that a shortcut may have had a part in is built again without it.
ToolRun compile(const Compilation& job, Workshop& workshop) {
  Program plain = job.compiler;
  append(plain.arguments, job.flags);
  Program fast = plain;
  Strings inputs = job.inputs;
  append(inputs, job.link_inputs);
  append(plain.arguments, inputs);
  // Headers are kept in the cache, which is ours alone.
  const auto header =
      workshop.is_plain() || workshop.launcher().changes_user() ? std::nullopt : precompiled(job, workshop);
  if (header) {
    append(fast.arguments, Strings{"-include", *header});
    fast.readable.push_back(header->parent_path());
  }
  if (!workshop.is_plain() && is_of_the_system(job.compiler.executable) && fs::exists("/usr/bin/ld.gold"))
    fast.arguments.emplace_back("-fuse-ld=gold");
  append(fast.arguments, inputs);

  ToolRun run = workshop.run_tool(fast, job.files, {"program"});
  // gold words its few warnings differently.
  const bool linker_spoke = contains(run.log, "ld.gold") || contains(run.log, ": warning: the `");
  const bool in_doubt = run.ok   ? linker_spoke
                        : header ? !is_all_about(job.precompilable, run.log)
                                 : contains(run.log, "linker") || contains(run.log, "collect2");
  if (!in_doubt || job.may_fail || !run.repeatable || fast.arguments == plain.arguments) return run;
  ToolRun again = workshop.run_tool(plain, job.files, {"program"});
  if (again.ok && !run.ok && header) workshop.cache().forget_header(*header);
  return again;
}

}  // namespace grader
