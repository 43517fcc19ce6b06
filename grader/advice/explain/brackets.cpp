#include "explain/brackets.hpp"

namespace grader {
namespace {

class Layout {
 public:
  Layout(const Tokens& code, std::string_view text) : code_(code), text_(text) {}

  [[nodiscard]] bool starts_a_line(std::size_t at) const {
    return at == 0 || code_.at(at - 1).line < code_.at(at).line;
  }

  [[nodiscard]] std::size_t indent_of(std::size_t at) const {
    constexpr std::size_t tab = 4;
    std::size_t width = 0;
    for (std::size_t i = line_start(text_, code_.at(at).offset); one_of(text_.substr(i, 1), {" ", "\t"}); ++i)
      width += text_[i] == '\t' ? tab - width % tab : 1;
    return width;
  }

  // Of the line on which the heading before a brace starts.
  [[nodiscard]] std::size_t indent_of_heading(std::size_t brace) const {
    std::size_t at = brace;
    for (int depth = 0; at > 0 && (!starts_a_line(at) || depth > 0); --at)
      depth += code_.at(at - 1).text == ")" ? 1 : code_.at(at - 1).text == "(" ? -1 : 0;
    return indent_of(at);
  }

  // A line as far left as a closing brace, which has more under it, and opens nothing.
  [[nodiscard]] std::optional<int> bare_heading_before(std::size_t close) const {
    bool ends_bare = false;
    for (std::size_t at = close; at-- > 0;) {
      if (starts_a_line(at + 1)) ends_bare = !one_of(code_.at(at).text, {"{", ";", "}"});
      if (starts_a_line(at) && indent_of(at) <= indent_of(close))
        return ends_bare && indent_of(at) == indent_of(close) ? std::optional(code_.at(at).line)
                                                              : std::nullopt;
    }
    return std::nullopt;
  }

 private:
  const Tokens& code_;
  std::string_view text_;
};

std::optional<Blunder> first_left_open(const Tokens& code, const Layout& layout) {
  std::vector<std::size_t> open;
  const auto left_open = [&](std::size_t at) {
    return Blunder{Blunder::Kind::unclosed_brace,
                   {"", code.at(text_at(code, at) == "else" ? at : at - 1).line},
                   "",
                   "",
                   code.at(open.back()).line};
  };
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string_view word = code.at(at).text;
    if (!open.empty() && layout.starts_a_line(at)) {
      const std::size_t outer = layout.indent_of_heading(open.back());
      const bool is_indented = open.back() + 1 < code.size() && layout.indent_of(open.back() + 1) > outer;
      const bool may_stand_out = one_of(word, {"case", "default"}) || text_at(code, at + 1) == ":";
      if (word == "}" ? layout.indent_of(at) < outer
                      : is_indented && !may_stand_out && layout.indent_of(at) <= outer)
        return left_open(at);
    }
    if (word == "else" && !open.empty() && text_at(code, at - 1) == ";" &&
        layout.indent_of(at) == layout.indent_of_heading(open.back()))
      return left_open(at);
    if (word == "{") open.push_back(at);
    if (word == "}" && !open.empty()) open.pop_back();
  }
  return open.empty() ? std::nullopt : std::optional(left_open(code.size()));
}

std::optional<Blunder> first_too_many(const Tokens& code, const Layout& layout) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code.at(at).text == "{") open.push_back(at);
    if (code.at(at).text != "}") continue;
    if (open.empty() ||
        (layout.starts_a_line(at) && layout.indent_of(at) > layout.indent_of_heading(open.back()))) {
      const auto heading = layout.bare_heading_before(at);
      return heading ? Blunder{Blunder::Kind::unopened_brace, {"", *heading}, "", "", code.at(at).line}
                     : Blunder{Blunder::Kind::extra_brace, {"", code.at(at).line}};
    }
    open.pop_back();
  }
  return std::nullopt;
}

}  // namespace

std::optional<Blunder> unpaired_bracket(const Tokens& code) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at <= code.size(); ++at) {
    const std::string_view word = text_at(code, at);
    while (word.empty() && !open.empty() && code.at(open.back()).text == "{") open.pop_back();
    const std::string_view top = open.empty() ? "" : code.at(open.back()).text;
    const bool is_in_brackets = top == "(" || top == "[";
    const bool takes_semicolons = is_in_brackets && one_of(text_at(code, open.back() - 1), {"for", "try"});
    const bool closes_another = (word == ")" && top == "[") || (word == "]" && top == "(");
    if (is_in_brackets &&
        (word == "}" || word.empty() || closes_another || (word == ";" && !takes_semicolons)))
      return Blunder{Blunder::Kind::unclosed_bracket,
                     {"", code.at(open.back()).line},
                     std::string(top),
                     top == "(" ? ")" : "]"};
    if (one_of(word, {")", "]"}) && !is_in_brackets)
      return Blunder{
          Blunder::Kind::extra_bracket, {"", code.at(at).line}, std::string(word), word == ")" ? "(" : "["};
    if (one_of(word, {"(", "[", "{"})) open.push_back(at);
    if (one_of(word, {")", "]", "}"}) && !open.empty()) open.pop_back();
  }
  return std::nullopt;
}

std::optional<Blunder> unpaired_brace(const Tokens& code, std::string_view text) {
  const auto surplus =
      std::ranges::count(code, "{", &Token::text) - std::ranges::count(code, "}", &Token::text);
  const Layout layout(code, text);
  return surplus > 0   ? first_left_open(code, layout)
         : surplus < 0 ? first_too_many(code, layout)
                       : std::nullopt;
}

}  // namespace grader
