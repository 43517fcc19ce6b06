#include "examine/fit.hpp"

#include "sketch/outline.hpp"
#include "source/compose.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"
#include "toolchain/target_builds.hpp"

namespace grader {
namespace {

void require_group_fits(const Suite& suite, const Group& group, const Submission& model, Workshop& workshop) {
  Submission whole = compose(model, suite, {}, nullptr).source;
  for (const std::string& name : set_constants(whole, group.constants, workshop)) {
    fail(
        "{}:{}: neither the reference nor a provided file defines a constant {}; check the name in "
        "`constants`, and that it is a macro or is declared constant",
        group.file, group.line, in_quotes(name));
  }
  Strings files;
  for (const auto& [name, file] : model.files) files.push_back(base_name(name));
  for (const std::string& name : !group.student_files       ? Strings{}
                                 : suite.submission.empty() ? *group.student_files
                                                            : suite.submission) {
    if (!handed_in_as(model, suite.submission, name) && !suite.provided_files.contains(name))
      fail("{}:{}: the reference has no file {} for this `build`; {}", group.file, group.line,
           in_quotes(name), suggest(name, files));
  }
}

}  // namespace

void require_fit(const Suite& suite, const Submission& model, Workshop& workshop) {
  for (const Group& group : suite.groups) require_group_fits(suite, group, model, workshop);
  Strings functions;
  for (const Definition& each : outline_of(model)) functions.push_back(each.name);
  for (const Rule& rule : suite.rules) {
    for (const std::string& name : rule.within) {
      if (!has(functions, name_in_signature(name)))
        fail("{}:{}: the reference has no function {} for `in`; {}", rule.file, rule.line, in_quotes(name),
             suggest(name, functions));
    }
  }
}

Strings functions_called_in(const std::vector<Case>& cases, const Submission& model) {
  Strings called;
  for (const Case& each : cases) {
    for (const Mention& call : each.snippet && !each.test_set
                                   ? calls_in(each.snippet->text, model.language.syntax)
                                   : std::vector<Mention>{})
      called.push_back(call.name);
  }
  const auto outline = outline_of(model);
  Strings signatures;
  for (const Definition& each : outline) {
    if (each.is_function_with_body() && has(called, each.name) && !has(signatures, each.signature()))
      signatures.push_back(each.signature());
  }
  for (const Definition& each : outline) {
    const auto names_it = [&](const Case& one) {
      return one.snippet && !one.test_set &&
             has(names_in(one.snippet->text, model.language.syntax), each.name);
    };
    if (each.kind == Definition::Kind::type && each.owner.empty() && !has(signatures, each.name) &&
        std::ranges::any_of(cases, names_it))
      signatures.push_back(each.name);
  }
  return signatures;
}

}  // namespace grader
