#include "report/browser_differences.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>

#include "rules/rules.hpp"
#include "sketch/outline.hpp"
#include "source/tokens.hpp"

namespace grader {
namespace {

constexpr const char* about_long =
    "Here a `long` has 32 bits, as in Visual Studio; where your work is marked it has 64. For large numbers, "
    "use `long long` with %lld, which is the same in both.";
constexpr const char* about_clang =
    "This page builds with Clang, and your work is marked with GCC. Each takes a few things that the other "
    "does not, such as a missing #include, or a call before a declaration; and Linux's own headers are not "
    "here.";
constexpr const char* about_order =
    "In a call such as f(rand(), rand()), the arguments are worked out from the left here, and from the "
    "right where your work is marked. Put each in a variable first.";
constexpr const char* about_python =
    "Python here may be newer than where your work is marked, and has only its standard library.";
constexpr const char* about_engines =
    "The numbers of <random>, random() and random_shuffle cannot be chosen here, so a case that depends on "
    "them has no verdict. Those of rand() can.";
constexpr const char* about_the_stack =
    "A browser lets calls go only a few thousand deep. A recursion that is deeper, but does end, may still "
    "pass where your work is marked.";
constexpr const char* about_memory =
    "A C or C++ program that reads an unset variable, goes outside an array or changes a string literal may "
    "behave in another way here.";
constexpr const char* about_threads = "Threads, signals and other programs cannot be started here.";

bool is_of_the_c_family(const Language& language) { return one_of(language.name, {"c", "c++"}); }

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

// Whether one function is called in two arguments of the same call.
bool depends_on_the_order_of_arguments(const Strings& words) {
  struct Bracket {
    Strings earlier;
    Strings current;
  };
  std::vector<Bracket> open;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i] == "(") {
      const std::string& called = words[i - 1];
      for (Bracket& each : open) {
        if (has(each.earlier, called) && !one_of(called, {"sizeof", "strlen", "size", "abs", "pow", "sqrt"}))
          return true;
        if (is_letter(called.front())) each.current.push_back(called);
      }
      open.emplace_back();
    }
    if (words[i] == "," && !open.empty()) append(open.back().earlier, std::exchange(open.back().current, {}));
    if (words[i] == ")" && !open.empty()) open.pop_back();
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
    if (!suite.accepts(language.name)) continue;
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
    append(sentences,
           Strings{about_clang, about_long, about_order, about_engines, about_the_stack, about_memory});
  }
  if (suite.accepts("python")) sentences.emplace_back(about_python);
  append(sentences,
         Strings{about_threads,
                 "A program gets twice the time here. Changes to it are not tried, so no fix is suggested."});
  return sentences;
}

Strings includes_that_gcc_will_miss(const Submission& source) {
  struct Library {
    const char* names;
    // Each of these gives them with GCC 12.
    const char* headers;
  };
  static constexpr std::array libraries{
      Library{"pow sqrt fabs floor ceil round sin cos tan log log10 exp fmod",
              "<cmath> <math.h> <random> <complex> <valarray>"},
      Library{"INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN",
              "<climits> <limits.h> <regex>"},
      Library{"DBL_MAX DBL_MIN FLT_MAX FLT_MIN", "<cfloat> <float.h>"},
      Library{"strlen strcpy strncpy strcat strcmp strncmp strchr strstr strtok memset memcpy",
              "<cstring> <string.h> <windows.h> <regex>"},
      Library{"sort reverse max_element min_element transform", "<algorithm> <functional> <regex>"},
      Library{"vector", "<vector> <queue> <random> <functional> <regex>"},
      Library{"numeric_limits", "<limits> <cmath> <math.h> <random> <chrono> <thread> <regex>"},
      Library{"array", "<array> <functional>"}};
  if (source.language.name != "c++") return {};
  const Strings words = words_in(source);
  const auto is_there = [&](const std::string& word) { return has(words, word); };
  const auto own = outline_of(source);
  Strings sentences;
  for (const auto& [names, headers] : libraries) {
    const Strings wanted = words_of(names);
    const Strings enough = words_of(std::string(headers) + " <bits/stdc++.h>");
    if (std::ranges::any_of(enough, is_there)) continue;
    for (std::size_t i = 1; i + 1 < words.size(); ++i) {
      const std::string& word = words[i];
      const bool is_used = (contains(word, "_M") || one_of(words[i + 1], {"(", "<"})) &&
                           !one_of(words[i - 1], {".", "->", "define"});
      if (!is_used || !has(wanted, word) || std::ranges::count(own, word, &Definition::name) > 0) continue;
      sentences.push_back(
          fmt::format("Add #include {} for `{}`. It builds here without that, but most likely not where your "
                      "work is marked.",
                      enough.front(), word));
      break;
    }
  }
  return sentences;
}

Strings doubts_in_a_browser(const Submission& source, const Result& result, const BrowserTroubles& troubles) {
  const Strings words = words_in(source);
  const auto uses = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(words, [&](const std::string& word) { return one_of(word, names); });
  };
  Strings doubts;
  if (is_of_the_c_family(source.language)) {
    // No compiler forgives a slip of syntax.
    if (!result.all_built && !contains(result.build_log, "error: expected")) doubts.emplace_back(about_clang);
    if (result.built && uses_plain_long(words)) doubts.emplace_back(about_long);
    if (result.built && depends_on_the_order_of_arguments(words)) doubts.emplace_back(about_order);
    if (uses({"<random>", "random_device", "mt19937", "random_shuffle", "srandom"}))
      doubts.emplace_back(about_engines);
  }
  if (uses({"<thread>", "pthread_create", "fork", "popen", "threading", "subprocess", "multiprocessing"}))
    doubts.emplace_back(about_threads);
  if (std::ranges::any_of(result.cases, [](const CaseStory& each) {
        return each.actual.uncaught && each.actual.uncaught->type == "ModuleNotFoundError";
      }))
    doubts.emplace_back(about_python);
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
