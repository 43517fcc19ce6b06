#include "report/browser_differences.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "rules/rules.hpp"
#include "source/tokens.hpp"

namespace grader {
namespace {

constexpr const char* about_long =
    "Here a `long` has 32 bits, as in Visual Studio; where your work is marked it has 64. For large numbers, "
    "use `long long` with %lld, which is the same in both.";
constexpr const char* about_clang =
    "This page builds with Clang, and your work is marked with GCC. One may need an #include that the other "
    "does not, and Linux's own headers are not here.";
constexpr const char* about_engines =
    "The numbers of <random>, random() and random_shuffle cannot be chosen here, so a case that depends on "
    "them has no verdict. Those of rand() can.";
constexpr const char* about_the_stack =
    "A browser lets calls go only a few thousand deep. A recursion that is deeper, but does end, may still "
    "pass where your work is marked.";
constexpr const char* about_threads = "Threads, signals and other programs cannot be started here.";

bool is_of_the_c_family(const Language& language) { return one_of(language.name, {"c", "c++"}); }

bool is_accepted(const Suite& suite, const Language& language) {
  return suite.accepted_languages.empty() || has(suite.accepted_languages, language.name);
}

Strings words_in(const Submission& source) {
  Strings words;
  for (const auto& [name, file] : source.files) {
    for (const Token& token : code_of(tokenize(file.text, source.language.syntax)))
      words.emplace_back(token.text);
  }
  return words;
}

bool uses_plain_long(const Strings& words) {
  static const RE2 conversion(R"(^".*%[-+ #*.\d]*l[diuxo])", RE2::Latin1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_longer = (i > 0 && words[i - 1] == "long") ||
                           (i + 1 < words.size() && one_of(words[i + 1], {"long", "double"}));
    if ((words[i] == "long" && !is_longer) || RE2::PartialMatch(words[i], conversion)) return true;
  }
  return false;
}

}  // namespace

bool runs_in_a_browser(const Language& language) {
  return is_of_the_c_family(language) || language.name == "python";
}

bool is_checked_in_a_browser(const Rule& rule, const Language& language) {
  const RuleKind& kind = *rule_kind(rule.name);
  return !is_of_the_c_family(language) ||
         (facts_for({rule}).kinds.empty() && !kind.needs_build && !kind.needs_memory_checks);
}

Strings differences_in_a_browser(const Suite& suite) {
  Strings sentences;
  Strings absent;
  Strings unchecked;
  bool takes_c = false;
  for (const Language& language : suite.languages) {
    if (!is_accepted(suite, language)) continue;
    if (!runs_in_a_browser(language)) absent.push_back(capitalised(language.name));
    if (runs_in_a_browser(language) && language.customised)
      sentences.push_back(fmt::format("Of the task's own settings for {}, only -std and -D are used here.",
                                      capitalised(language.name)));
    takes_c = takes_c || is_of_the_c_family(language);
    for (const Rule& rule : suite.rules) {
      if (!is_checked_in_a_browser(rule, language) && !has(unchecked, rule.name))
        unchecked.push_back(rule.name);
    }
  }
  if (!absent.empty())
    sentences.push_back(fmt::format("Programs in {} cannot be checked here.", join(absent, " or ")));
  if (!unchecked.empty())
    sentences.push_back(
        fmt::format("These rules are not checked here for C and C++, though they still count: {}.",
                    join(unchecked, ", ")));
  if (takes_c) {
    append(sentences, Strings{about_clang, about_long, about_engines, about_the_stack,
                              "A C or C++ program that reads an unset variable, or goes outside an array, "
                              "may behave in another way here."});
  }
  if (suite.accepted_languages.empty() || has(suite.accepted_languages, "python"))
    sentences.emplace_back(
        "Python here may be newer than where your work is marked, and has only its standard library.");
  append(sentences,
         Strings{about_threads,
                 "A program gets twice the time here. Changes to it are not tried, so no fix is suggested."});
  return sentences;
}

Strings doubts_in_a_browser(const Submission& source, const Result& result, const BrowserTroubles& troubles) {
  const Strings words = words_in(source);
  const auto uses = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(words, [&](const std::string& word) { return one_of(word, names); });
  };
  Strings doubts;
  if (is_of_the_c_family(source.language)) {
    static const RE2 of_the_library(
        "file not found|undeclared|no (member|template|type) named|undefined (reference|template)|incomplete "
        "type|ambiguous|#error");
    if (!result.all_built && RE2::PartialMatch(result.build_log, of_the_library))
      doubts.emplace_back(about_clang);
    if (result.built && uses_plain_long(words)) doubts.emplace_back(about_long);
    if (uses({"<random>", "random_device", "mt19937", "random_shuffle", "srandom"}))
      doubts.emplace_back(about_engines);
  }
  if (uses({"<thread>", "pthread_create", "fork", "popen", "threading", "subprocess", "multiprocessing"}))
    doubts.emplace_back(about_threads);
  if (troubles.ran_out_of_stack) doubts.emplace_back(about_the_stack);
  if (troubles.cut_runs_short)
    doubts.emplace_back(
        "Once two runs had used up their time or memory, others like them were stopped sooner. Mend the "
        "first, and "
        "check again.");
  if (troubles.gave_up)
    doubts.emplace_back(
        "One run could not be stopped in the usual way, so it and all after it count as too slow. Mend that "
        "one, and check again.");
  return doubts;
}

}  // namespace grader
