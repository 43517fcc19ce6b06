#include "report/browser_doubts.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>

#include "report/argument_order.hpp"

namespace grader {
namespace {

using Wording = std::pair<std::string_view, std::string_view>;

constexpr auto of_runs = std::to_array<Wording>(
    {{"absent", "The program needs {}, which this page has not got."},
     {"cut",
      "Other cases had already used up their time or memory, so this was not waited for. Mend those first."},
     {"literal", "The program changes a string literal or another constant, which is likely to crash it."},
     {"memory",
      "The program asks for so much memory that this page cannot tell whether it keeps to the limit."},
     {"misuse", "The program has a fault whose effect differs from machine to machine: {}."},
     {"newer", "Your work is marked with an older Python, which is unlikely to take {}."},
     {"reworded",
      "The program prints a message of Python's own, which the Python that marks it words in another way."},
     {"slow",
      "The program is over the time limit here, but a browser is slower than the machine that marks it."},
     {"stack",
      "The program's calls go thousands deep, which is more than a browser allows. If you did not mean that, "
      "look "
      "for a recursion that never ends."},
     {"trap",
      "The program does something that the language leaves undefined, such as ending a function without its "
      "`return`, or calling one with the wrong types."},
     {"unset",
      "What the program does depends on a value that was never set. Give each variable a first value, end "
      "each "
      "string with '\\0', and return a value on every path."}});

// GCC refuses all of these too.
bool is_an_error_for_any_compiler(const Diagnostic& error, const Submission& source, const std::string& log) {
  static const RE2 certain(
      R"(^(expected|use of undeclared|unknown type|no (member|template|type) named|no (matching|viable)|too (few|many) )"
      R"(arguments|redefinition of|invalid (operands|suffix|digit|preprocessing|argument type|use of)|extraneous|)"
      R"(missing terminating|unterminated|cannot (initialize|assign|jump|increment|decrement)|called object type|)"
      R"(subscripted value|member reference|indirection requires|array subscript is not|duplicate case|must use '|)"
      R"(comparison between pointer|non-const lvalue reference|variable has incomplete|statement requires|)"
      R"(unexpected (character|type name)|character <U|a type specifier is required|'main' must return|)"
      R"(variable length array folded|overloaded '|functions that differ only|reference to (non-static|overloaded))|)"
      R"(is (not assignable|ambiguous|a (private|protected) member)$|is a (private|protected) member of|)"
      R"(should (not )?return a value|statement not in|(to|from|of) incompatible type|discards qualifiers|is not marked const)",
      RE2::Latin1);
  static const RE2 lacking(R"(undefined reference to `(.*)')", RE2::Latin1);
  static const RE2 of_the_library(R"(^(?:(?:vtable|typeinfo|VTT) for )?(?:std::|_))", RE2::Latin1);
  const bool is_c = has(source.language.extensions, ".c");
  if (std::string name; RE2::PartialMatch(error.text, lacking, &name))
    return !RE2::PartialMatch(name, of_the_library);
  if (contains(error.text, "multiple definition")) return !contains(log, "/usr/grader/");
  if (error.text.starts_with("conflicting types")) return !contains(log, declarations_header);
  // GCC has nested functions in C alone, and arrays of a variable size with first values in C++ alone.
  if (error.text.starts_with("function definition is not allowed")) return !is_c;
  if (error.text.starts_with("variable-sized object")) return is_c;
  if (error.text.ends_with("file not found"))
    return std::ranges::any_of(source.files, [&](const auto& file) {
      return contains(file.second.text, '"' + error.subject + '"');
    });
  return RE2::PartialMatch(error.text, certain);
}

std::size_t size_of_a(std::string_view type) {
  if (contains(type, "long double")) return 16;
  if (contains(type, "long") || contains(type, "double")) return 8;
  if (contains(type, "short")) return 2;
  return contains(type, "char") || contains(type, "ool") ? 1 : 4;
}

// As `%d` does with a `char`. What lies after that variable is not the same here.
bool scans_past_its_variable(const std::string& text) {
  static const RE2 types(R"(type '([^']*\*)' .*has type (?:.*aka )?'([^']*\*)')", RE2::Latin1);
  std::string asked;
  std::string given;
  return RE2::PartialMatch(text, types, &asked, &given) && size_of_a(asked) > size_of_a(given);
}

// What the warning is about, if GCC would refuse that or make something else of it.
std::string_view what_compilers_differ_on(const Diagnostic& warning) {
  static const RE2 pointer_for_pointer(R"(type '[^']*\*' .*has type '[^']*\*)", RE2::Latin1);
  const std::string& text = warning.text;
  if (warning.option == "-Wunsequenced") return "changes a variable and uses it in one expression";
  if (warning.option == "-Wformat-insufficient-args" ||
      (warning.option == "-Wformat" && text.starts_with("format specifies") &&
       (!RE2::PartialMatch(text, pointer_for_pointer) || scans_past_its_variable(text))))
    return "has a format that does not fit its arguments";
  // glibc makes the best of it, where musl gives up on the whole call.
  if (warning.option == "-Wformat-invalid-specifier" ||
      (warning.option == "-Wformat" &&
       (text.starts_with("incomplete") || text.starts_with("length modifier"))))
    return "has a `%` that starts no standard format (to print one, write `%%`)";
  if (warning.option == "-Wc++11-narrowing" && !text.starts_with("non-constant"))
    return "puts a value in braces that does not fit its type";
  if (contains(text, "address of stack memory") || contains(text, "reference to stack memory"))
    return "returns the address of a local variable";
  return "";
}

std::string at(const Place& place, std::string_view hazard) {
  return fmt::format("At {}:{} the program {}. Compilers differ in what they make of that.", place.file,
                     place.line, hazard);
}

}  // namespace

std::string doubt_about_a_run(std::string_view kind, std::string_view detail) {
  for (const auto& [name, words] : of_runs) {
    if (name == kind) return replace_all(words, "{}", detail);
  }
  return std::string(detail);
}

std::string doubt_about_settings(const Language& language) {
  static const RE2 harmless(
      R"(-std=.*|-[DU].+|-W(no-.*|all|extra|pedantic|shadow|conversion|vla)|-g\d?|-O.?|-lm|-ansi|-pedantic|-w)");
  if (!language.customised) return "";
  Strings own = language.flags;
  std::erase_if(own, [](const std::string& flag) { return RE2::FullMatch(flag, harmless); });
  if (language.is_linked() && !one_of(language.compiler, {"gcc", "g++"})) own.push_back(language.compiler);
  if (language.is_linked() ? !language.build.empty() || !language.run.empty()
                           : language.run != Strings{"python3", "{folder}/{main}"})
    own.emplace_back("a command of its own");
  if (own.empty()) return "";
  return fmt::format("The task builds or runs {} with {}, which this page cannot do in the same way.",
                     capitalised(language.name), join(own, " and "));
}

std::string doubt_about_a_mixed_group(const std::string& group) {
  return fmt::format(
      "Group {} is marked with some of the instructor's files in place of yours, and this page has not got "
      "those.",
      group);
}

std::string doubt_about_a_build(const Built& built, const Submission& source) {
  if (!source.language.is_linked()) return doubt_about_settings(source.language);
  const auto& errors = built.set_aside.empty() ? built.diagnostics : built.set_aside;
  const auto first = std::ranges::find_if(errors, &Diagnostic::is_error);
  if (first != errors.end() && !is_an_error_for_any_compiler(*first, source, built.log))
    return "This page's compiler does not take the program, but the one that marks it may.";
  if (!built.ok) return doubt_about_settings(source.language);
  for (const Diagnostic& warning : built.diagnostics) {
    if (const std::string_view hazard = what_compilers_differ_on(warning); warning.place && !hazard.empty())
      return at(*warning.place, hazard);
  }
  if (const auto place = where_the_order_of_arguments_matters(source))
    return at(*place, "has a call whose arguments can be worked out in either order, with different results");
  return doubt_about_settings(source.language);
}

}  // namespace grader
