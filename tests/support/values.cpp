#include "support/values.hpp"

#include "mark/assess.hpp"

#include <cstdlib>

#include "source/assemble.hpp"
#include "suite/notation.hpp"
#include "suite/reader.hpp"
#include "text/error.hpp"
#include "toolchain/toolchain.hpp"

namespace grader::test {

Suite suite_from(const std::string& yaml, const FileSet& beside) {
  return read_suite({parse_yaml(yaml, "s.yaml")}, {.languages = bundled_languages()},
                    files_in_memory(beside));
}

Submission submission_from(const FileSet& files, const Suite& suite) {
  const auto submission = assemble(suite, files);
  if (!submission) fail("no source");
  return *submission;
}

Transcript dialogue_from(const std::string& notation, Ending ending) {
  const Expectation held = parse_notation(notation);
  return {.output = held.output, .typed = held.typed, .ending = ending};
}

Evidence evidence_from(const Suite& suite, const Strings& dialogues, const std::string& source) {
  Evidence evidence{.label = "main.cpp",
                    .submission = submission_from({{"main.cpp", source}}),
                    .builds = {{.ok = true, .units = {"main.cpp"}, .used = {"main.cpp"}}}};
  for (std::size_t i = 0; i < dialogues.size(); ++i)
    evidence.runs[suite.cases.at(i).name].transcript = dialogue_from(dialogues[i]);
  return evidence;
}

Marks marks_of(const Evidence& evidence, const Suite& suite) {
  return mark(assess(evidence, suite).grounds, suite);
}

std::string saved_as(const std::string& encoding, const std::string& text) {
  const auto bytes = encode(text, {encoding, ""});
  if (!bytes) fail("{} cannot hold that text", encoding);
  return *bytes;
}

std::string complaint_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

Outcome outcome(const std::string& expected, const std::string& actual, const Comparison& comparison,
                Ending ending) {
  return judge({.expected = parse_notation(expected), .comparison = comparison},
               dialogue_from(actual, ending));
}

CaseStory story(const Case& wanted, const Transcript& actual) {
  return story_of(wanted, actual, judge(wanted, actual).verdict);
}

CaseStory story(const std::string& expected, const std::string& actual, const Comparison& comparison) {
  return story({.expected = parse_notation(expected), .comparison = comparison}, dialogue_from(actual));
}

int offset(const std::string& expected, const std::string& actual, const Comparison& comparison) {
  const CaseStory told = story(expected, actual, comparison);
  return told.passed() ? -1 : static_cast<int>(told.divergence.value_or(Divergence{.offset = 999}).offset);
}

std::string project_folder() {
  const char* copy = std::getenv("GRADER_PROJECT");
  return copy != nullptr ? copy : PROJECT_FOLDER;
}

}  // namespace grader::test
