#include "sketch/outline.hpp"

namespace grader {
namespace {

Parameter typed_parameter(Tokens tokens) {
  tokens.erase(std::ranges::find(tokens, "=", &Token::text), tokens.end());
  const auto bounds = std::ranges::find(tokens, "[", &Token::text);
  const bool is_named = bounds - tokens.begin() > 1 && (bounds - 1)->kind == Token::Kind::word &&
                        !one_of((bounds - 1)->text, {"int", "long", "char", "double", "short", "const"}) &&
                        !one_of((bounds - 2)->text, {"::", "const", "struct"});
  if (!is_named) {
    // In Java the bounds come before the name.
    const bool ends_in_name = bounds != tokens.end() && tokens.back().kind == Token::Kind::word;
    return {spelt(std::span(tokens).first(tokens.size() - (ends_in_name ? 1 : 0))),
            ends_in_name ? std::string(tokens.back().text) : ""};
  }
  return {spelt({tokens.begin(), bounds - 1}) + spelt({bounds, tokens.end()}),
          std::string((bounds - 1)->text)};
}

class BracedOutliner {
 public:
  explicit BracedOutliner(const Tokens& code) : code_(code) {}

  void read_scope(std::size_t from, std::size_t to, const std::string& owner, int depth) {
    constexpr int deepest = 20;
    for (std::size_t first = from; first < to && depth < deepest;)
      first = read_declaration(first, to, owner, depth) + 1;
  }

  Outline found;

 private:
  // Gives its last token.
  std::size_t read_declaration(std::size_t first, std::size_t to, const std::string& owner, int depth) {
    std::optional<std::size_t> parameters;
    std::optional<std::size_t> keyword;
    bool has_value = false;
    bool has_initialisers = false;
    for (std::size_t at = first; at < to; ++at) {
      const std::string_view text = code_[at].text;
      const std::string_view before = text_at(code_, at - 1);
      if (text == ":" && one_of(before, {"public", "private", "protected"})) return at;
      if (text == ";" && parameters) add_function(first, *parameters, std::nullopt, at, owner);
      if (text == ";" || text == "}") return at;
      if (text == "template") at = end_of_angles(at + 1, to);
      if (text == "=" && !parameters && !operator_before(at + 1)) has_value = true;
      if (text == ":" && parameters) has_initialisers = true;
      if (one_of(text, {"class", "struct", "union", "enum", "interface", "namespace", "extern"}) &&
          !one_of(before, {"<", ","}))
        keyword = at;
      if (text == "(") {
        const bool is_named = at > first && !takes_brackets(before) && text_at(code_, at - 2) != "@" &&
                              (code_[at - 1].kind == Token::Kind::word || operator_before(at));
        if (text_at(code_, at - 2) == "record") keyword = at - 2;
        if (is_named && !parameters && !has_value && keyword != at - 2) parameters = at;
        at = closing(code_, at);
      }
      if (text != "{") continue;
      const std::size_t end = closing(code_, at);
      if (parameters && !(has_initialisers && code_[at - 1].kind == Token::Kind::word)) {
        add_function(first, *parameters, at, end, owner);
        return end;
      }
      if (keyword && !parameters && !has_value) {
        add_scope(first, *keyword, at, end, owner, depth);
        return end;
      }
      if (!parameters && !has_value && (at == first || before == "static")) return end;
      at = end;
    }
    return to;
  }

  [[nodiscard]] std::size_t end_of_angles(std::size_t at, std::size_t to) const {
    for (std::ptrdiff_t depth = 0; at + 1 < to; ++at) {
      depth += std::ranges::count(code_[at].text, '<') - std::ranges::count(code_[at].text, '>');
      if (depth <= 0) break;
    }
    return at;
  }

  [[nodiscard]] std::optional<std::size_t> operator_before(std::size_t open) const {
    for (std::size_t back = 1; back <= std::min<std::size_t>(open, 3) && open <= code_.size(); ++back) {
      if (code_[open - back].text == "operator") return open - back;
    }
    return std::nullopt;
  }

  [[nodiscard]] Definition spanning(std::size_t first, std::size_t named, std::optional<std::size_t> body,
                                    std::size_t last) const {
    return {.place = {"", code_[named].line},
            .first_line = code_[first].line,
            .last_line = code_[last].line,
            .start = code_[first].offset,
            .body = body ? std::optional(code_[*body].offset) : std::nullopt,
            .end = code_[last].end()};
  }

  void add_function(std::size_t first, std::size_t open, std::optional<std::size_t> body, std::size_t last,
                    const std::string& owner) {
    const std::size_t named =
        operator_before(open).value_or(open - (text_at(code_, open - 2) == "~" ? 2 : 1));
    Definition function = spanning(first, named, body, last);
    function.name = replace_all(spelt(std::span(code_).subspan(named, open - named)), " ", "");
    function.owner = owner;
    if (text_at(code_, named - 1) == "::" && named >= 2) {
      std::size_t at = named - 2;
      if (code_[at].text == ">") {
        while (at > first && text_at(code_, at + 1) != "<") --at;
      }
      function.owner = code_[at].text;
    }
    function.head = spelt(std::span(code_).subspan(first, closing(code_, open) + 1 - first));
    for (const Tokens& item : items_in_brackets(code_, open, true)) {
      if (item.size() > 1 || item.front().text != "void")
        function.parameters.push_back(typed_parameter(item));
    }
    found.push_back(std::move(function));
  }

