#include "explore/guessing.hpp"

#include <fmt/format.h>

#include <array>

#include "source/tokens.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

const RE2& regex_about(std::string_view pattern, std::string_view name) {
  const bool ends_in_a_word = !name.empty() && name.back() != ']';
  const std::string quoted = "\\b" + RE2::QuoteMeta(std::string(name)) + (ends_in_a_word ? "\\b" : "");
  return regex_for(replace_all(pattern, "@", name.empty() ? "" : quoted), {.bytes = true});
}

struct Amount {
  std::string_view words;
  long long low;
  long long high;
};

constexpr std::array usual_amounts{Amount{"years|times|many|exponent|exp|power|rate|interest", 1, 6},
                                   Amount{"year", 1896, 2030},
                                   Amount{"month", 1, 12},
                                   Amount{"day", 1, 28},
                                   Amount{"hour", 0, 23},
                                   Amount{"age", 1, 90},
                                   Amount{"score|scores|grade|grades|mark|marks|points|percent", 35, 100},
                                   Amount{"seconds|minutes|cents|amount|price|salary|balance|money", 20, 500},
                                   Amount{"temperature|celsius|fahrenheit|weight|hours", 10, 99}};

}  // namespace

bool Hints::say(std::string_view pattern, std::string_view name) const {
  return RE2::PartialMatch(text_, regex_about(pattern, name));
}

Strings Hints::all(std::string_view pattern, std::string_view name) const {
  Strings matches;
  std::string match;
  for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, regex_about(pattern, name), &match);)
    matches.push_back(match);
  return matches;
}

std::string Hints::first(std::string_view pattern, std::string_view name) const {
  std::string match;
  RE2::PartialMatch(text_, regex_about(pattern, name), &match);
  return match;
}

