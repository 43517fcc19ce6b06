#include "judge/cosmetic.hpp"

#include <algorithm>
#include <array>

#include "judge/look_alikes.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t widest_drawing = 300;

// One character, as the plain one that it looks like.
struct Glyph {
  std::size_t offset = 0;
  std::size_t size = 0;
  char plain = 0;
};

Glyph glyph_at(std::string_view text, std::size_t offset) {
  if (is_ascii(text[offset])) return {offset, 1, text[offset]};
  const auto [code, size] = character_at(text, offset);
  if (const auto fancy = look_alike_of(code))
    return {offset, size, fancy->plain.empty() ? ' ' : fancy->plain[0]};
  // Any letter will do for another script's, and any sign for another symbol.
  return {offset, size, is_any_letter(code) ? static_cast<char>('a' + std::abs(code) % 26) : '*'};
}

struct TextRow {
  std::size_t start = 0;
  std::size_t end = 0;
  bool is_blank = true;
  bool has_letter_or_digit = false;
  // A prompt and a very wide row count as having words.
  bool is_wordless = true;
};

// A word has three different letters, so that the XOX of a board is none.
TextRow row_between(std::string_view text, std::size_t start, std::size_t end) {
  TextRow row{start, end};
  std::string letters;
  for (std::size_t at = start; at < end && row.is_wordless;) {
    const Glyph glyph = glyph_at(text, at);
    at += glyph.size;
    row.is_blank = row.is_blank && is_space(glyph.plain);
    row.has_letter_or_digit = row.has_letter_or_digit || is_alphanumeric(glyph.plain);
    const char small = static_cast<char>(glyph.plain | ' ');
    if (!is_letter(glyph.plain)) {
      letters.clear();
    } else if (!has(letters, small)) {
      letters += small;
    }
    row.is_wordless = letters.size() < 3 && at - start <= widest_drawing;
  }
  return row;
}

std::vector<TextRow> rows_of(std::string_view text, std::span<const TypedLine> typed) {
  std::vector<TextRow> rows;
  auto wait = typed.begin();
  for (std::size_t start = 0; start < text.size(); start = rows.back().end) {
    while (wait != typed.end() && wait->offset <= start) ++wait;
    const std::string_view to_wait = text.substr(0, wait == typed.end() ? text.size() : wait->offset);
    const std::size_t newline = to_wait.find('\n', start);
    rows.push_back(
        row_between(text, start, newline == std::string_view::npos ? to_wait.size() : newline + 1));
    const bool is_prompt = newline == std::string_view::npos && wait != typed.end();
    if (is_prompt) rows.back().is_wordless = false;
  }
  return rows;
}

// `before` ends with the character ahead of the mark.
bool is_punctuation(std::array<char, 2> before, char mark, char after) {
  const bool repeated = before[1] == mark || after == mark;
  switch (mark) {
    case '.': return !is_digit(after) || is_letter(before[1]) || repeated;
    case '!': return after != '=';
    case '-': {
      const bool is_sign =
          (is_digit(after) || has(std::string_view(".$*"), after)) && !is_alphanumeric(before[1]);
      const bool ends_a_grade = is_letter(before[1]) && !is_letter(before[0]) && !is_alphanumeric(after);
      return !repeated && !is_sign && !ends_a_grade;
    }
    case '=': return !repeated && !has(std::string_view("<>!"), before[1]);
    case '#':
    case '_':
    case '~': return !repeated;
    default: return has(std::string_view(",;:?'\"`()[]"), mark);
  }
}

void mark_range(std::vector<bool>& marked, std::size_t from, std::size_t to) {
  for (; from < to; ++from) marked[from] = true;
}

void mark_in_text(std::string_view text, const TextRow& row, std::vector<bool>& marked) {
  std::array<char, 2> before{' ', ' '};
  for (std::size_t at = row.start; at < row.end;) {
    const Glyph glyph = glyph_at(text, at);
    at += glyph.size;
    if (is_space(glyph.plain) ||
        is_punctuation(before, glyph.plain, at < row.end ? glyph_at(text, at).plain : ' '))
      mark_range(marked, glyph.offset, std::min(at, row.end));
    before = {before[1], glyph.plain};
  }
}

