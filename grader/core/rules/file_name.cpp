#include <fmt/format.h>

#include "rules/rule.hpp"
#include "source/compose.hpp"
#include "source/file_kinds.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Finding check_one_name(const Code& code, std::string asked) {
  const Submission& submission = code.submission;
  const Strings& extensions = submission.language.extensions;
  if (is_provided(code.suite, asked)) return {};
  const auto own = handed_in_as(submission, code.suite.submission, asked);
  const bool is_header = submission.language.is_header(asked);
  if (!own && is_header && code.suite.starter_files.contains(asked)) return {};
  // A notebook stands for the script of its name, and the other way round.
  if (own && (is_notebook(*own) || is_notebook(asked)) &&
      extension_of(script_name(*own)) == extension_of(script_name(asked)))
    asked = without_extension(asked) + extension_of(*own);
  // The name is asked for in one language, and the suite may take others.
  const bool translated = !has(extensions, extension_of(script_name(asked))) &&
                          language_of(code.suite.languages, asked) != nullptr;
  if (translated) asked = without_extension(asked) + extensions.front();
  // A translated name may follow the other language's own custom of capitals.
  const auto as_asked = [&](const std::string& name) {
    return translated ? lower(base_name(name)) == lower(asked) : base_name(name) == asked;
  };
  const bool is_alone = code.suite.submission.size() == 1 && !is_header;
  if (is_alone ? std::ranges::any_of(code.built.units, as_asked) : own && as_asked(*own)) return {};
  if (submission.renamed) return does_not_apply("the file is named after its student");
  if (!is_alone && !own)
    return broken(code.top(), fmt::format("Hand in a file called {} too.", in_quotes(asked)));
  const std::string& misnamed = is_alone ? submission.main() : *own;
  return broken({misnamed, 1}, fmt::format("The file is called {}; rename it to {}.",
                                           in_quotes(base_name(misnamed)), in_quotes(asked)));
}

Finding check_file_name(const Rule& /*rule*/, const Code& code) {
  for (const std::string& asked : code.suite.submission) {
    if (Finding finding = check_one_name(code, asked); !finding.passed.value_or(false)) return finding;
  }
  return {};
}

}  // namespace

RuleKind file_name_rule() {
  return {.name = "file-name",
          .about = "The file has the name in `submission`.",
          .needs_submission_name = true,
          .check = check_file_name};
}

}  // namespace grader