Strings Hints::words_compared(const std::string& name) const {
  const std::string tidied = R"(@(?:\[0\]|\.\w+\(0?\)|\))*\s*)";
  Strings places = all(
      tidied + R"((?:[=!]=|\.(?:equals\w*|compare\w*|starts?_?[wW]ith)\()\s*("[^"\n]*"|'[^'\n]*'))", name);
  append(places, all(R"(str\w*cmp\(\s*@[^,\n]*,\s*("[^"\n]*"))", name));
  append(places, all(R"(("[^"\n]*")\.equals\w*\(@)", name));
  append(places, all(tidied + R"( in\s*([\[({][^\])}]*))", name));
  for (const std::string& table : all(tidied + R"( in (\w+))", name))
    places.push_back(first(R"(@\s*=\s*([\[({][^\])}]*))", table));
  if (say(R"((?:switch\s*\(|match )[\w(]*@)", name)) append(places, all(R"(case ([^\n]*?)(?::\s|->))"));
  Strings words;
  for (const std::string& place : places) {
    const Hints keys(place);
    for (const std::string& word :
         keys.all(keys.say(R"(["']\s*:)") ? R"(["']([^"'\n]*)["']\s*:)" : R"(["']([^"'\n]*)["'])")) {
      if (!contains(word, "\\") && !trim(word).empty() && word != "__main__" && !has(words, word) &&
          std::ranges::all_of(word, is_ascii))
        words.push_back(word);
    }
  }
  return words;
}

std::vector<long long> Hints::numbers_compared(const std::string& name) const {
  Strings found = all(R"(@\)?\s*(?:[=!<>]=|[<>])\s*(-?\d{1,6})\b)", name);
  append(found, all(R"((-?\b\d{1,6})\s*(?:[=!<>]=|[<>])\s*@)", name));
  if (say(R"((?:switch\s*\(|match )\s*@)", name)) append(found, all(R"(case (-?\d{1,6})\b)"));
  std::vector<long long> numbers;
  for (const std::string& text : found) {
    if (const long long number = parse_number<long long>(text).value_or(0); !has(numbers, number))
      numbers.push_back(number);
  }
  return numbers;
}

std::string without_comments(const std::string& text, const Syntax& syntax) {
  std::string plain = text;
  for (const Token& token : tokenize(text, syntax)) {
    const bool is_a_docstring = token.text.starts_with(R"(""")") || token.text.starts_with("'''");
    if (token.kind != Token::Kind::comment && !token.disabled && !is_a_docstring) continue;
    for (std::size_t at = token.offset; at < token.end(); ++at) plain[at] = plain[at] == '\n' ? '\n' : ' ';
  }
  return plain;
}

std::string with_constants_spelt_out(const std::string& text, const Submission& source) {
  static const RE2 constant(
      R"((?m)(?:#\s*define\s+|\b(?:const|constexpr|final)\s[\w :]*?\b)(\w+)[ =]+\(?(-?\d+|"[^"\n\\]*")\)?[ \t]*(?:;|$))"
      R"(|^([A-Z_]+) *= *(-?\d+|"[^"\n\\]*"|'[^'\n\\]*') *$)",
      RE2::Latin1);
  std::string spelt_out = text;
  for (const auto& [file, contents] : source.files) {
    const std::string plain = without_comments(contents.text, source.language.syntax);
    std::array<std::string, 4> parts;
    auto& [name, value, other_name, other_value] = parts;
    for (re2::StringPiece rest(plain);
         RE2::FindAndConsume(&rest, constant, &name, &value, &other_name, &other_value);)
      RE2::GlobalReplace(&spelt_out, regex_about("@", name + other_name), value + other_value);
  }
  return spelt_out;
}

bool speaks_of(std::string_view wording, std::string_view words) {
  static const RE2 hump("([a-z])([A-Z0-9])", RE2::Latin1);
  std::string spaced = replace_all(wording, "_", " ");
  RE2::GlobalReplace(&spaced, hump, R"(\1 \2)");
  return Hints(lower(spaced)).say(fmt::format(R"(\b(?:{})\b)", words));
}

long long Guesser::between(long long low, long long high) {
  return low + static_cast<long long>(random_() % static_cast<std::uint64_t>(std::max(high - low, 0LL) + 1));
}

long long Guesser::whole(std::string_view wording) {
  for (const Amount& amount : usual_amounts) {
    if (speaks_of(wording, amount.words)) return between(amount.low, amount.high);
  }
  return between(1, 12);
}

std::string Guesser::real(std::string_view wording) {
  const long long units = whole(wording);
  return fmt::format("{}.{}", units, one_among(Strings{"0", "5", "2", "8"}));
}

std::string Guesser::word(std::string_view wording) {
  if (speaks_of(wording, "names?|student|who|player|user|username"))
    return one_among(Strings{"Ada", "Bo", "Kim", "Grace", "Linus", "Maria"});
  if (speaks_of(wording, "binary|bits")) return fmt::format("{:b}", between(1, 40));
  if (speaks_of(wording, "dna|strand|nucleotides?"))
    return one_among(Strings{"GATTACA", "GACTATA", "CCGTAAT", "ACGTACG"});
  if (speaks_of(wording, "roman")) return one_among(Strings{"III", "IV", "XIX", "LVIII", "MCMXC", "CD"});
  return one_among(Strings{"apple", "level", "banana", "cat", "noon", "Hello", "stone", "notes", "zebra", "a",
                           "quiz", "Anna"});
}

std::string Guesser::text(std::string_view wording) {
  if (speaks_of(wording, "names?|student|who|player|user|word|binary|bits|dna|strand|roman|city|item|key") ||
      chance(speaks_of(wording, "sentence|line|phrase|text|message|words") ? 20 : 60))
    return word(wording);
  return one_among(Strings{"the cat and the hat", "Hello, World!", "never odd or even", "Room 101 is open",
                           "to be or not to be", "The quick brown fox jumps over the lazy dog", "A to Z",
                           "R2D2", "Abc12345"});
}

std::string Guesser::letter() { return one_among(Strings{"a", "e", "l", "n", "t", "z", "A", "Z"}); }

long long Guesser::beside(const std::vector<long long>& edges) {
  const long long edge = one_among(edges);
  return edge + one_among(std::vector{0, 0, -1, 1});
}

}  // namespace grader
