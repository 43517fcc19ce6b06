#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

// One character of UTF-8 text. An invalid byte is a character of its own, with a negative code.
struct Character {
  int code;
  std::size_t size;
};

Character character_at(std::string_view text, std::size_t offset);
std::size_t character_start(std::string_view text, std::size_t offset);
std::size_t count_characters(std::string_view text);
std::optional<std::size_t> first_invalid_utf8(std::string_view text);
int fold_case(int code);
// A letter of any script, or an accent on one.
bool is_any_letter(int code);
std::string composed(std::string_view utf8);
// Full-width marks, ligatures and the like become their plain forms.
std::string without_variants(std::string_view utf8);
// The same, and in one letter case, for comparing names.
std::string folded(std::string_view utf8);
// Terminal cells taken by text that visible() has been through.
std::size_t display_width(std::string_view text);

// Invalid bytes become \xNN; all else is kept.
std::string valid_utf8(std::string_view bytes);
// One line that is safe to print: controls, invalid bytes and invisible characters become escapes.
std::string visible(std::string_view bytes);
// The same for a person's name, in which the spaces and joiners of any script belong.
std::string visible_name(std::string_view bytes);
// The same for several lines, keeping newlines and tabs.
std::string visible_lines(std::string_view bytes);
// Visible, in double quotes, and cut short with "..." when long.
std::string in_quotes(std::string_view bytes, std::size_t most_bytes = 60);
std::string shorten(std::string_view bytes, std::size_t most_bytes);

}  // namespace grader
