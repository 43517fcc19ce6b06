#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

using Strings = std::vector<std::string>;
using Milliseconds = long long;

inline constexpr std::size_t kilobyte = 1024;
inline constexpr std::size_t megabyte = 1024 * kilobyte;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <typename Range, typename Value>
bool has(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}
inline bool one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return has(choices, text);
}

template <typename Range, typename More>
void append(Range& range, const More& more) {
  range.insert(range.end(), std::begin(more), std::end(more));
}

// The whole text as a number, in plain decimal.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// The length of the decimal number that the text starts with, or 0.
std::size_t number_length(std::string_view text);

std::string lower(std::string_view text);
std::string capitalised(std::string text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// Without their newlines; a final newline does not start another line.
Strings lines_of(std::string_view text);
Strings words_of(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::size_t line_start(std::string_view text, std::size_t offset);
std::size_t line_end(std::string_view text, std::size_t offset);
int line_number(std::string_view text, std::size_t offset);
// Each number becomes "#", so that lines from one statement look the same.
std::string shape_of(std::string_view text);
bool natural_less(std::string_view a, std::string_view b);
// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b);
// "did you mean ...?" for a near miss, or else the list of choices.
std::string suggest(std::string_view typed, const Strings& choices);

std::string plural(std::size_t count, std::string_view noun);
std::string number_text(double value);
std::string size_text(std::size_t bytes);
std::string duration_text(Milliseconds duration);
std::string shell_word(std::string_view text);

}  // namespace grader
