#include "languages/c/pins.hpp"

#include <re2/re2.h>

#include <array>

#include "source/tokens.hpp"

namespace grader {
namespace {

struct Pin {
  const char* from_version;
  const char* for_both;
  const char* for_c;
  const char* for_cpp;
};

// Each undoes what that version made an error or a trap, or added to -Wall and -Wextra.
constexpr std::array pins_for_gcc{
    // Ubuntu turns these on.
    Pin{"0", "-fno-stack-protector -U_FORTIFY_SOURCE -Wno-format-security", "", ""},
    Pin{"12", "-Wno-array-compare -Wno-dangling-pointer -Wno-infinite-recursion -Wno-use-after-free", "", ""},
    Pin{"13", "-Wno-xor-used-as-pow", "-Wno-enum-int-mismatch",
        "-fno-unreachable-traps -Wno-overloaded-virtual -Wno-self-move -Wno-dangling-reference"},
    Pin{"14", "-Wno-alloc-size -Wno-calloc-transposed-args", "-fpermissive", "-Wno-template-id-cdtor"},
    Pin{"15", "-Wno-header-guard -fzero-init-padding-bits=unions", "-Wno-unterminated-string-initialization",
        "-D_GLIBCXX_NO_ASSERTIONS -Wno-template-body"}};

// On AArch64, `char` has no sign, a product and a sum are rounded as one, and dividing by zero gives zero.
constexpr std::string_view arithmetic_of_x86 = "-fsigned-char -ffp-contract=off";
constexpr std::string_view division_of_x86 =
    "-fsanitize=integer-divide-by-zero -fsanitize-undefined-trap-on-error";

struct Stowaway {
  const char* header;
  // Empty for any of the library's.
  const char* brought_by;
  // What the compiler then complains of. This only saves building every other faulty program twice.
  const char* names;
};

constexpr std::array stowaways{
    Stowaway{"cstdint", "", R"(u?int\w*_t|U?INT\w+_(?:MAX|MIN|C)|SIZE_MAX)"},
    Stowaway{"tuple", "", R"(\w*tuple\w*|tie|ignore)"},
    Stowaway{"array", "algorithm iomanip map memory regex thread unordered_map", "array"},
    Stowaway{"utility", "algorithm array functional iomanip map memory regex thread unordered_map",
             "exchange|as_const"},
    Stowaway{"memory", "iomanip", "unique_ptr|make_unique"},
    Stowaway{"vector", "algorithm", "vector"},
    Stowaway{"unordered_map", "algorithm regex", "unordered_map"},
    Stowaway{"functional", "algorithm", "function|bind|ref"},
    Stowaway{"algorithm", "functional", R"(\w+)"},
    Stowaway{"cstring", "regex", R"((?:str|mem)\w+)"},
    Stowaway{"sstream", "regex", R"(\w*stringstream)"},
    Stowaway{"iterator", "regex", R"(\w+_iterator)"}};

}  // namespace

Strings pinned_flags(const Tool& compiler, bool is_c, const Strings& own_flags, bool is_sanitized) {
  Strings flags;
  if (compiler.version.empty()) return flags;
  flags.emplace_back(is_c ? "-std=gnu17" : "-std=gnu++17");
  append(flags, words_of(arithmetic_of_x86));
  const auto asks_for_a_sanitizer = [](const std::string& flag) { return flag.starts_with("-fsanitize="); };
  if (traps_for_division && !is_sanitized && std::ranges::none_of(own_flags, asks_for_a_sanitizer))
    append(flags, words_of(division_of_x86));
  const bool is_strict = has(own_flags, "-Werror") || has(own_flags, "-pedantic-errors");
  if (compiler.is_clang && is_c && !is_strict) append(flags, words_of(clangs_leniency_in_c));
  if (compiler.is_clang && !is_c) flags.emplace_back("-fno-strict-return");
  for (const Pin& pin : pins_for_gcc) {
    if (compiler.is_clang || !compiler.is_at_least(pin.from_version)) break;
    append(flags, words_of(pin.for_both));
    append(flags, words_of(is_c ? pin.for_c : pin.for_cpp));
  }
  // The library of GCC 11 tells of a failed assertion on stdout.
  if (is_sanitized && !is_c && !compiler.is_clang && !compiler.is_at_least("12"))
    append(flags, words_of("-include stdio.h -D__builtin_printf(...)=fprintf(stderr,__VA_ARGS__)"));
  if (has(own_flags, "-pedantic-errors")) std::erase(flags, "-fpermissive");
  return flags;
}

Strings headers_counted_on(const Submission& source, const std::string& log) {
  Strings included;
  for (const auto& [name, file] : source.files) {
    for (const Token& token : tokenize(file.text)) {
      if (token.kind == Token::Kind::header) included.push_back(header_name(token));
    }
  }
  const auto is_included = [&](const std::string& header) { return has(included, header); };
  Strings headers;
  for (const Stowaway& each : stowaways) {
    const Strings bringers = words_of(each.brought_by);
    if (!is_included(each.header) &&
        (bringers.empty() ? !included.empty() : std::ranges::any_of(bringers, is_included)) &&
        RE2::PartialMatch(log, RE2(std::string(R"(error: .*\b(?:)") + each.names + R"()\b)", RE2::Latin1)))
      headers.emplace_back(each.header);
  }
  return headers;
}

}  // namespace grader
