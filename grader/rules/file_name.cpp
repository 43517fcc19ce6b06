#include <fmt/format.h>

#include "rules/rule.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Finding check_file_name(const Rule& /*rule*/, const Code& code) {
  const Strings& extensions = code.submission.language.extensions;
  std::string asked = code.suite.submission;
  // The name is asked for in one language, and the suite may take others.
  const bool translated =
      !has(extensions, extension_of(asked)) && language_of(code.suite.languages, asked) != nullptr;
  if (translated) asked = without_extension(asked) + extensions.front();
  // A translated name may follow the other language's own custom of capitals.
  const auto as_asked = [&](const std::string& unit) {
    return translated ? lower(base_name(unit)) == lower(asked) : base_name(unit) == asked;
  };
  if (std::ranges::any_of(code.built.units, as_asked)) return {};
  if (code.submission.renamed) return not_checked("the file is named after its student");
  return broken(code.top(), fmt::format("The file is called {}; rename it to {}.",
                                        in_quotes(base_name(code.submission.main())), in_quotes(asked)));
}

}  // namespace

RuleKind file_name_rule() {
  return {.name = "file-name",
          .about = "The file has the name in `submission`.",
          .needs_submission_name = true,
          .check = check_file_name};
}

}  // namespace grader
