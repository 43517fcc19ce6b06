#include "suite/notation.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <charconv>

#include "suite/forms.hpp"
#include "suite/meanings.hpp"
#include "text/strings.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t none = std::string_view::npos;

// Reads one line of notation into the dialogue.
class LineParser {
 public:
  LineParser(std::string_view line, int number, Expectation& dialogue, const Meanings& meanings)
      : rest_(line), number_(number), dialogue_(dialogue), meanings_(meanings) {}

  // True if the line ended with typed input.
  bool parse() {
    const bool may_type = rest_.ends_with(">>");
    while (!rest_.empty()) {
      if (rest_.starts_with("{{'")) {
        dialogue_.output += take_quoted();
      } else if (rest_.starts_with("{{")) {
        take_hole();
      } else if (may_type && rest_.starts_with("<<") && rest_.find("<<", 1) == none) {
        take_typed();
        return true;
      } else if (rest_.starts_with("<<") && !may_type && trim(rest_).ends_with(">>")) {
        reject("there is a space after the typed line", "remove it, or write {{'<<'}} if this is output");
      } else {
        dialogue_.output += take();
      }
    }
    return false;
  }

 private:
  [[noreturn]] void reject(const std::string& problem, const std::string& remedy) const {
    throw NotationError(number_, problem, remedy);
  }

  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  char take_escape() {
    const char letter = rest_.empty() ? '\0' : take();
    if (letter == 'n') return '\n';
    if (letter == 'r') return '\r';
    if (letter == 't') return '\t';
    if (letter == '\\' || letter == '\'') return letter;
    unsigned char byte = 0;
    if (letter != 'x' || rest_.size() < 2 ||
        std::from_chars(rest_.data(), rest_.data() + 2, byte, 16).ptr != rest_.data() + 2) {
      reject("unknown escape inside {{'...'}}", R"(use \n, \r, \t, \\, \' or \xNN)");
    }
    rest_.remove_prefix(2);
    return static_cast<char>(byte);
  }

  std::string take_quoted() {
    rest_.remove_prefix(3);
    std::string bytes;
    while (!rest_.starts_with("'}}")) {
      if (rest_.empty()) reject("{{' is never closed", "end it with '}}");
      const char c = take();
      bytes += c == '\\' ? take_escape() : c;
    }
    rest_.remove_prefix(3);
    return bytes;
  }

  // The closing "}}" is the first that is not part of the regex, as it is in {{\d{2}}}.
  [[nodiscard]] std::size_t hole_end() const {
    int depth = 0;
    for (std::size_t i = 2; i < rest_.size(); ++i) {
      if (rest_[i] == '\\') {
        ++i;
      } else if (depth == 0 && rest_.substr(i).starts_with("}}")) {
        return i;
      } else if (rest_[i] == '{' || rest_[i] == '}') {
        depth = std::max(0, depth + (rest_[i] == '{' ? 1 : -1));
      }
    }
    return rest_.find("}}", 2);
  }

  void take_hole() {
    const std::size_t end = hole_end();
    if (end == none)
      reject("{{ is never closed", "end the pattern with }}, or write {{'{{'}} if this is output");
    const std::string_view pattern = rest_.substr(2, end - 2);
    if (auto named = named_hole(pattern, meanings_)) {
      if (!named->problem.empty()) reject(named->problem, "see docs/free-wording.md");
      named->hole.offset = dialogue_.output.size();
      named->hole.size = named->description.size() + 4;
      dialogue_.holes.push_back(named->hole);
      dialogue_.output += "{{" + named->description + "}}";
      return rest_.remove_prefix(end + 2);
    }
    if (const auto error = pattern_error(pattern)) {
      reject(fmt::format("bad regex {}: {}", in_quotes(pattern), visible(*error)),
             "mend it (RE2 syntax), or write {{'{{'}} if this is output");
    }
    dialogue_.holes.push_back({dialogue_.output.size(), end + 2});
    dialogue_.output += rest_.substr(0, end + 2);
    rest_.remove_prefix(end + 2);
  }

