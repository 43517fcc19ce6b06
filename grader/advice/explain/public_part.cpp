#include "explain/public_part.hpp"

#include "sketch/interface.hpp"

namespace grader {

Suite public_part(Suite suite) {
  std::erase_if(suite.cases, [](const Case& each) { return each.hidden; });
  suite.functions = functions_named_by_snippets(suite);
  return suite;
}

Evidence public_part(const Evidence& evidence, const Suite& suite) {
  Evidence part{.label = evidence.label,
                .submission = evidence.submission,
                .inspection = evidence.public_inspection ? evidence.public_inspection : evidence.inspection,
                .tool = evidence.tool,
                .alone = evidence.alone,
                .needed_by_reference = evidence.needed_by_reference};
  if (evidence.builds.empty()) return part;
  for (const Case& each : suite.cases) {
    part.add_build(each.name, evidence.built_for(each.name));
    if (const auto run = evidence.runs.find(each.name); run != evidence.runs.end()) part.runs.insert(*run);
    if (const auto check = evidence.memory_checks.find(each.name); check != evidence.memory_checks.end())
      part.memory_checks.insert(*check);
  }
  // A student must still learn why a program does not build.
  if (suite.cases.empty()) part.builds = {part.inspection.value_or(evidence.built_for(""))};
  return part;
}

}  // namespace grader
