#include "text/log_commands.hpp"

#include <fmt/format.h>

#include <utility>

#include "text/strings.hpp"

namespace grader {

std::string Defuser::escaped(char c) const {
  return escape_ == Escape::entity ? fmt::format("&#{};", int{c}) : fmt::format("\\u{:04x}", int{c});
}

std::string Defuser::add(std::string_view piece) {
  std::string text;
  text.reserve(piece.size());
  for (const char c : piece) {
    if (kept_back_ == ":" && c == ':') {
      kept_back_ += c;
      continue;
    }
    // A command has a name, so a banner of colons and a bar such as "###[50%]" stay as they are.
    if (!kept_back_.empty() && kept_back_ != ":" && is_letter(c))
      kept_back_.replace(0, 1, escaped(kept_back_.front()));
    text += finish();
    const bool opens = c == '[' && hashes_ >= 2;
    if (opens && has_letters_) {
      text += escaped(c);
    } else if (opens || (c == ':' && line_is_blank_)) {
      kept_back_ = std::string(1, c);
    } else {
      text += c;
    }
    // GitHub's runner skips the spaces of any script.
    line_is_blank_ = c == '\n' || c == '\r' || (line_is_blank_ && (!is_ascii(c) || c <= ' '));
    hashes_ = c == '#' ? (has_letters_ || hashes_ == 0 ? 1 : 2) : is_letter(c) ? hashes_ : 0;
    has_letters_ = is_letter(c);
  }
  return text;
}

std::string Defuser::finish() { return std::exchange(kept_back_, {}); }

std::string defused(std::string_view text, Defuser::Escape escape) {
  Defuser defuser(escape);
  const std::string most = defuser.add(text);
  return most + defuser.finish();
}

}  // namespace grader
