#pragma once

#include "text/strings.hpp"

namespace grader {

inline bool is_in_a_word(char c) { return is_letter(c) || !is_ascii(c); }

inline std::size_t start_of_word(std::string_view text, std::size_t at) {
  while (at > 0 && is_in_a_word(text[at - 1])) --at;
  return at;
}

inline std::size_t end_of_word(std::string_view text, std::size_t at) {
  while (at < text.size() && is_in_a_word(text[at])) ++at;
  return at;
}

inline bool holds_whole(std::string_view text, std::string_view part) {
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    const std::size_t end = at + part.size();
    if ((at == 0 || !is_letter(text[at - 1])) &&
        (end == text.size() || !is_letter(part.back()) || !is_letter(text[end])))
      return true;
  }
  return false;
}

}  // namespace grader
