#include "judge/meaning.hpp"

#include <algorithm>
#include <span>

namespace grader {
namespace {

struct Word {
  std::string text;
  // Each counts up at a comma, and at the end of a sentence or a line.
  int clause = 0;
  int sentence = 0;
};

std::vector<Word> words_in(std::string_view written) {
  const std::string text = lower(replace_all(written, "’", "'"));
  const auto at = [&](std::size_t i) { return i < text.size() ? text[i] : ' '; };
  const auto is_letter_or_digit = [](char c) { return is_alphanumeric(c) || !is_ascii(c); };
  std::vector<Word> words;
  Word next;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const char c = at(i);
    const bool is_inside = (c == '\'' && is_letter(at(i - 1)) && is_letter(at(i + 1))) ||
                           (c == '.' && is_digit(at(i - 1)) && is_digit(at(i + 1))) ||
                           (c == '-' && next.text.empty() && is_digit(at(i + 1)));
    // A word may run on into a number or an emoji.
    const bool changes_kind =
        !next.text.empty() && is_letter_or_digit(c) && is_letter_or_digit(at(i - 1)) &&
        (is_digit(c) != is_digit(at(i - 1)) || static_cast<unsigned char>(c) >= 0xF0 || c == '\xE2');
    if (!next.text.empty() && (changes_kind || !(is_letter_or_digit(c) || is_inside))) {
      words.push_back(next);
      next.text.clear();
    }
    if (is_letter_or_digit(c) || is_inside) {
      next.text += c;
    } else if (has(std::string_view(",;:.!?\n("), c) || (c == '-' && at(i - 1) == ' ')) {
      ++next.clause;
      next.sentence += has(std::string_view(".!?\n"), c) ? 1 : 0;
    }
  }
  return words;
}

bool fits(std::string_view part, const Word& word) {
  return std::ranges::any_of(split(part, '/'), [&](std::string_view choice) {
    if (choice == "not" && word.text.ends_with("n't")) return true;
    if (choice == "#") return is_digit(word.text.back());
    return choice.ends_with('*') ? word.text.starts_with(choice.substr(0, choice.size() - 1))
                                 : word.text == choice;
  });
}

// Where the rest of a phrase ends, if it is there.
std::optional<std::size_t> end_of_match(std::span<const std::string> parts, const std::vector<Word>& words,
                                        std::size_t at, int sentence) {
  constexpr std::size_t widest_gap = 4;
  if (parts.empty()) return at;
  if (parts.front() != "...")
    return at < words.size() && words[at].sentence == sentence && fits(parts.front(), words[at])
               ? end_of_match(parts.subspan(1), words, at + 1, sentence)
               : std::nullopt;
  for (std::size_t gap = 0; gap <= widest_gap; ++gap) {
    if (const auto end = end_of_match(parts.subspan(1), words, at + gap, sentence)) return end;
  }
  return std::nullopt;
}

// Marks in a phrase, as in "Correct!", are no part of it.
Strings parts_of(const std::string& phrase) {
  Strings parts;
  for (const std::string& piece : words_of(lower(phrase))) {
    if (piece == "..." || piece.find_first_of("/*#") != std::string::npos) {
      parts.push_back(piece);
      continue;
    }
    for (const Word& word : words_in(piece)) parts.push_back(word.text);
  }
  return parts;
}

struct Found {
  std::string phrase;
  std::size_t first = 0;
  std::size_t end = 0;
  std::ptrdiff_t weight = 0;
};

std::vector<Found> all_of_phrases(const Strings& phrases, const std::vector<Word>& words) {
  std::vector<Found> found;
  for (const std::string& phrase : phrases) {
    const Strings parts = parts_of(phrase);
    for (std::size_t i = 0; i < words.size() && !parts.empty(); ++i) {
      if (const auto end = end_of_match(parts, words, i, words[i].sentence))
        found.push_back({phrase, i, *end, std::ssize(parts) - std::ranges::count(parts, "...")});
    }
  }
  return found;
}

bool is_denial(const std::string& word) {
  return word.ends_with("n't") ||
         one_of(word, {"not", "never", "cannot", "isnt", "didnt", "wasnt", "havent"});
}

bool is_denied(const Found& found, const std::vector<Word>& words) {
  constexpr std::size_t reach = 3;
  const Strings parts = parts_of(found.phrase);
  for (std::size_t i = found.first - std::min(found.first, reach); i < found.end; ++i) {
    const bool is_near = i >= found.first || words[i].clause == words[found.first].clause;
    if (is_near && is_denial(words[i].text) &&
        std::ranges::none_of(parts, [&](const std::string& part) { return fits(part, words[i]); }))
      return true;
  }
  return false;
}

// The longest phrases take their words first.
std::vector<Found> what_is_said(const Strings& phrases, const std::vector<Word>& words) {
  std::vector<Found> all = all_of_phrases(phrases, words);
  std::ranges::stable_sort(all, {},
                           [](const Found& each) { return std::pair(-each.weight, each.end - each.first); });
  std::vector<Found> said;
  for (const Found& each : all) {
    const auto takes_its_words = [&](const Found& other) {
      return other.first < each.end && each.first < other.end &&
             (other.weight > each.weight || other.first != each.first || other.end != each.end);
    };
    if (std::ranges::none_of(said, takes_its_words)) said.push_back(each);
  }
  std::erase_if(said, [&](const Found& each) { return is_denied(each, words); });
  return said;
}

std::string text_of(const Found& found, const std::vector<Word>& words) {
  Strings parts;
  for (std::size_t i = found.first; i < found.end; ++i) parts.push_back(words[i].text);
  return join(parts, " ");
}

}  // namespace

std::optional<Misreply> check_reply(const Reply& reply, std::string_view text) {
  constexpr std::size_t most_read = 16 * kilobyte;
  const std::vector<Word> all_words = words_in(reply.never.empty() ? "" : text);
  if (const auto held = all_of_phrases(reply.never, all_words); !held.empty())
    return Misreply{text_of(held.front(), all_words)};
  if (reply.options.empty()) return std::nullopt;
  const std::vector<Word> words = words_in(text.substr(0, most_read));
  const std::vector<Found> said = what_is_said(reply.phrases, words);
  Misreply misreply;
  for (const Meaning& meaning : reply.options) {
    const auto first_of = [&](const Strings& phrases) {
      return std::ranges::find_if(said, [&](const Found& each) { return has(phrases, each.phrase); });
    };
    const auto forbidden = first_of(meaning.none);
    if (forbidden != said.end()) misreply.forbidden = text_of(*forbidden, words);
    if (forbidden == said.end() && (meaning.any.empty() || first_of(meaning.any) != said.end()))
      return std::nullopt;
  }
  return misreply;
}

}  // namespace grader
