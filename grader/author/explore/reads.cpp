#include "explore/reads.hpp"

#include <fmt/format.h>

#include "source/names.hpp"

namespace grader {
namespace {

constexpr std::string_view makes_a_whole =
    R"(\b(?:int|eval|ato[il]+|sto[il]+|strtou?l+|parseInt|parseLong|(?:Integer|Long)\.valueOf))";
constexpr std::string_view makes_a_real =
    R"(\b(?:float|Decimal|atof|sto[fd]|strto[fd]|parseDouble|parseFloat|(?:Double|Float)\.valueOf))";

std::optional<Blank::Kind> conversion_in(const Hints& code, const std::string& of, const std::string& name) {
  if (code.say(std::string(makes_a_real) + of, name)) return Blank::Kind::real;
  if (code.say(std::string(makes_a_whole) + of, name)) return Blank::Kind::whole;
  return std::nullopt;
}

class ReadFinder {
 public:
  ReadFinder(const std::string& text, const Syntax& syntax)
      : all_(text), syntax_(syntax), code_(statements_of(tokenize(all_.text(), syntax))) {}

  void add_to(std::vector<Read>& reads) {
    std::map<int, std::size_t> loops;
    const Strings lines = lines_of(all_.text());
    std::size_t since = 0;
    for (std::size_t at = 0; at < code_.size(); ++at) {
      const std::size_t start = line_start(all_.text(), code_[at].offset);
      line_ = Hints(all_.text().substr(start, line_end(all_.text(), start) - start));
      before_ = Hints(all_.text().substr(start, code_[at].offset - start));
      std::optional<Read> read = read_at(at);
      if (!read || read->form.blanks.empty()) continue;
      // Only these are given their prompt.
      const bool prompts = code_[at].text == "input" || code_[at].text.starts_with("get_");
      const std::size_t end = prompts ? closing(code_, at + 1) : at;
      read->prompt = prompt_between(since, end);
      since = prompts || text_at(code_, at + 1) == "(" ? closing(code_, at + 1) : at;
      const int line = code_[at].line;
      const auto loop = line_.say(R"(^\s*(?:while|for)\b|\bfor \w+ in range)") ? line
                        : syntax_.has_braces() ? enclosing_loop(code_, line, line)
                                               : enclosing_indented_loop(all_.text(), line, line);
      if (loop) {
        read->loop = loops.try_emplace(*loop, reads.size()).first->second;
        read->is_counted =
            Hints(lines.at(static_cast<std::size_t>(*loop - 1))).say(R"(\brange\(|for\s*\([^;]*;[^;]*<|--)");
      }
      read->may_meet_the_end =
          all_.say(R"(EOF|hasNext|\beof\(|sys\.stdin|NULL|null)") || line_.say(R"(\b(?:while|if)\s*\()");
      for (Blank& blank : read->form.blanks) describe(blank);
      reads.push_back(std::move(*read));
    }
  }

 private:
  [[nodiscard]] std::string prompt_between(std::size_t from, std::size_t to) const {
    for (std::size_t at = to; at > from; --at) {
      if (code_[at].kind != Token::Kind::string) continue;
      std::string longest;
      for (const std::string& piece :
           Hints(std::string(code_[at].text)).all(R"((?:^\w*["']|%[\d.]*\w+|\\.|\{[^}]*\})([^%\\{"']*))")) {
        if (trim(piece).size() > longest.size()) longest = trim(piece);
      }
      if (longest.size() > 2) return longest;
    }
    return "";
  }

  void describe(Blank& blank) const {
    if (blank.name.empty()) return;
    blank.words = all_.words_compared(blank.name);
    blank.edges = all_.numbers_compared(blank.name);
    for (const std::string& copy :
         all_.all(R"((\w+)\s*=\s*(?:[\w.:]+\(\s*@\s*\)|@(?:\.\w+\(0?\))+))", blank.name)) {
      if (copy == blank.name) continue;
      append(blank.words, all_.words_compared(copy));
      append(blank.edges, all_.numbers_compared(copy));
    }
    blank.may_be_negative =
        all_.say(R"(@\s*(?:<\s*[01]\b|[<>]=\s*0\b|[<>]=?\s*-)|\b0\s*(?:<=|>)\s*@|abs\(@)", blank.name);
    blank.is_a_count =
        all_.say(R"(range\([^)\n]*@|for\s*\([^;\n]*;\s*\w+\s*<=?\s*@|while\s*\(@\s*--)", blank.name);
  }

