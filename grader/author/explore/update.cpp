#include "explore/update.hpp"

#include "judge/values.hpp"
#include "suite/returned_value.hpp"

#include <fmt/format.h>

#include <set>

#include "explore/patterns.hpp"
#include "judge/compared.hpp"
#include "judge/judge.hpp"
#include "os/files.hpp"
#include "os/parallel.hpp"
#include "report/word_fault.hpp"
#include "store/suite_files.hpp"
#include "suite/editor.hpp"
#include "suite/notation.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Takes the nearest line that the two have in common, which is good enough for showing a change.
Strings changed_lines(const Strings& before, const Strings& after) {
  constexpr std::size_t furthest = 40;
  Strings changes;
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size(); ++i, ++j) {
    std::pair common(before.size(), after.size());
    for (std::size_t a = i; a < std::min(before.size(), i + furthest); ++a) {
      for (std::size_t b = j;
           b < std::min(after.size(), j + furthest) && a + b < common.first + common.second; ++b) {
        if (before[a] == after[b]) common = {a, b};
      }
    }
    for (; i < common.first; ++i) changes.push_back("- " + before[i]);
    for (; j < common.second; ++j) changes.push_back("+ " + after[j]);
  }
  return changes;
}

Strings lines_for_showing(const Case& each) {
  const std::string text = write_notation(each.expected);
  Strings lines = lines_of(text);
  if (!text.ends_with('\n')) lines.emplace_back("(no newline at the end)");
  if (each.returns) lines.push_back("returns " + *each.returns);
  for (const auto& [name, bytes] : each.expected_files) {
    for (const std::string& line : lines_of(bytes)) lines.push_back(fmt::format("{}: {}", name, line));
  }
  return lines;
}

Drift drift_of(const Case& before, const Transcript& dialogue) {
  Drift drift{before, before, "", {}};
  Case& after = drift.after;
  // Output that a loose case accepts stays as it was written.
  const Compared both = compared(before, dialogue);
  const bool stands = before.is_loose() && both.matches(Strictness::exact);
  if (!stands && before.form == Case::Form::literal)
    after.expected.output = before.comparison.ignore.prompts
                                ? prompts_in(dialogue, before).rest_of(dialogue).output
                                : dialogue.output;
  if (!stands && before.form == Case::Form::transcript) after.expected = with_own_holes(dialogue, before);
  after.expected_files = dialogue.files;

  if (before.returns && dialogue.returned && parse_value(*dialogue.returned).can_be_shown())
    after.returns = dialogue.returned;
  if (before.is_played())
    return {before, before, "the reference does not satisfy its player; mend one of them", {}};
  drift.changes = changed_lines(lines_for_showing(before), lines_for_showing(after));
  if (!stands && before.form == Case::Form::texts) {
    drift.obstacle = fmt::format("the reference does not print {} as listed; mend `contains`",
                                 both.unmet.empty() ? "its texts" : in_quotes(both.unmet.front().text));
  } else if (!stands && before.form == Case::Form::transcript &&
             dialogue.typed.size() < before.expected.typed.size()) {
    drift.obstacle = fmt::format("the reference now reads only {} of its {} typed lines; record it again",
                                 dialogue.typed.size(), before.expected.typed.size());
  } else if (after.expected.holes.size() < before.expected.holes.size()) {
    drift.obstacle = "a {{pattern}} in it no longer fits the reference's output; mend the pattern";
  } else if (after.expected_files.size() < before.expected_files.size() || !passes(after, dialogue)) {
    drift.obstacle = fmt::format(
        "the reference {}, or did not write an expected file; mend `exit`, `raises` or `expect-files`",
        word_ending(dialogue, before.conditions.limits));
  }
  return drift;
}

