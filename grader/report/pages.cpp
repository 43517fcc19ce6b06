#include "report/pages.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "report/case_account.hpp"
#include "report/case_list.hpp"
#include "report/dialogues.hpp"
#include "report/page_view.hpp"
#include "report/steps_page.hpp"
#include "report/word_build_errors.hpp"
#include "report/word_suspects.hpp"
#include "report/wording.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t mistakes_unfolded = 8;
constexpr std::size_t room_for_mistakes = 64 * kilobyte;

std::string dialogues_html(const CaseStory& story, const std::vector<const Fault*>& faults, Extent extent,
                           const SourceLine* source) {
  const Dialogues both = dialogues_of(story, faults, extent);
  View sides(View::type::list);
  for (const ShownRows& rows : both.sides)
    sides.push_back(view_of({{"caption", &rows == &both.sides.back() ? "Actual" : "Expected"},
                             {"rows", "\n" + rows_html(rows)}}));
  const bool is_in_sight = !both.sides.empty() && !both.is_aside;
  return render_page(
      "dialogues.html",
      view_of({{"behind", shown(faults.empty() ? "" : join(lines_behind(*faults.front()), "\n"))},
               {"has_sides", !both.sides.empty()},
               {"has_more", both.is_aside || both.has_far_rows()},
               {"is_aside", both.is_aside},
               {"sides", sides},
               {"stderr", shown(is_in_sight ? shorten(story.actual.errors, 600) : "")},
               {"source", source == nullptr ? View(false) : source_view("See", *source)}}));
}

// What is seen in a case with no verdict is not known to be a mistake.
std::vector<const Mistake*> mistakes_to_show(const Result& result) {
  std::vector<const Mistake*> all;
  for (const Mistake& each : result.mistakes) {
    if (!has_no_verdict(result, each.example)) all.push_back(&each);
  }
  return all;
}

View mistakes_view(const std::vector<const Mistake*>& mistakes, const Result& result, Audience audience) {
  View list(View::type::list);
  Room room{room_for_mistakes};
  for (std::size_t i = 0; i < mistakes.size(); ++i) {
    const Mistake& mistake = *mistakes[i];
    const CaseStory& example = result.cases[mistake.example];
    View pointers(View::type::list);
    for (const Pointer& pointer : mistake.pointers)
      pointers.push_back(source_view(word(pointer.role), pointer.source));
    View suspects(View::type::list);
    for (const Suspect* each : suspects_to_show(mistake, mistake.suspects.size())) {
      View view = source_view(lead_in(*each), each->source);
      view.set("reason", prose(reason_for(*each)));
      suspects.push_back(view);
    }
    const bool is_folded = i >= mistakes_unfolded;
    list.push_back(view_of(
        {{"number", shown(mistakes.size() > 1 ? std::to_string(i + 1) : "")},
         {"is_folded", is_folded},
         {"message", prose(word(mistake.fault, audience).message)},
         {"suspects", suspects},
         {"fix", shown(mistake.fix ? join(lines_of_fix(*mistake.fix), "\n") : "")},
         {"fix_is_public", fix_omits_hidden_cases(mistake)},
         {"reach", reach_of(mistake, result)},
         {"example", shown(example.wanted.name)},
         {"dialogues", is_folded && room.is_spent() ? "" : dialogues_html(example, {&mistake.fault}, room)},
         {"steps", steps_html(mistake, example)},
         {"pointers", pointers},
         {"remarks", prose_list(notes_of(mistake))},
         {"hint", prose(hint_for(mistake, result))}}));
  }
  return list;
}

View rules_view(const Result& result) {
  View list(View::type::list);
  for (const RuleResult& rule : result.rules) {
    list.push_back(view_of({{"name", rule.name},
                            {"kept", rule.passed.value_or(false)},
                            {"broken", rule.is_broken()},
                            {"unchecked", !rule.passed},
                            {"detail", prose(finding_of(rule))}}));
  }
  return list;
}

// A page is one file, and its policy lets it load no script, so the modules are linked into one: each after
// those that it imports, as a browser would run them. ci/lint keeps their names apart.
void link_module(const std::string& name, Strings& linked, std::string& script) {
  static const RE2 an_import(R"re((?m)^import \{[^}]*\} from "\./([\w.-]+)";\n)re");
  if (has(linked, name)) return;
  linked.push_back(name);
  std::string text(page_file(name));
  re2::StringPiece rest(text);
  for (std::string other; RE2::FindAndConsume(&rest, an_import, &other);) link_module(other, linked, script);
  RE2::GlobalReplace(&text, an_import, "");
  script += replace_all(text, "\nexport ", "\n");
}

}  // namespace

