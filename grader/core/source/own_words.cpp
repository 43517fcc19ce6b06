#include "source/own_words.hpp"

#include "source/tokens.hpp"
#include "text/regex.hpp"

namespace grader {

std::optional<std::string> own_words_of(const std::optional<Submission>& submission) {
  if (!submission) return std::nullopt;
  std::string words;
  for (const auto& [name, file] : submission->files) {
    for (const Token& token : tokenize(file.text, submission->language.syntax)) {
      if (token.kind == Token::Kind::string) words.append(token.text) += '\n';
    }
  }
  static const RE2 escape(R"(\\[a-z]|%[-+#0-9.*]*(?:ll?|hh?|z|L)?[a-zA-Z])", RE2::Latin1);
  RE2::GlobalReplace(&words, escape, "\n");
  return replace_all(words, "\\", "");
}

}  // namespace grader