  [[nodiscard]] Blank declared(const std::string& name) const {
    const std::string type = all_.first(
        R"(\b(double|float|char|string|int|long|short|unsigned|size_t)\b[>&*\s]+(?:[\w\s\[\]=.]+,\s*)*@)",
        name);
    const bool is_text = type == "string" || (type == "char" && all_.say(R"(@\s*\[)", name));
    return {is_text                             ? Blank::Kind::word
            : type == "char"                    ? Blank::Kind::letter
            : one_of(type, {"double", "float"}) ? Blank::Kind::real
                                                : Blank::Kind::whole,
            name, " "};
  }

  // `at` is the first `>>`.
  [[nodiscard]] LineForm extracted(std::size_t at) const {
    LineForm form;
    while (text_at(code_, at) == ">>") {
      std::string name;
      for (++at; at < code_.size() && !one_of(code_[at].text, {">>", ";", ")", "&&", "||", ","}); ++at) {
        if (code_[at].kind == Token::Kind::word) name = code_[at].text;
        if (one_of(code_[at].text, {"[", "("})) at = closing(code_, at);
      }
      if (name != "ws") form.blanks.push_back(declared(name));
    }
    return form;
  }

  [[nodiscard]] LineForm scanned(std::size_t open) const {
    LineForm form;
    std::size_t next = 0;
    for (const Tokens& item : items_in_brackets(code_, open, false)) {
      if (item.front().kind == Token::Kind::string) {
        form = form_from_format(item.front().text.substr(1, item.front().text.size() - 2));
      } else if (next < form.blanks.size()) {
        form.blanks[next++].name = Hints(spelt(item)).first(R"((\w+)(?:\[[^\]]*\])*\)?$)");
      }
    }
    return form;
  }

  [[nodiscard]] Blank converted(const std::string& name, Blank::Kind otherwise) const {
    return {conversion_in(all_, R"(\(\s*@(?:[^\[]|$))", name).value_or(otherwise), name};
  }

  // Each command takes the parts that are used between its test and the next.
  void add_commands(LineForm& form, const std::string& parts) const {
    Blank command{.name = parts + "[0]"};
    describe(command);
    std::map<std::size_t, std::string> tests;
    for (const std::string& word : command.words)
      tests[std::min(all_.text().find('"' + word + '"'), all_.text().find("'" + word + "'"))] = word;
    tests.erase(std::string::npos);
    for (auto test = tests.begin(); test != tests.end(); ++test) {
      const auto next = std::next(test);
      const Hints branch(all_.text().substr(
          test->first, next == tests.end() ? std::string::npos : next->first - test->first));
      std::size_t& size = form.commands[test->second] = 1;
      for (const std::string& index : branch.all(R"(@\[(\d)\])", parts))
        size = std::max(size, parse_number<std::size_t>(index).value_or(0) + 1);
    }
  }

