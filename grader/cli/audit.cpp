#include <fmt/format.h>

#include "cli/command.hpp"
#include "explore/explorer.hpp"
#include "mutate/audit.hpp"
#include "report/json.hpp"
#include "store/suite_files.hpp"
#include "suite/editor.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Json audit_json(const Audit& found) {
  const auto line_json = [](const SourceLine& source) {
    Json json{{"file", json_text(source.file)},
              {"line", line_shown(source.line, source.cell)},
              {"text", json_text(source.text)}};
    if (source.cell.cell > 0) json["cell"] = source.cell.cell;
    return json;
  };
  Json json{{"mutants", found.mutants},
            {"killed", found.caught()},
            {"survivors", Json::array()},
            {"unreached", found.unreached ? Json::array() : Json()},
            {"not_deterministic", json_texts(found.unsteady)}};
  for (const Survivor& survivor : found.survivors) {
    Json entry = line_json(survivor.source);
    entry.update({{"column", survivor.column},
                  {"change", json_text(survivor.change)},
                  {"proven", survivor.proof.has_value()},
                  {"input", survivor.proof ? json_texts(survivor.proof->input) : Json()},
                  {"call", survivor.proof && survivor.proof->is_call()
                               ? json_text(survivor.proof->snippet.value_or(Snippet{}).text)
                               : Json()}});
    json["survivors"].push_back(entry);
  }
  for (const SourceLine& source : found.unreached.value_or(std::vector<SourceLine>{}))
    json["unreached"].push_back(line_json(source));
  return json;
}

std::string conclusion_of(const Audit& found, bool has_holes) {
  if (found.mutants == 0)
    return "No mutant of the reference could be built, so the audit says nothing about the suite.\n";
  return fmt::format(
      "The suite catches {} of {}. {}\n", found.caught(), plural(found.mutants, "mutant"),
      has_holes ? "It has holes."
      : found.caught() == 0
          ? "Nothing shows that its cases can fail: see that they check what the reference does."
      : found.dialogues == 0 && !found.survivors.empty() ? "Those that it misses may be holes."
                                                         : "No hole was found.");
}

std::string audit_text(const Audit& found) {
  if (!found.unsteady.empty()) {
    return fmt::format(
        "The reference is not deterministic: two runs differ on {}, such as {}.\nGive it `rand:` and "
        "`clock:`, initialise its variables, or put {{{{patterns}}}} where its output varies.\n",
        plural(found.unsteady.size(), "case"), visible(found.unsteady.front()));
  }
  const auto place = [](const SourceLine& source) {
    return place_words(visible(base_name(source.file)), source.line, source.cell);
  };
  std::string holes;
  std::string others;
  for (const Survivor& survivor : found.survivors) {
    std::string& list = survivor.proof ? holes : others;
    list += fmt::format("  {}:{}: {} in: {}\n", place(survivor.source), survivor.column, survivor.change,
                        visible(shorten(survivor.source.text, 70)));
    if (survivor.proof)
      list += fmt::format("    told apart by the input: {}\n",
                          visible(shorten(what_is_tried(*survivor.proof), 200)));
  }
  std::string text = conclusion_of(found, !holes.empty());
  if (!holes.empty()) text += "\nProven holes:\n" + holes;
  if (!others.empty() && found.dialogues == 0) text += "\nNot caught:\n" + others;
  if (!others.empty() && found.dialogues > 0)
    text += fmt::format("\nPossibly equivalent, since none of {} tells them apart:\n{}",
                        plural(found.dialogues, "dialogue"), others);
  constexpr std::size_t few_dialogues = 50;
  if (!others.empty() && found.dialogues > 0 && found.dialogues < few_dialogues)
    text += "That is a small search. Record more varied cases, or add `answers:`, and audit again.\n";
  if (!found.unreached)
    return text +
           "\nWhich lines are reached can be seen only for C and C++, with GCC 12 or later or Clang.\n";
  if (!found.unreached->empty()) text += "\nLines that no case reaches:\n";
  for (const SourceLine& source : *found.unreached)
    text += fmt::format("  {}: {}\n", place(source), visible(source.text));
  return text;
}

std::vector<Case> cases_for_holes(const Audit& found, std::vector<Case> taken) {
  std::vector<Case> cases;
  for (const Survivor& survivor : found.survivors) {
    if (!survivor.proof) continue;
    const auto same = [&](const Case& other) {
      return other.input == survivor.proof->input && other.snippet == survivor.proof->snippet &&
             other.expected == survivor.proof->expected;
    };
    if (std::ranges::any_of(cases, same)) continue;
    cases.push_back(*survivor.proof);
    cases.back().name = fresh_name("audit", taken);
    taken.push_back(cases.back());
  }
  return cases;
}

int run_audit(const Invocation& call) {
  const bool json = call.choice("format", {"text", "json"}) == "json";
  Suite suite = load_suite(call, call.operands[0]);
  std::erase_if(suite.cases, [&](const Case& each) { return suite.marks_students_tests(each); });
  const auto examiner = open_examiner(call, std::move(suite), Whose::own_work);
  examiner->workshop().expect_many_builds();
  if (call.has_option("fix")) require_editable(examiner->suite());
  examiner->complete_cases();
  const Audit found = audit(*examiner, call.errors);
  call.out << (json ? dump(audit_json(found)) : audit_text(found));
  const std::vector<Case> cases = cases_for_holes(found, examiner->suite().cases);
  if (!cases.empty() && call.has_option("fix")) {
    call.errors << fmt::format("Added {} to {}, which close every proven hole.\n",
                               plural(cases.size(), "case"),
                               visible(save_cases(examiner->suite(), cases, "found.yaml")));
    return exit_well;
  }
  if (!cases.empty()) call.errors << "Add --fix to close the holes with new cases.\n";
  return cases.empty() && found.caught() > 0 ? exit_well : exit_fell_short;
}

}  // namespace

Command audit_command() {
  return {"audit",
          "prove that a suite catches bugs, by planting them in the reference",
          {"SUITE"},
          "lab1 --fix",
          1,
          1,
          with_running_options({{"format", "FORMAT", "text (default) or json"},
                                {"fix", "", "add a case for each proven hole"}}),
          run_audit};
}

}  // namespace grader