  void add_scope(std::size_t first, std::size_t keyword, std::size_t open, std::size_t end,
                 const std::string& owner, int depth) {
    const bool is_named = code_[keyword + 1].kind == Token::Kind::word;
    const std::string name = is_named ? std::string(code_[keyword + 1].text) : owner;
    if (is_named && code_[keyword].text != "namespace") {
      Definition& type = found.emplace_back(spanning(first, keyword + 1, open, end));
      std::tie(type.kind, type.name, type.owner) = std::tuple(Definition::Kind::type, name, owner);
    }
    read_scope(open + 1, end, name, depth + 1);
  }

  const Tokens& code_;
};

// Where the branches of an #if each open or close a brace, only the first is kept.
Tokens with_one_branch(Tokens tokens) {
  struct Choice {
    int braces = 0;
    bool is_over = false;
  };
  std::vector<Choice> open;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    const std::string_view directive = token.in_directive && token.text == "#" ? text_at(tokens, at + 1) : "";
    if (directive.starts_with("if")) open.emplace_back();
    if (open.empty()) continue;
    if (directive.starts_with("el")) open.back().is_over = open.back().braces != 0;
    token.disabled = token.disabled || std::ranges::any_of(open, &Choice::is_over);
    if (!token.disabled) open.back().braces += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
    if (directive == "endif") open.pop_back();
  }
  return tokens;
}

Outline indented_outline(std::string_view text, const Tokens& code) {
  const auto column = [&](const Token& token) { return token.offset - line_start(text, token.offset); };
  Outline found;
  for (std::size_t at = 0; at + 2 < code.size(); ++at) {
    if (!one_of(code[at].text, {"def", "class"})) continue;
    const std::size_t head_end = code[at + 2].text == "(" ? closing(code, at + 2) : at + 1;
    std::size_t last = head_end;
    while (last + 1 < code.size() &&
           (code[last + 1].line == code[last].line || column(code[last + 1]) > column(code[at])))
      ++last;
    const auto outer = std::find_if(found.rbegin(), found.rend(),
                                    [&](const Definition& each) { return each.end > code[at].offset; });
    Definition added{.kind = code[at].text == "def" ? Definition::Kind::function : Definition::Kind::type,
                     .name = std::string(code[at + 1].text),
                     .owner = outer == found.rend() ? "" : outer->name,
                     .head = spelt(std::span(code).subspan(at + 1, head_end - at)),
                     .place = {"", code[at].line},
                     .first_line = code[at].line,
                     .last_line = code[last].line,
                     .start = code[at].offset,
                     .body = code[head_end].end(),
                     .end = code[last].end()};
    for (const Tokens& item :
         head_end > at + 1 ? items_in_brackets(code, at + 2, false) : std::vector<Tokens>{}) {
      if (item.front().text != "self") added.parameters.push_back({"", std::string(item.front().text)});
    }
    found.push_back(std::move(added));
  }
  return found;
}

}  // namespace

std::string Definition::signature() const {
  Strings shown;
  for (const Parameter& each : parameters) shown.push_back(each.type.empty() ? each.name : each.type);
  return full_name() + "(" + join(shown, ", ") + ")";
}

Outline outline_of(std::string_view text, const Syntax& syntax) {
  const Tokens code = statements_of(with_one_branch(tokenize(text, syntax)));
  if (!syntax.has_braces()) return indented_outline(text, code);
  BracedOutliner outliner(code);
  outliner.read_scope(0, code.size(), "", 0);
  return std::move(outliner.found);
}

Outline outline_of(const Submission& submission, const std::string& file) {
  Outline outline = outline_of(submission.text_of(file), submission.language.syntax);
  for (Definition& each : outline) each.place.file = file;
  return outline;
}

Outline outline_of(const Submission& submission) {
  Outline all;
  for (const auto& [name, file] : submission.files) append(all, outline_of(submission, name));
  return all;
}

std::optional<std::string> nearest_name(std::string_view typed, const Strings& names) {
  std::size_t least = typed.size() < 3 ? 1 : typed.size() < 7 ? 2 : 3;
  std::optional<std::string> nearest;
  for (const std::string& name : names) {
    const std::size_t distance =
        name == typed ? least
                      : edit_distance(replace_all(lower(typed), "_", ""), replace_all(lower(name), "_", ""));
    const bool starts_alike = typed.substr(0, 1) == name.substr(0, 1);
    if (distance < least && (distance < 2 || starts_alike))
      std::tie(least, nearest) = std::pair(distance, name);
  }
  return nearest;
}

}  // namespace grader