  void take_typed() {
    rest_ = rest_.substr(2, rest_.size() - 4);
    std::string text;
    while (!rest_.empty()) text += rest_.starts_with("{{'") ? take_quoted() : std::string(1, take());
    if (contains(text, "\n")) reject("a typed line cannot hold a newline", "write two typed lines");
    dialogue_.typed.push_back({dialogue_.output.size(), text});
  }

  std::string_view rest_;
  int number_;
  Expectation& dialogue_;
  const Meanings& meanings_;
};

std::string quoted_bytes(std::string_view bytes) {
  std::string text = "{{'";
  for (const char c : bytes) {
    if (c == '{' || c == '>') {
      text += c;
    } else if (c == '\r' || c == '\t') {
      text += c == '\r' ? "\\r" : "\\t";
    } else {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
  }
  return text + "'}}";
}

// `next` is the character that will follow this text in the notation.
void write_literal(std::string& text, std::string_view bytes, char next, bool typed_line) {
  for (std::size_t at = 0; at < bytes.size();) {
    const std::string_view character = bytes.substr(at, character_at(bytes, at).size);
    at += character.size();
    const char c = character[0];
    const char after = at < bytes.size() ? bytes[at] : next;
    const bool after_is_quoted = at < bytes.size() && (after < ' ' || after > '~' || after == '<');
    // The typed line starts at the last "<<", so inside it no other may form.
    const bool opens_mark = c == '<' && (after == '<' || (typed_line && text.ends_with('<')));
    if (opens_mark && !typed_line) {
      text += "{{'<'}}";
    } else if (opens_mark || (c == '{' && (after == '{' || after_is_quoted)) ||
               (c != '\n' && c != '\t' && (c < ' ' || c > '~') && visible(character) != character)) {
      text += quoted_bytes(character);
    } else {
      text += character;
    }
  }
}

}  // namespace

std::optional<std::string> pattern_error(std::string_view pattern) {
  const RE2 regex(std::string(pattern), RE2::Quiet);
  if (regex.ok()) return std::nullopt;
  return regex.error();
}

Expectation parse_notation(std::string_view text, const Meanings& meanings) {
  Expectation dialogue;
  const auto lines = split(text, '\n');
  const auto& holes = dialogue.holes;
  // A reply takes in its own newlines, and all else up to the next typed line.
  const auto is_in_a_reply = [&] {
    return !holes.empty() && holes.back().reply &&
           (dialogue.typed.empty() || dialogue.typed.back().offset <= holes.back().offset);
  };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    // Of the holes of earlier lines, only the last can still be open.
    const std::size_t settled = holes.empty() ? 0 : holes.size() - 1;
    const int number = static_cast<int>(i) + 1;
    const bool typed = LineParser(lines[i], number, dialogue, meanings).parse();
    if (!typed && i + 1 < lines.size() && !is_in_a_reply()) dialogue.output += '\n';
    for (const Hole& hole : std::span(holes).subspan(settled)) {
      if (hole.reply &&
          dialogue.end_of_reply(hole, dialogue.typed, dialogue.output.size()) != hole.offset + hole.size)
        throw NotationError(
            number,
            fmt::format("{{{{{}}}}} stands for all that is printed up to the next typed line", hole.written),
            "remove what follows it");
    }
  }
  return dialogue;
}

std::string write_notation(const Expectation& dialogue) {
  const std::string_view output = dialogue.output;
  std::string text;
  std::size_t at = 0;
  auto hole = dialogue.holes.begin();
  const auto write_up_to = [&](std::size_t end, char next) {
    for (; hole != dialogue.holes.end() && hole->offset < end; ++hole) {
      write_literal(text, output.substr(at, hole->offset - at), '{', false);
      text += hole->written.empty() ? std::string(output.substr(hole->offset, hole->size))
                                    : "{{" + hole->written + "}}";
      at = hole->offset + hole->size;
    }
    write_literal(text, output.substr(at, end - at), next, false);
    at = end;
  };
  for (const TypedLine& line : dialogue.typed) {
    write_up_to(line.offset, '<');
    text += "<<";
    write_literal(text, line.text, '>', true);
    text += ">>\n";
  }
  write_up_to(output.size(), '\0');
  return text;
}

}  // namespace grader
