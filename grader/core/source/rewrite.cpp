#include "source/rewrite.hpp"

#include "model/patch.hpp"
#include "source/source_file.hpp"

namespace grader {

std::string replaced(std::string_view text, const Replacements& replacements) {
  std::vector<Patch> patches;
  for (const auto& [start, each] : replacements) {
    const auto lost =
        std::ranges::count(text.substr(start, each.end - start), '\n') - std::ranges::count(each.text, '\n');
    patches.push_back(
        {start, each.end - start,
         each.text + std::string(static_cast<std::size_t>(std::max<std::ptrdiff_t>(lost, 0)), '\n')});
  }
  return patched(text, patches);
}

void rewrite(SourceFile& file, const Replacements& replacements) {
  if (!replacements.empty()) file = with_text(file, replaced(file.text, replacements));
}

void remove_packages(SourceFile& file, const Strings& packages) {
  const Tokens code = code_of(tokenize(file.text));
  Replacements replacements;
  for (std::size_t at = 0; one_of(text_at(code, at), {"package", "import"});) {
    const std::size_t last = statement_end(code, at);
    std::string name;
    for (std::size_t part = at + 1; part < last; ++part) name += code[part].text;
    if (code[at].text == "package" || has(packages, name.substr(0, name.rfind('.'))))
      replacements[code[at].offset] = {code[last].end(), ""};
    at = last + 1;
  }
  rewrite(file, replacements);
}

void remove_word(SourceFile& file, const Syntax& syntax, std::string_view word) {
  Replacements replacements;
  for (const Token& token : tokenize(file.text, syntax)) {
    if (token.text == word) replacements[token.offset] = {token.end(), ""};
  }
  rewrite(file, replacements);
}

}  // namespace grader
