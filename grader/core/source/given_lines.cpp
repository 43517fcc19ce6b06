#include "source/given_lines.hpp"

#include "source/tokens.hpp"

namespace grader {
namespace {

struct CodeLine {
  int number = 0;
  std::string code;
};

// Braces are left out, since editors move them from line to line.
std::vector<CodeLine> code_lines(std::string_view text, const Syntax& syntax) {
  std::vector<CodeLine> lines;
  for (const Token& token : code_of(tokenize(text, syntax))) {
    if (one_of(token.text, {"{", "}"})) continue;
    if (lines.empty() || lines.back().number != token.line) lines.push_back({token.line});
    lines.back().code.append(token.text) += ' ';
  }
  return lines;
}

}  // namespace

// A student may write a line that the starter has too, so the two are aligned first. What is left of the
// starter may then have been moved.
std::set<int> lines_from(std::string_view given, std::string_view text, const Syntax& syntax) {
  constexpr std::size_t most_pairs = 16'000'000;
  const std::vector<CodeLine> theirs = code_lines(given, syntax);
  const std::vector<CodeLine> ours = code_lines(text, syntax);
  std::set<int> found;
  std::multiset<std::string> unplaced;
  for (const CodeLine& line : theirs) unplaced.insert(line.code);
  const auto place = [&](const CodeLine& line) {
    if (!found.contains(line.number) && !unplaced.extract(line.code).empty()) found.insert(line.number);
  };

  if (theirs.size() * ours.size() <= most_pairs) {
    std::vector common(theirs.size() + 1, std::vector<int>(ours.size() + 1));
    for (std::size_t i = theirs.size(); i-- > 0;) {
      for (std::size_t j = ours.size(); j-- > 0;)
        common[i][j] = theirs[i].code == ours[j].code ? common[i + 1][j + 1] + 1
                                                      : std::max(common[i + 1][j], common[i][j + 1]);
    }
    for (std::size_t i = 0, j = 0; i < theirs.size() && j < ours.size();) {
      if (theirs[i].code == ours[j].code) {
        place(ours[j++]);
        ++i;
      } else {
        ++(common[i + 1][j] > common[i][j + 1] ? i : j);
      }
    }
  }
  for (const CodeLine& line : ours) place(line);
  return found;
}

std::optional<int> first_change(std::string_view given, std::string_view text, const Syntax& syntax) {
  const Tokens theirs = code_of(tokenize(given, syntax));
  const Tokens ours = code_of(tokenize(text, syntax));
  const auto [in_theirs, in_ours] = std::ranges::mismatch(theirs, ours, {}, &Token::text, &Token::text);
  if (in_theirs == theirs.end() && in_ours == ours.end()) return std::nullopt;
  return in_ours != ours.end() ? in_ours->line : ours.empty() ? 1 : ours.back().line;
}

}  // namespace grader