void rewrite(SuiteFile& file, const Drift& drift) {
  const Node& map = file.case_node(drift.before.name);
  const Expectation& expected = drift.after.expected;
  if (const Node* transcript = map.find("transcript"))
    file.replace(map, *transcript, [&](Spot spot) { return transcript_scalar(expected, spot); });
  if (const Node* output = map.find("stdout"); output != nullptr && drift.after.output_file.empty())
    file.replace(map, *output, [&](Spot spot) { return yaml_scalar(expected.output, spot); });
  if (const Node* value = map.find("returns");
      value != nullptr && drift.after.returns != drift.before.returns)
    file.replace(map, *value, [&](Spot) { return yaml_of_literal(drift.after.returns.value_or("")); });
  const Node* files = map.find("expect-files");
  for (std::size_t i = 0; files != nullptr && i < files->items.size(); ++i) {
    const Node& item = files->items[i];
    const std::string& bytes = drift.after.expected_files.at(item.key);
    if (item.kind == Node::Kind::text && item.text != bytes)
      file.replace(*files, item, [&](Spot spot) { return yaml_scalar(bytes, spot); });
  }
}

// Cases that share a file of output must all come to want the same in it.
void guard_shared_files(const std::vector<Case>& cases, std::vector<Drift>& drifts) {
  std::map<std::string, std::set<std::string>> wanted_in;
  for (const Case& each : cases) {
    const auto drift = std::ranges::find_if(
        drifts, [&](const Drift& one) { return one.before.name == each.name && one.obstacle.empty(); });
    if (!each.output_file.empty())
      wanted_in[normal_path(each.output_file)].insert(
          (drift == drifts.end() ? each : drift->after).expected.output);
  }
  for (Drift& drift : drifts) {
    const std::string& file = drift.before.output_file;
    if (drift.obstacle.empty() && !file.empty() && wanted_in.at(normal_path(file)).size() > 1)
      drift.obstacle = fmt::format("another case expects other output from {}; give each its own file",
                                   in_quotes(file, 300));
  }
}

}  // namespace

std::vector<Drift> find_drift(Examiner& examiner) {
  const std::vector<Case>& cases = examiner.suite().cases;
  std::vector<Transcript> dialogues(cases.size());
  parallel_for(cases.size(), examiner.jobs(), [&](std::size_t i) {
    if (!examiner.suite().marks_students_tests(cases[i])) dialogues[i] = examiner.play_reference(cases[i]);
  });
  std::vector<Drift> drifts;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    Case wanted = cases[i];
    if (wanted.form == Case::Form::from_reference) wanted.expected = expectation_from(dialogues[i]);
    if (wanted.is_bulk()) wanted.expected.typed.clear();
    wanted.may_raise = wanted.may_exit = true;
    if (const auto& returned = dialogues[i].returned; wanted.returns && returned)
      wanted.returns = literal_of(typed_like(parse_value(*wanted.returns), parse_value(*returned)));
    if (!passes(wanted, dialogues[i])) drifts.push_back(drift_of(wanted, dialogues[i]));
  }
  guard_shared_files(cases, drifts);
  return drifts;
}

void apply_drift(const Suite& suite, const std::vector<Drift>& drifts) {
  // These first, since the suite is read back with them.
  for (const Drift& drift : drifts) {
    if (drift.obstacle.empty() && !drift.after.output_file.empty())
      write_atomically(drift.after.output_file, drift.after.expected.output);
  }
  for (const std::string& path : suite.files) {
    std::optional<SuiteFile> file;
    std::vector<Case> intended;
    for (const Case& each : suite.cases) {
      if (each.file != path) continue;
      const auto drift = std::ranges::find_if(
          drifts, [&](const Drift& one) { return one.before.name == each.name && one.obstacle.empty(); });
      intended.push_back(drift == drifts.end() ? each : drift->after);
      if (drift != drifts.end()) rewrite(file ? *file : file.emplace(path, files_on_disk()), *drift);
    }
    if (file) write_atomically(path, file->new_bytes(suite, intended));
  }
}

}  // namespace grader
