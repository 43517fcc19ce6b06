#include "web/gcc_leniency.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "report/browser_doubts.hpp"
#include "source/names.hpp"
#include "source/rewrite.hpp"

namespace grader {
namespace {

bool is_defined_as_void(const std::string& name, const FileSet& files) {
  return std::ranges::any_of(files, [&](const auto& file) {
    const Tokens code = statements_of(tokenize(file.second));
    for (std::size_t at = 1; at < code.size(); ++at) {
      if (code[at].text == name && code[at - 1].text == "void" && body_after(code, at)) return true;
    }
    return false;
  });
}

// In C, a function that has not been declared returns `int`. GCC lets it turn out to be `void`. And in
// WebAssembly a call must have the very types of its function.
bool declare_what_is_called_too_soon(Compilation& job, const std::string& log) {
  static const RE2 undeclared(R"((?:call to undeclared|implicit declaration of) function '(\w+)')",
                              RE2::Latin1);
  static const std::map<std::string, std::string> of_the_library{{"srand", "void srand(unsigned);\n"},
                                                                 {"gets", "char* gets(char*);\n"},
                                                                 {"time", "long time(long*);\n"},
                                                                 {"clock", "long clock(void);\n"}};
  std::string declarations = job.files.contains(declarations_header) ? job.files.at(declarations_header) : "";
  const std::size_t before = declarations.size();
  std::string name;
  for (re2::StringPiece rest(log); RE2::FindAndConsume(&rest, undeclared, &name);) {
    const std::string declaration = is_defined_as_void(name, job.files) ? fmt::format("void {}();\n", name)
                                    : of_the_library.contains(name)     ? of_the_library.at(name)
                                                                        : "";
    if (!contains(declarations, declaration)) declarations += declaration;
  }
  if (declarations.size() == before) return false;
  if (before == 0) job.inputs.insert(job.inputs.begin(), {"-include", declarations_header});
  job.files[declarations_header] = declarations;
  return true;
}

// `a[n] = {0}` becomes `a[n], *grader_a = memset(a)`, on the same line. Nothing if the values are any others.
std::optional<Patch> zeroing_of_the_array(const Tokens& code, std::size_t name) {
  std::size_t end = name;
  while (text_at(code, end + 1) == "[") end = closing(code, end + 1);
  const std::size_t open = text_at(code, end + 1) == "=" ? end + 2 : end + 1;
  if (end == name || code[name].kind != Token::Kind::word || text_at(code, open) != "{") return std::nullopt;
  const std::size_t close = closing(code, open);
  const auto values = std::span(code).subspan(open, close + 1 - open);
  const auto is_zero = [](const Token& token) { return one_of(token.text, {"0", "0.0", "false", "'\\0'"}); };
  const auto is_nothing = [&](const Token& token) {
    return is_zero(token) || one_of(token.text, {"{", "}", ","});
  };
  // Empty braces may also call a constructor.
  const bool is_plain =
      std::ranges::any_of(values, is_zero) ||
      one_of(text_at(code, name - 1), {"int", "long", "short", "char", "bool", "float", "double"});
  if (!is_plain || !std::ranges::all_of(values, is_nothing) || code[close].line != code[name].line)
    return std::nullopt;
  return Patch{code[end].end(), code[close].end() - code[end].end(),
               fmt::format(", *grader_{0} = (__typeof__(grader_{0}))__builtin_memset({0}, 0, sizeof {0})",
                           code[name].text)};
}

// In C++, GCC lets an array of a variable size have first values.
bool zero_variable_arrays(Compilation& job, const std::string& log) {
  static const RE2 refused(R"((?m)^([^:\n]+):(\d+):\d+: error: variable-sized object may not be initialized)",
                           RE2::Latin1);
  bool has_changed = false;
  std::string name;
  int line = 0;
  for (re2::StringPiece rest(log);
       has(job.inputs, "c++") && RE2::FindAndConsume(&rest, refused, &name, &line);) {
    const auto file = job.files.find(normal_path(name));
    if (file == job.files.end()) continue;
    const Tokens code = code_of(tokenize(file->second));
    std::vector<Patch> patches;
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (const auto patch = code[at].line == line ? zeroing_of_the_array(code, at) : std::nullopt)
        patches.push_back(*patch);
    }
    has_changed = has_changed || !patches.empty();
    file->second = replaced(file->second, patches);
  }
  return has_changed;
}

}  // namespace

bool allow_what_gcc_allows(Compilation& job, const std::string& log) {
  return declare_what_is_called_too_soon(job, log) || zero_variable_arrays(job, log);
}

}  // namespace grader