// Only what ends the row, and the newline after the drawing's last row.
void mark_in_drawing(std::string_view text, const TextRow& row, bool goes_on, std::vector<bool>& marked) {
  std::size_t content_end = row.end;
  while (content_end > row.start && is_space(text[content_end - 1])) --content_end;
  mark_range(marked, content_end, goes_on && text[row.end - 1] == '\n' ? row.end - 1 : row.end);
}

std::string_view first_word(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && size <= longest_spelt_word && is_letter(text[size])) ++size;
  return text.substr(0, size);
}

}  // namespace

bool has_word(std::string_view text, const std::string& word) {
  text = text.substr(0, 64 * kilobyte);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view found = first_word(text.substr(at));
    if (found.size() == word.size() && lower(found) == word) return true;
    at += found.size();
  }
  return false;
}

std::string plain_form(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); at += glyph_at(text, at).size) plain += glyph_at(text, at).plain;
  return plain;
}

std::vector<bool> cosmetic_bytes(std::string_view text, std::span<const TypedLine> typed) {
  std::vector<bool> marked(text.size());
  std::vector<TextRow> rows = rows_of(text, typed);
  for (const TextRow& row : rows) {
    if (row.is_blank) mark_range(marked, row.start, row.end);
  }
  std::erase_if(rows, [](const TextRow& row) { return row.is_blank; });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool follows = i > 0 && rows[i - 1].is_wordless;
    const bool goes_on = i + 1 < rows.size() && rows[i + 1].is_wordless;
    if (rows[i].is_wordless && (!rows[i].has_letter_or_digit || follows || goes_on)) {
      mark_in_drawing(text, rows[i], goes_on, marked);
    } else {
      mark_in_text(text, rows[i], marked);
    }
  }
  return marked;
}

std::size_t start_of_open_drawing(std::string_view text, std::span<const TypedLine> typed) {
  std::vector<TextRow> rows = rows_of(text, typed);
  std::erase_if(rows, [](const TextRow& row) { return row.is_blank; });
  std::size_t start = text.size();
  // The last row may be half written, and then the one above it has yet to learn what follows it.
  for (int open = 0; open < 2 && !rows.empty() && rows.back().is_wordless; ++open) {
    start = rows.back().start;
    rows.pop_back();
  }
  return start;
}

std::optional<Position> alike_start(std::string_view wanted, std::string_view got) {
  const auto digits = [](std::string_view text) {
    return text.substr(0, text.find_first_not_of("0123456789"));
  };
  if (is_digit(wanted[0]) && is_digit(got[0])) {
    const std::size_t size = digits(wanted).size();
    return digits(wanted) == digits(got) ? std::optional(Position{size, size}) : std::nullopt;
  }
  if (wanted[0] == got[0] && is_ascii(got[0])) return Position{1, 1};
  const Character ours = character_at(wanted, 0);
  const Character theirs = character_at(got, 0);
  if (fold_case(ours.code) == fold_case(theirs.code)) return Position{ours.size, theirs.size};
  const auto stands_for = [](int code, std::string_view other) -> std::size_t {
    const auto fancy = look_alike_of(code);
    return fancy && lower(other.substr(0, fancy->plain.size())) == lower(fancy->plain) ? fancy->plain.size()
                                                                                       : 0;
  };
  if (const std::size_t size = stands_for(theirs.code, wanted)) return Position{size, theirs.size};
  if (const std::size_t size = stands_for(ours.code, got)) return Position{ours.size, size};
  return std::nullopt;
}

std::optional<Position> misspelt_start(std::string_view wanted, std::string_view got,
                                       std::string_view all_wanted) {
  const auto is_a_numeral = [word = first_word(wanted)](std::string_view digits) {
    return word.find_first_not_of(digits) == std::string_view::npos;
  };
  if (first_word(wanted) == first_word(got) || is_a_numeral("IVXLCDM") || is_a_numeral("ABCDEF"))
    return std::nullopt;
  const std::string ours = lower(first_word(wanted));
  const std::string theirs = lower(first_word(got));
  const auto [shorter, longer] = std::minmax({ours.size(), theirs.size()});
  const bool is_slip = shorter >= 3 && longer <= longest_spelt_word && ours[0] == theirs[0] &&
                       edit_distance(ours, theirs) == 1 &&
                       (longer >= 4 || std::ranges::is_permutation(ours, theirs)) &&
                       !has_word(all_wanted, theirs);
  return is_slip ? std::optional(Position{ours.size(), theirs.size()}) : std::nullopt;
}

}  // namespace grader
