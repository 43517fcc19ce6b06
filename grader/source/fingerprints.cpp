#include "source/fingerprints.hpp"

#include <set>
#include <span>
#include <utility>

#include "source/tokens.hpp"

namespace grader {
namespace {

// Any shared run of tokens_in_a_gram + window - 1 tokens gives a shared fingerprint.
constexpr std::size_t tokens_in_a_gram = 9;
constexpr std::size_t window = 4;
constexpr std::size_t most_bytes_read = 64UL * 1024;

// FNV-1a, because results must be the same on every machine of a cluster.
std::uint64_t hash_of(std::string_view text, std::uint64_t hash = 14695981039346656037ULL) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 1099511628211ULL;
  return (hash ^ hash >> 29U) * 1099511628211ULL;
}

bool is_reserved(std::string_view word) {
  static const Strings words = words_of(
      "if else elif for while do switch case default break continue return goto struct class new delete true "
      "false True False and or not in "
      "def try catch except throw void bool boolean char double float string String cin cout endl printf "
      "scanf rand srand print input range");
  static const std::set<std::string_view> reserved(words.begin(), words.end());
  return reserved.contains(word);
}

struct Symbol {
  std::string_view text;
  int line;
};

// Each run is one function or so, which makes the order of functions immaterial.
std::vector<std::vector<Symbol>> normalise(const Tokens& code) {
  std::vector<std::vector<Symbol>> runs(1);
  int depth = 0;
  for (const Token& token : code) {
    depth += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
    if ((token.text == "}" && depth == 0) || token.text == "def") runs.emplace_back();
    if (one_of(token.text, {"{", "}", "std", "::", "const", "static", "unsigned", "using", "namespace"}))
      continue;
    std::string_view text = token.text;
    if (token.kind == Token::Kind::string) text = "\"";
    if (token.kind == Token::Kind::word && !is_reserved(text))
      text = one_of(text, {"int", "long", "short", "auto"}) ? "int" : "name";
    runs.back().push_back({text, token.line});
  }
  return runs;
}

void winnow(const std::vector<Symbol>& run, std::vector<Fingerprint>& prints) {
  std::vector<Fingerprint> grams;
  for (std::size_t i = 0; i + tokens_in_a_gram <= run.size(); ++i) {
    std::uint64_t hash = 1;
    for (const Symbol& symbol : std::span(run).subspan(i, tokens_in_a_gram))
      hash = hash_of(symbol.text, hash);
    grams.push_back({hash, run[i].line, run[i + tokens_in_a_gram - 1].line});
  }
  const Fingerprint* last = nullptr;
  for (std::size_t i = 0; i < grams.size() && (i == 0 || i + window <= grams.size()); ++i) {
    const auto within = std::span(grams).subspan(i, std::min(window, grams.size() - i));
    const Fingerprint* least = &*std::ranges::min_element(within, {}, &Fingerprint::hash);
    if (least != std::exchange(last, least)) prints.push_back(*least);
  }
}

void add_details(const Token& token, std::vector<Fingerprint>& prints) {
  using enum Fingerprint::Kind;
  const auto add = [&](Fingerprint::Kind kind, std::string_view text, int line) {
    prints.push_back({hash_of(text, static_cast<std::uint64_t>(kind)), line, line, kind});
  };
  if (token.kind == Token::Kind::number && token.text.size() >= 3) add(literal, token.text, token.line);
  if (token.kind == Token::Kind::word && token.text.size() >= 6) add(name, token.text, token.line);
  if (token.kind != Token::Kind::comment && token.kind != Token::Kind::string) return;
  int line = token.line;
  for (std::string text : lines_of(lower(token.text))) {
    text = replace_all(text, "\\n", " ");
    std::ranges::replace_if(
        text, [](char c) { return is_ascii(c) && !is_alphanumeric(c); }, ' ');
    const Strings words = words_of(text);
    if (token.kind == Token::Kind::comment && join(words, " ").size() >= 12)
      add(comment, join(words, " "), line);
    for (const std::string& each : words) {
      if (each.size() >= (token.kind == Token::Kind::comment ? 6 : 3))
        add(token.kind == Token::Kind::comment ? word : literal, each, line);
    }
    ++line;
  }
}

}  // namespace

std::vector<Fingerprint> fingerprints_of(std::string_view source, const Syntax& syntax) {
  const Tokens tokens = tokenize(source.substr(0, most_bytes_read), syntax);
  std::vector<Fingerprint> prints;
  for (const auto& run : normalise(statements_of(tokens))) winnow(run, prints);
  for (const Token& token : tokens) add_details(token, prints);
  std::ranges::stable_sort(prints, {}, &Fingerprint::hash);
  prints.shrink_to_fit();
  return prints;
}

}  // namespace grader
