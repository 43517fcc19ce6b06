// C and C++, built for WebAssembly by Clang. web/runtime takes the place of the shim.

#include <fmt/format.h>
#include <re2/re2.h>

#include "languages/c/pins.hpp"
#include "languages/c/units.hpp"
#include "sketch/outline.hpp"
#include "source/tokens.hpp"
#include "toolchain/line_trace.hpp"
#include "toolchain/native/sanitizer.hpp"
#include "web/gcc_leniency.hpp"

namespace grader {
namespace {

// They are made by web/build/clang.ts.
constexpr const char* c_flags = "@/usr/grader/c.flags";
constexpr const char* cpp_flags = "@/usr/grader/c++.flags";
constexpr const char* link_flags = "@/usr/grader/link.flags";
constexpr const char* precompiled_iostream = "grader_iostream.pch";

// It is precompiled, and means the same wherever it stands among the other standard headers.
bool starts_with_iostream(const std::string& text) {
  Tokens code = tokenize(text);
  std::erase_if(code, [](const Token& token) { return token.kind == Token::Kind::comment; });
  for (std::size_t i = 0; i + 2 < code.size() && code[i].text == "#"; i += 3) {
    const std::string_view subject = code[i + 2].text;
    if (one_of(subject, {"<iostream>", "<bits/stdc++.h>"})) return true;
    if (code[i + 2].kind != Token::Kind::header &&
        !one_of(subject, {"_CRT_SECURE_NO_WARNINGS", "_USE_MATH_DEFINES", "once"}))
      break;
  }
  return false;
}

Strings flags_for(const Compilation& job, const BuildOptions& options, bool is_c) {
  Strings flags{is_c ? c_flags : cpp_flags, is_c ? "-std=gnu17" : "-std=gnu++17"};
  if (is_c) append(flags, words_of(clangs_leniency_in_c));
  std::ranges::copy_if(job.flags, std::back_inserter(flags), [](const std::string& flag) {
    static const RE2 understood(R"(-std=.*|-[DU].+|-ansi|-pedantic|-fno-builtin|-ftrivial-auto-var-init=.*)");
    return RE2::FullMatch(flag, understood);
  });
  if (options.purpose == BuildOptions::Purpose::analyse) flags.emplace_back("-Wconditional-uninitialized");
  if (options.purpose == BuildOptions::Purpose::sanitize)
    append(flags,
           words_of("-fno-sanitize=all "
                    "-fsanitize=null,array-bounds,integer-divide-by-zero,signed-integer-overflow,return,"
                    "shift-exponent,bool -fno-sanitize-trap=all -fno-sanitize-recover=all -w"));
  return flags;
}

std::string in_the_words_of_ld(std::string log) {
  static const RE2 undefined(R"(wasm-ld: error: .*undefined symbol: (.*))", RE2::Latin1);
  static const RE2 repeated(R"(wasm-ld: error: duplicate symbol: (.*))", RE2::Latin1);
  RE2::GlobalReplace(&log, undefined, R"(program.o: undefined reference to `\1')");
  RE2::GlobalReplace(&log, repeated, R"(program.o: multiple definition of `\1')");
  return log;
}

ToolRun link_objects(const FileSet& objects, const BuildOptions& options, Workshop& workshop) {
  Program linker{.executable = "wasm-ld", .arguments = {"wasm-ld", "-o", "program"}};
  for (const auto& [name, bytes] : objects) linker.arguments.push_back(name);
  linker.arguments.emplace_back(link_flags);
  // The worker then reports a call of one that is missing.
  if (options.target.has_snippets) linker.arguments.emplace_back("--import-undefined");
  ToolRun run = workshop.run_tool(linker, objects, {"program"});
  run.log = in_the_words_of_ld(run.log);
  return run;
}

// The start-up code can do without either form of it, so the linker does not mind.
bool lacks_main(const std::string& program, const Compilation& job) {
  return contains(program, "undefined_weak:__main_void") && contains(program, "undefined_weak:main") &&
         std::ranges::none_of(job.files,
                              [](const auto& file) { return defines_main(code_of(tokenize(file.second))); });
}

ToolRun compile_and_link(const Compilation& job, const BuildOptions& options, Workshop& workshop) {
  const auto language = std::ranges::find(job.inputs, "-x");
  const bool is_c = language[1] == "c";
  Strings command{"clang"};
  append(command, flags_for(job, options, is_c));
  std::copy_if(job.inputs.begin(), language + 2, std::back_inserter(command),
               [](const std::string& word) { return !word.starts_with("-Wl,"); });
  const auto is_another_standard = [](const std::string& flag) {
    return flag.starts_with("-std=") && flag != "-std=gnu++17";
  };
  const bool suits_the_header = !is_c && std::ranges::none_of(job.flags, is_another_standard);
  FileSet objects;
  ToolRun whole{.ok = true};
  for (const std::string& unit : Strings(language + 2, job.inputs.end())) {
    Program compiler{.executable = "clang", .arguments = command};
    if (suits_the_header && starts_with_iostream(job.files.at(normal_path(unit))))
      append(compiler.arguments,
             Strings{"-include-pch", precompiled_iostream, "-Xclang", "-fno-validate-pch"});
    append(compiler.arguments, Strings{"-c", unit, "-o", "unit.o"});
    ToolRun run = workshop.run_tool(compiler, job.files, {"unit.o"});
    whole = {whole.ok && run.ok, whole.repeatable && run.repeatable, run.stopped, whole.log + run.log};
    objects[fmt::format("{:04}.o", objects.size())] = std::move(run.files["unit.o"]);
  }
  if (!whole.ok) return whole;
  ToolRun linked = link_objects(objects, options, workshop);
  if (linked.ok && !options.target.has_snippets && lacks_main(linked.files["program"], job))
    linked = {.log = "program.o: undefined reference to `main'\n"};
  linked.log.insert(0, whole.log);
  return linked;
}

ToolRun compile_for_a_browser(const Compilation& as_written, const BuildOptions& options,
                              Workshop& workshop) {
  for (Compilation job = as_written;;) {
    ToolRun run = compile_and_link(job, options, workshop);
    if (!allow_what_gcc_allows(job, run.log)) return run;
  }
}

Build build_for_a_browser(const Submission& submission, const BuildOptions& options, Workshop& workshop) {
  const auto equip = [](Program& program, const Compilation&, const BuildOptions&, std::string&&) {
    program.takes_whole_shim = true;
  };
  Build build = build_c_for({compile_for_a_browser, equip}, submission, options, workshop);
  // There are no relocations to read here.
  const Outline outline = options.snippets.empty() ? Outline{} : outline_of(submission);
  for (const Snippet& snippet : options.snippets) {
    for (const std::string& name : names_to_be_own(snippet, {}, options.functions)) {
      const auto is_only_declared = [&](const Definition& each) { return each.name != name || !each.body; };
      const bool is_given = std::ranges::any_of(submission.files, [&](const auto& file) {
        return contains(file.second.text, "define " + name) || contains(file.second.text, name + " =");
      });
      if (!is_given && std::ranges::all_of(outline, is_only_declared)) build.borrowed[snippet.id()] = name;
    }
  }
  return build;
}

}  // namespace

Toolchain wasm_c_toolchain() {
  return {.languages = c_languages(),
          .handles =
              [](const Language& language) {
                return one_of(language.name, {"c", "c++"});
              },
          .build = build_for_a_browser,
          .read_ending = read_c_ending,
          .has_driver = true,
          .read_trace = read_line_trace,
          .read_misuse = misuse_in};
}

}  // namespace grader
