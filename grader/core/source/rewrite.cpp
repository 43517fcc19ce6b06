#include "source/rewrite.hpp"

#include "source/source_file.hpp"

namespace grader {

std::string replaced(std::string_view text, std::vector<Patch> patches) {
  std::ranges::stable_sort(patches, {}, &Patch::offset);
  for (auto& [offset, size, with] : patches) {
    const auto lost = std::ranges::count(text.substr(offset, size), '\n') - std::ranges::count(with, '\n');
    if (lost > 0) with.append(static_cast<std::size_t>(lost), '\n');
  }
  return patched(text, patches);
}

void rewrite(SourceFile& file, const std::vector<Patch>& patches) {
  if (!patches.empty()) file = with_text(file, replaced(file.text, patches));
}

void remove_packages(SourceFile& file, const Strings& packages) {
  const Tokens code = code_of(tokenize(file.text));
  std::vector<Patch> patches;
  for (std::size_t at = 0; one_of(text_at(code, at), {"package", "import"});) {
    const std::size_t last = statement_end(code, at);
    std::string name;
    for (std::size_t part = at + 1; part < last; ++part) name += code[part].text;
    if (code[at].text == "package" || has(packages, name.substr(0, name.rfind('.'))))
      patches.push_back({code[at].offset, code[last].end() - code[at].offset, ""});
    at = last + 1;
  }
  rewrite(file, patches);
}

void remove_word(SourceFile& file, const Syntax& syntax, std::string_view word) {
  std::vector<Patch> patches;
  for (const Token& token : tokenize(file.text, syntax)) {
    if (token.text == word) patches.push_back(in_place_of(token, ""));
  }
  rewrite(file, patches);
}

}  // namespace grader
