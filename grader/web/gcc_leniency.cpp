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

// In C++, `int a[n] = {0}` becomes `int a[n] = { }`, which means the same.
bool empty_the_zeros_of_variable_arrays(Compilation& job, const std::string& log) {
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
      const std::size_t open = text_at(code, at + 1) == "=" ? at + 2 : at + 1;
      if (code[at].line != line || code[at].text != "]" || text_at(code, open) != "{") continue;
      const auto inside =
          std::span(code).subspan(open + 1, std::max(closing(code, open), open + 1) - open - 1);
      const auto is_nothing = [](const Token& token) {
        return one_of(token.text, {"0", "0.0", "false", "'\\0'", "{", "}", ","});
      };
      for (const Token& token : std::ranges::all_of(inside, is_nothing) ? inside : inside.first(0))
        patches.push_back(in_place_of(token, std::string(token.text.size(), ' ')));
    }
    has_changed = has_changed || !patches.empty();
    file->second = replaced(file->second, patches);
  }
  return has_changed;
}

}  // namespace

bool allow_what_gcc_allows(Compilation& job, const std::string& log) {
  return declare_what_is_called_too_soon(job, log) || empty_the_zeros_of_variable_arrays(job, log);
}

}  // namespace grader
