#include "source/pasted.hpp"

#include "source/file_kinds.hpp"
#include "source/names.hpp"

namespace grader {

std::string name_for_pasted(const Suite& suite, const std::string& text) {
  const Language* asked = language_of(suite.languages, suite.first_asked());
  if (asked != nullptr && (!asked->needs_entry || contains(text, "#include") || contains(text, ";\n")))
    return suite.first_asked();
  const Language* likeliest = recognise(suite, "main", text);
  const bool has_a_main = defines_main(code_of(tokenize(text)));
  for (const Language& language : suite.languages) {
    const bool fits = !language.is_linked() && language.needs_entry == has_a_main;
    if (suite.accepts(language.name) && likeliest == nullptr && fits) likeliest = &language;
  }
  if (asked != nullptr && (likeliest == nullptr || has_a_main)) return suite.first_asked();
  return (asked == nullptr ? "main" : without_extension(suite.first_asked())) +
         (likeliest == nullptr ? "" : likeliest->extensions.front());
}

}  // namespace grader
