#include "sketch/interface.hpp"

#include "sketch/outline.hpp"
#include "source/compose.hpp"

namespace grader {

Strings needed_from(const Strings& student_files, const Submission& model, const Suite& suite) {
  Strings replaced;
  for (const std::string& name : student_files) {
    if (const auto file = handed_in_as(model, suite.submission, name)) replaced.push_back(*file);
  }
  Strings called;
  Strings named;
  for (const auto& [name, file] : model.files) {
    if (has(replaced, name) || model.language.is_header(name)) continue;
    for (const Mention& call : calls_in(file.text, model.language.syntax)) called.push_back(call.name);
    append(named, names_in(file.text, model.language.syntax));
  }
  const Outline outline = outline_of(model);
  const auto is_the_references = [&](const Definition& each) {
    return std::ranges::any_of(outline, [&](const Definition& other) {
      return other.body && other.full_name() == each.full_name() && !has(replaced, other.place.file);
    });
  };
  Strings needed;
  for (const Definition& each : outline) {
    if (!each.body || each.is_main() || is_the_references(each)) continue;
    const bool is_a_type = each.kind == Definition::Kind::type;
    if (has(is_a_type ? named : called, each.name))
      needed.push_back(is_a_type ? each.name : each.signature());
  }
  return needed;
}

Strings functions_named_by_snippets(const Suite& suite) {
  Strings named;
  for (const Case& each : suite.cases) {
    // A snippet's language is the submission's, so it is read as either kind.
    for (const Syntax& syntax :
         each.snippet ? std::vector{Syntax{}, Syntax{"#", Syntax::Blocks::indented}} : std::vector<Syntax>{})
      append(named, names_in(each.snippet.value_or(Snippet{}).text, syntax));
  }
  Strings functions = suite.functions;
  std::erase_if(functions, [&](const std::string& each) { return !has(named, name_in_signature(each)); });
  return functions;
}

}  // namespace grader
