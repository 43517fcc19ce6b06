#include "similarity/fingerprints.hpp"

#include <span>
#include <unordered_map>
#include <utility>

#include "similarity/plain_form.hpp"
#include "text/stable_hash.hpp"

namespace grader {
namespace {

constexpr std::size_t phrase_size = 5;
constexpr std::size_t passage_size = 10;
constexpr std::size_t spelling_size = 8;

struct Placed {
  PlainSymbol symbol;
  int line = 0;
};

// A variable counts as the distance back to its last mention, which no renaming changes.
std::uint64_t pattern_of(std::span<const Placed> run) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < run.size(); ++i) {
    std::size_t back = run[i].symbol.variable ? i : 0;
    while (back > 0 && run[back - 1].symbol.variable != run[i].symbol.variable) --back;
    hash = mixed(hash, run[i].symbol.hash + 8 * back);
  }
  return hash;
}

std::uint64_t shape_of(std::span<const Placed> run) {
  std::uint64_t hash = 0;
  for (const Placed& each : run) hash = mixed(hash, each.symbol.hash);
  return hash;
}

Strings plain_words(std::string_view text) {
  std::string plain = replace_all(lower(text), "\\n", " ");
  std::ranges::replace_if(
      plain, [](char c) { return is_ascii(c) && !is_alphanumeric(c); }, ' ');
  return words_of(plain);
}

class PrintTaker {
 public:
  void take(const FileReading& file) {
    for (const Routine& routine : plain_form_of(file)) take_routine(routine);
    take_spelling(file);
    take_layout(file);
    take_words(file);
  }

  std::vector<Fingerprint> prints;

 private:
  void add(Trait trait, std::uint64_t hash, int first_line, int last_line) {
    const auto print =
        static_cast<Print>(trait) << bits_of_hash | static_cast<Print>(mixed(hash, 1) >> (64 - bits_of_hash));
    if (prints.size() < most_prints)
      prints.push_back({print, std::min(first_line, last_line), std::max(first_line, last_line)});
  }

  void add_runs(Trait trait, std::span<const Placed> all, std::size_t size,
                std::uint64_t (*hash_of)(std::span<const Placed>)) {
    for (std::size_t i = 0; i + size <= all.size(); ++i)
      add(trait, hash_of(all.subspan(i, size)), all[i].line, all[i + size - 1].line);
  }

  void take_routine(const Routine& routine) {
    std::vector<Placed> all;
    std::vector<std::uint64_t> patterns;
    std::unordered_map<std::size_t, std::uint64_t> last_uses;
    for (const PlainStep& step : routine) {
      const std::size_t first = all.size();
      for (const PlainSymbol& symbol : step.symbols) all.push_back({symbol, step.first_line});
      constexpr std::size_t longest_step = 40;
      const std::uint64_t pattern = patterns.emplace_back(
          pattern_of(std::span(all).subspan(first, std::min(step.symbols.size(), longest_step))));
      add(Trait::tie, pattern, step.first_line, step.last_line);
      if (step.under) add(Trait::tie, mixed(patterns[*step.under], pattern), step.first_line, step.last_line);
      for (std::size_t i = 0; i < step.symbols.size(); ++i) {
        const auto& variable = step.symbols[i].variable;
        if (!variable) continue;
        const std::uint64_t use = mixed(pattern, i);
        if (const std::uint64_t last = std::exchange(last_uses[*variable], use); last != 0)
          add(Trait::tie, mixed(last, use), step.first_line, step.last_line);
      }
    }
    add_runs(Trait::phrase, all, phrase_size, shape_of);
    add_runs(Trait::passage, all, passage_size, pattern_of);
  }

  void take_spelling(const FileReading& file) {
    std::vector<Placed> run;
    for (std::size_t at = 0; at < file.uses.size(); ++at) {
      if (file.uses[at].is_left_out) continue;
      run.push_back({nameless(file, at), file.lines_before + file.tree.tokens[at].line});
    }
    add_runs(Trait::spelling, run, spelling_size, pattern_of);
  }

  void take_layout(const FileReading& file) {
    const Tokens& tokens = file.tree.tokens;
    constexpr std::size_t least_tokens = 4;
    for (std::size_t first = 0, end = 0; first < tokens.size(); first = end) {
      std::uint64_t hash = 0;
      for (; end < tokens.size() && tokens[end].line == tokens[first].line; ++end) {
        const std::size_t gap = end == first ? 0 : tokens[end].offset - tokens[end - 1].end();
        hash = mixed(hash, nameless(file, end).hash + 8 * gap);
      }
      const int line = file.lines_before + tokens[first].line;
      if (end - first >= least_tokens && !file.is_left_out({first, end}))
        add(Trait::layout, hash, line, line);
    }
  }

  void take_words(const FileReading& file) {
    const Tokens& code = file.tree.tokens;
    std::size_t next = 0;
    for (const Token& token : file.all_tokens) {
      const bool is_code = next < code.size() && code[next].offset == token.offset;
      // A comment goes with the code that it follows on its line, or else with the code under it.
      const std::size_t owner = is_code                                         ? next++
                                : next > 0 && code[next - 1].line == token.line ? next - 1
                                                                                : next;
      if (token.disabled || token.in_directive || (owner < code.size() && file.uses[owner].is_left_out))
        continue;
      const int line = file.lines_before + token.line;
      if (is_code && file.uses[owner].kind != TokenUse::Kind::as_written)
        add(Trait::name, stable_hash(token.text), line, line);
      if (token.kind == Token::Kind::number && token.text.size() >= 3)
        add(Trait::wording, stable_hash(token.text), line, line);
      if (token.kind == Token::Kind::comment || token.kind == Token::Kind::string)
        take_wording(token.text, line);
    }
  }

  // Pairs of words, so that a phrase is found in another sentence.
  void take_wording(std::string_view text, int line) {
    for (const std::string_view row : split(text, '\n')) {
      const Strings words = plain_words(row);
      for (std::size_t i = 0; i < words.size(); ++i) {
        if (i + 1 < words.size() || i == 0)
          add(Trait::wording,
              mixed(stable_hash(words[i]), i + 1 < words.size() ? stable_hash(words[i + 1]) : 0), line, line);
      }
      ++line;
    }
  }
};

}  // namespace

std::vector<Fingerprint> fingerprints_of(const ProgramReading& program) {
  PrintTaker taker;
  for (const FileReading& file : program.files) taker.take(file);
  return std::move(taker.prints);
}

}  // namespace grader