std::string mark_html(const MarkSheet& sheet) {
  View lines(View::type::list);
  for (const Reason& each : sheet.score ? sheet.breakdown : Breakdown{}) {
    lines.push_back(
        view_of({{"points", replace_all(points_text(each), "-", "−")}, {"reason", prose(each.reason)}}));
  }
  return render_page("mark.html", view_of({{"score", shown(sheet.score ? number_text(*sheet.score) : "")},
                                           {"is_full", sheet.score >= sheet.max_score - 0.005},
                                           {"max_score", number_text(sheet.max_score)},
                                           {"about", shown(join(sheet.facts, " · "))},
                                           {"warnings", prose_list(sheet.warnings)},
                                           {"lines", lines},
                                           {"comment", shown(sheet.comment)}}));
}

std::string dialogues_html(const CaseStory& story, const std::vector<const Fault*>& faults, Room& room,
                           const SourceLine* source) {
  // One long dialogue must not take the room of all that come after it.
  constexpr std::size_t least_shares = 3;
  std::string html = dialogues_html(story, faults, Extent::whole, source);
  if (least_shares * html.size() > room.bytes)
    html = dialogues_html(story, faults, Extent::near_the_faults, source);
  room.bytes -= std::min(room.bytes, html.size());
  return html;
}

std::string mistakes_html(const Result& result, Audience audience) {
  std::vector<const Mistake*> mistakes = mistakes_to_show(result);
  Strings consequences;
  if (have_one_cause(result.mistakes) && !mistakes.empty()) {
    for (std::size_t i = 1; i < mistakes.size(); ++i)
      consequences.push_back(word(mistakes[i]->fault, audience).message);
    mistakes.resize(1);
  }
  View view = view_of({{"notes", prose_list(result.notes)},
                       {"built", result.built},
                       {"was_run", result.was_any_case_run()},
                       {"has_program", result.grounds.has_program},
                       {"log", shown(join(first_messages(result, 40), "\n"))},
                       {"to_fix", shown(mistakes.empty() ? "" : plural(mistakes.size(), "thing"))},
                       {"mistakes", mistakes_view(mistakes, result, audience)},
                       {"consequences", prose_list(consequences)},
                       {"has_rules", !result.rules.empty()},
                       {"rules", rules_view(result)}});
  if (const BuildError* error = result.fatal_error()) {
    View first = source_view("At", error->source);
    first.set("message", prose(word(*error)));
    view.set("error", first);
  }
  return render_page("result.html", view);
}

std::string findings_html(const Result& result, Audience audience) {
  return mistakes_html(result, audience) + (audience == Audience::student ? case_list_html(result) : "");
}

std::string kept_files_html(const std::vector<ShownFile>& files) {
  constexpr std::size_t most_names = 200;
  View list(View::type::list);
  for (const ShownFile& file : files) {
    list.push_back(view_of({{"name", visible(file.name)},
                            {"cases", visible(shorten(join(file.cases, ", "), most_names))},
                            {"remark", shown(file.remark)},
                            {"picture", file.picture.empty() ? View(false) : View(file.picture)},
                            {"text", shown(replace_all(file.text, "\r\n", "\n"))}}));
  }
  return files.empty() ? "" : render_page("kept.html", view_of({{"files", list}}));
}

std::string feedback_page(const std::string& title, const std::string& body, const std::string& suite) {
  return render_page("feedback.html", view_of({{"title", shown(title)},
                                               {"suite", shown(suite)},
                                               {"style", std::string(page_file("style.css"))},
                                               {"body", body}}));
}

bool is_feedback_page(std::string_view page) {
  return contains(page.substr(0, 500), R"(<meta name="generator" content="grader">)");
}

std::string overview_start(const std::string& suite, bool is_served) {
  return render_page(
      "overview.html",
      view_of({{"suite", shown(suite)},
               {"is_served", is_served},
               {"style", std::string(page_file("style.css")).append(page_file("overview.css"))}}));
}

// Inside a script element, only "<" could end it or start a comment.
std::string overview_block(const std::string& id, std::string_view json) {
  return render_page("overview-block.html",
                     view_of({{"id", id}, {"json", replace_all(json, "<", "\\u003c")}}));
}

std::string overview_end() {
  std::string script;
  Strings linked;
  link_module("start.js", linked, script);
  return render_page("overview-end.html", view_of({{"script", script}}));
}

std::string term_page(const std::string& title, std::string_view json) {
  std::string style;
  for (const char* name : {"style.css", "overview.css", "term.css"}) style += page_file(name);
  std::string script;
  Strings linked;
  link_module("term.js", linked, script);
  return render_page("term.html", view_of({{"title", shown(title)}, {"style", style}})) +
         overview_block("term", json) + render_page("overview-end.html", view_of({{"script", script}}));
}

}  // namespace grader