  // `statement` cuts a line into parts.
  [[nodiscard]] LineForm parts_in(const Hints& statement) const {
    std::string separator = statement.first(R"(split\(\s*["']([^"'\\]+)["'])");
    if (separator.empty() || separator == " +") separator = " ";
    Strings names = Hints(statement.first(R"(^([^=]*)=)")).all(R"((\w+)\s*(?:[,)\]]|$))");
    const std::string whole = names.size() == 1 ? names.front() : "";
    if (names.size() == 1) names.clear();
    for (const std::string& index : whole.empty() ? Strings{} : all_.all(R"(@\[(\d)\])", whole)) {
      while (names.size() <= parse_number<std::size_t>(index).value_or(0))
        names.push_back(fmt::format("{}[{}]", whole, names.size()));
    }
    auto kind = conversion_in(statement, R"(\s*[(,])", "");
    if (!kind && !whole.empty()) {
      kind = conversion_in(all_, R"((?:,\s*|\(\w+\) for \w+ in )@)", whole);
      for (const std::string& item : all_.all(R"((\w+)(?: in |\s*:\s*)@)", whole)) {
        if (!kind) kind = conversion_in(all_, R"(\(@)", item);
      }
    }
    const bool is_walked =
        !whole.empty() && all_.say(R"((?: in |: |(?:sum|max|min|sorted)\()@[^\[]|@\[[a-z])", whole);
    if (names.empty() || is_walked) return {{{kind.value_or(Blank::Kind::word), "", separator}}, true};
    LineForm form;
    for (const std::string& name : names)
      form.blanks.emplace_back(converted(name, kind.value_or(Blank::Kind::word))).lead = separator;
    if (!whole.empty()) add_commands(form, whole);
    return form;
  }

  // By what is done with the line, at once or under its name.
  [[nodiscard]] LineForm line_called(const std::string& name) const {
    if (line_.say(R"(\.split\()")) return parts_in(line_);
    if (const auto kind = conversion_in(before_, R"(\([\w.]*$)", "")) return {{{*kind, name}}};
    if (name.empty()) return {{{}}};
    for (std::size_t at = 0; at + 4 < code_.size(); ++at) {
      if (code_[at].text == "sscanf" && code_[at + 2].text == name) return scanned(at + 1);
      if (!code_[at].text.ends_with("stringstream") || code_[at + 3].text != name) continue;
      for (std::size_t use = at + 2; use + 1 < code_.size(); ++use) {
        if (code_[use].text == code_[at + 1].text && code_[use + 1].text == ">>")
          return {extracted(use + 1).blanks, code_[use - 2].text == "while"};
      }
    }
    const std::string cut = all_.first(R"((?m)^(.*@(?:\.\w+\(\))*\.split\(.*)$)", name);
    if (!cut.empty()) return parts_in(Hints(cut));
    Blank blank = converted(name, Blank::Kind::text);
    if (line_.say(R"(charAt\(0\)|\)\[0\])")) blank.kind = Blank::Kind::letter;
    return {{blank}};
  }

  [[nodiscard]] std::optional<Read> read_at(std::size_t at) const {
    const std::string_view word = code_[at].text;
    if (code_[at].kind != Token::Kind::word) return std::nullopt;
    if (word == "cin" && text_at(code_, at + 1) == ">>") return Read{extracted(at + 1), false};
    const bool is_a_member = text_at(code_, at - 1) == ".";
    const std::string target = before_.first(R"((\w+)(?:\[[^\]]*\])*\s*:?=[^=]*$)");
    if (word == "stdin" && is_a_member) {
      const std::string item = before_.first(R"(for (\w+) in sys\.$)");
      return Read{line_called(item.empty() ? target : item)};
    }
    if (text_at(code_, at + 1) != "(") return std::nullopt;
    const Hints inside(spelt(std::span(code_).subspan(at + 1, closing(code_, at + 1) - at)));
    if (one_of(word, {"scanf", "scanf_s"}) || (word == "fscanf" && inside.say("stdin")))
      return Read{scanned(at + 1), false};
    if (word == "gets" || (one_of(word, {"fgets", "getline"}) && line_.say(R"(\b(?:stdin|cin)\b)")))
      return Read{line_called(inside.first(R"(^\((?:[\w:]*cin,\s*)?&?(?:[\w\[\]]+(?:\.|->))*(\w+))"))};
    // One whose result is dropped only clears the end of a line.
    if (syntax_.has_braces() && before_.say(R"(^\s*(?:\w+\.)?$)")) return std::nullopt;
    if ((word == "input" && !is_a_member) || one_of(word, {"nextLine", "readLine", "get_string"}))
      return Read{line_called(target)};
    if (word == "getchar" && !target.empty()) return Read{{{{Blank::Kind::text, target}}}};
    // A Random has methods of the same names.
    if (is_a_member && all_.say(R"((?:Random|Iterator<.*>) @)", text_at(code_, at - 2))) return std::nullopt;
    if (one_of(word, {"nextInt", "nextLong", "get_int", "get_long"}))
      return Read{{{{Blank::Kind::whole, target}}}, false};
    if (one_of(word, {"nextDouble", "nextFloat", "get_double", "get_float"}))
      return Read{{{{Blank::Kind::real, target}}}, false};
    if (word == "next" && is_a_member && syntax_.has_braces())
      return Read{{{{line_.say("charAt") ? Blank::Kind::letter : Blank::Kind::word, target}}}, false};
    return std::nullopt;
  }

  Hints all_;
  Syntax syntax_;
  Tokens code_;
  Hints line_;
  Hints before_;
};

}  // namespace

LineForm form_from_format(std::string_view format) {
  LineForm form;
  for (const std::string& piece :
       Hints(std::string(format)).all(R"(([^%]*%\*?\d*[lhLz]*(?:\[[^\]]*\]|\w)))")) {
    if (contains(piece, "%*")) continue;
    const char letter = piece.back();
    const std::string lead = replace_all(piece.substr(0, piece.find('%')), "\\n", " ");
    form.blanks.push_back({contains("feg", {&letter, 1}) ? Blank::Kind::real
                           : letter == 'c'               ? Blank::Kind::letter
                           : letter == 's'               ? Blank::Kind::word
                           : letter == ']' ? (contains(piece, "^\\n") ? Blank::Kind::text : Blank::Kind::word)
                                           : Blank::Kind::whole,
                           "", lead.empty() && letter != 'c' ? " " : lead});
  }
  return form;
}

std::vector<Read> reads_of(const Submission& source) {
  std::vector<Read> reads;
  const Syntax& syntax = source.language.syntax;
  for (const auto& [name, file] : source.files)
    ReadFinder(with_constants_spelt_out(without_comments(file.text, syntax), source), syntax).add_to(reads);
  return reads;
}

}  // namespace grader
