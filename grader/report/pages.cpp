#include "report/pages.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <kainjow/mustache.hpp>
#include <map>

#include "report/excerpt.hpp"
#include "report/word_build_errors.hpp"
#include "report/word_steps.hpp"
#include "report/word_suspects.hpp"
#include "report/wording.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

using View = kainjow::mustache::data;

constexpr std::size_t rows_before = 14;
constexpr std::size_t rows_after = 4;
constexpr std::size_t most_mistakes = 8;
constexpr std::size_t most_other_dialogues = 6;

std::string render(const std::string& name, const View& view) {
  thread_local std::map<std::string, kainjow::mustache::mustache> parsed;
  auto& page =
      parsed.try_emplace(name, parsed.contains(name) ? "" : std::string(page_file(name))).first->second;
  std::string html;
  page.render(view, [&](const std::string& piece) { html += piece; });
  if (!page.is_valid()) fail("{}: {}", name, page.error_message());
  return html;
}

View view_of(std::initializer_list<std::pair<const char*, View>> fields) {
  View view;
  for (const auto& [name, value] : fields) view.set(name, value);
  return view;
}

// The template escapes HTML. This does the same for what is invisible. Empty text leaves its section out.
View shown(std::string_view text) { return text.empty() ? View(false) : View(visible_lines(text)); }

View list_of(const Strings& texts) {
  View list(View::type::list);
  for (const std::string& text : texts) list.push_back(shown(text));
  return list;
}

View side_view(const Side& side, const char* caption, bool marked) {
  const auto typed = [](const std::optional<std::string>& text) {
    return text ? View(visible(shorten(*text, 200))) : View(false);
  };
  const std::size_t first = side.index - std::min(side.index, rows_before);
  View rows(View::type::list);
  for (std::size_t i = first; i < std::min(side.rows.size(), side.index + rows_after + 1); ++i) {
    const ScreenRow& row = side.rows[i];
    if (i == side.index && marked) {
      const MarkedRow parts = mark_row(side, 300);
      rows.push_back(view_of({{"here", true},
                              {"before", parts.before},
                              {"at", parts.at},
                              {"after", parts.after},
                              {"typed", typed(parts.typed)}}));
    } else {
      rows.push_back(view_of({{"printed", shown(shorten(row.printed.substr(0, row.printed.find('\n')), 200))},
                              {"typed", typed(row.typed)}}));
    }
  }
  return view_of({{"caption", caption},
                  {"cut", first > 0},
                  {"rows", rows},
                  {"ended", side.index >= side.rows.size()},
                  {"marked", marked}});
}

std::string dialogues_html(const CaseStory& each, const Fault& fault) {
  const View behind = shown(join(lines_behind(fault), "\n"));
  const auto excerpt = excerpt_to_show(each, fault);
  if (!excerpt) return render("dialogues.html", view_of({{"behind", behind}}));
  View sides(View::type::list);
  if (excerpt->has_expected) sides << side_view(excerpt->expected, "Expected", excerpt->is_marked);
  sides << side_view(excerpt->actual, "Actual", excerpt->is_marked);
  return render("dialogues.html", view_of({{"behind", behind},
                                           {"has_sides", true},
                                           {"sides", sides},
                                           {"stderr", shown(shorten(each.actual.errors, 600))},
                                           {"newline", "\n"}}));
}

View source_view(std::string_view role, const SourceLine& source) {
  return view_of(
      {{"role", std::string(role)}, {"place", shown(source.where())}, {"text", shown(source.text)}});
}

// Its last few rows.
View turns_view(const Moment& moment, const Transcript& run) {
  constexpr int most_rows = 6;
  constexpr std::size_t most_bytes = 400;
  const std::size_t end = std::min(moment.printed, run.output.size());
  std::size_t from = end;
  for (int rows = 0;
       from > 0 && end - from < most_bytes && (rows < most_rows || run.output[from - 1] != '\n'); --from)
    rows += run.output[from - 1] == '\n' ? 1 : 0;
  View turns(View::type::list);
  const std::size_t typed = std::min(moment.typed, run.typed.size());
  for (std::size_t i = typed - std::min<std::size_t>(typed, most_rows); i < typed; ++i) {
    const TypedLine& line = run.typed[i];
    if (line.offset < from || line.offset > end) continue;
    turns.push_back(view_of({{"printed", shown(run.output.substr(from, line.offset - from))},
                             {"typed", view_of({{"text", visible(shorten(line.text, 80))}})}}));
    from = line.offset;
  }
  turns.push_back(view_of({{"printed", shown(run.output.substr(from, end - from))}, {"typed", false}}));
  return turns;
}

std::string steps_html(const Mistake& mistake, const CaseStory& example) {
  const auto id = [prefix = "s" + mistake.id()](std::size_t index) {
    return fmt::format("{}-{}", prefix, index);
  };
  View steps(View::type::list);
  for (std::size_t i = 0; i < mistake.steps.size(); ++i) {
    const auto& [moment, source, around] = mistake.steps[i];
    std::array<std::string, 3> code;
    for (const SourceLine& each : around)
      code.at(each.line < source.line    ? 0
              : each.line == source.line ? 1
                                         : 2) +=
          fmt::format("{:>3}  {}\n", each.cell.cell > 0 ? each.cell.line : each.line, each.text);
    View variables(View::type::list);
    for (const Holding& each : moment.variables)
      variables.push_back(
          view_of({{"text", visible(each.name + " = " + each.value)}, {"is_changed", each.is_changed}}));
    const bool is_last = i + 1 == mistake.steps.size();
    steps.push_back(view_of({{"id", id(i)},
                             {"number", std::to_string(i + 1)},
                             {"place", shown(source.where())},
                             {"is_last", is_last},
                             {"back", shown(i == 0 ? "" : id(i - 1))},
                             {"next", shown(is_last ? "" : id(i + 1))},
                             {"follows_a_gap", moment.skipped > 0},
                             {"above", shown(code[0])},
                             {"line", shown(code[1])},
                             {"below", shown(code[2])},
                             {"variables", variables},
                             {"turns", turns_view(moment, example.actual)}}));
  }
  return mistake.steps.empty()
             ? ""
             : render(
                   "steps.html",
                   view_of({{"heading", heading_of_steps(mistake)},
                            {"steps", steps},
                            {"count", std::to_string(mistake.steps.size())},
                            {"has_dialogue", !example.actual.output.empty() || !example.actual.typed.empty()},
                            {"newline", "\n"}}));
}

View mistakes_view(const Result& result) {
  View list(View::type::list);
  for (std::size_t i = 0;
       i < std::min(result.mistakes.size(), have_one_cause(result.mistakes) ? 1 : most_mistakes); ++i) {
    const Mistake& mistake = result.mistakes[i];
    const CaseStory& example = result.cases[mistake.example];
    View pointers(View::type::list);
    for (const Pointer& pointer : mistake.pointers)
      pointers.push_back(source_view(word(pointer.role), pointer.source));
    View suspects(View::type::list);
    for (const Suspect* each : suspects_to_show(mistake, mistake.suspects.size())) {
      View view = source_view(lead_in(*each), each->source);
      view.set("reason", shown(reason_for(*each)));
      suspects.push_back(view);
    }
    list.push_back(view_of({{"message", shown(word(mistake.fault).message)},
                            {"suspects", suspects},
                            {"fix", shown(mistake.fix ? join(lines_of_fix(*mistake.fix), "\n") : "")},
                            {"fix_is_public", fix_omits_hidden_cases(mistake)},
                            {"reach", reach_of(mistake, result)},
                            {"example", shown(example.wanted.name)},
                            {"dialogues", dialogues_html(example, mistake.fault)},
                            {"steps", steps_html(mistake, example)},
                            {"pointers", pointers},
                            {"remarks", list_of(notes_of(mistake))},
                            {"hint", shown(hint_for(mistake, result))}}));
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
                            {"detail", shown(finding_of(rule))}}));
  }
  return list;
}

void add_cases(View& view, const Result& result) {
  View failed(View::type::list);
  Strings passed;
  std::size_t hidden = 0;
  std::size_t hidden_passed = 0;
  std::size_t dialogues = 0;
  for (const CaseStory& each : result.cases) {
    if (each.wanted.hidden) {
      ++hidden;
      hidden_passed += each.passed() ? 1U : 0U;
    } else if (each.passed()) {
      passed.push_back(each.wanted.name);
    } else {
      View item = view_of({{"name", shown(each.wanted.name)}, {"summary", shown(summary_of(each))}});
      if (!each.faults.empty() && ++dialogues <= most_other_dialogues) {
        item.set("opens",
                 view_of({{"dialogues", dialogues_html(each, each.faults.front())},
                          {"source", each.source ? source_view("See", *each.source) : View(false)}}));
      }
      failed.push_back(item);
    }
  }
  view.set("lists_cases", true);
  view.set("failed", failed);
  if (!passed.empty())
    view.set("passed",
             view_of({{"count", plural(passed.size(), "case")}, {"names", shown(join(passed, ", "))}}));
  if (hidden > 0) view.set("hidden", fmt::format("{} of {}", hidden_passed, hidden));
}

// A page is one file, and its policy lets it load no script, so the modules are linked into one: each after
// those that it imports, as a browser would run them. ci/lint keeps their names apart.
void link_module(const std::string& name, Strings& linked, std::string& script) {
  static const RE2 an_import(R"re((?m)^import \{[^}]*\} from "\./([\w.]+)";\n)re");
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
        view_of({{"points", replace_all(points_text(each), "-", "−")}, {"reason", shown(each.reason)}}));
  }
  return render("mark.html", view_of({{"score", shown(sheet.score ? number_text(*sheet.score) : "")},
                                      {"is_full", sheet.score >= sheet.max_score - 0.005},
                                      {"max_score", number_text(sheet.max_score)},
                                      {"about", shown(join(sheet.facts, " · "))},
                                      {"warnings", list_of(sheet.warnings)},
                                      {"lines", lines},
                                      {"comment", shown(sheet.comment)}}));
}

std::string findings_html(const Result& result, Audience audience) {
  View view = view_of(
      {{"notes", list_of(result.notes)},
       {"built", result.built},
       {"was_run", result.was_any_case_run()},
       {"has_program", result.grounds.has_program},
       {"log", shown(join(first_messages(result, 40), "\n"))},
       {"to_fix", shown(result.mistakes.empty()
                            ? ""
                            : plural(have_one_cause(result.mistakes) ? 1 : result.mistakes.size(), "thing"))},
       {"has_rules", !result.rules.empty()}});
  if (const BuildError* error = result.fatal_error()) {
    View first = source_view("At", error->source);
    first.set("message", shown(word(*error)));
    view.set("error", first);
  }
  view.set("mistakes", mistakes_view(result));
  Strings consequences;
  for (std::size_t i = 1;
       have_one_cause(result.mistakes) && i < std::min(result.mistakes.size(), most_mistakes); ++i)
    consequences.push_back(word(result.mistakes[i].fault).message);
  view.set("consequences", list_of(consequences));
  view.set("rules", rules_view(result));
  if ((result.built || result.was_any_case_run()) && audience == Audience::student) add_cases(view, result);
  return render("result.html", view);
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
  return files.empty() ? "" : render("kept.html", view_of({{"files", list}}));
}

std::string feedback_page(const std::string& title, const std::string& body, const std::string& suite) {
  return render("feedback.html", view_of({{"title", shown(title)},
                                          {"suite", shown(suite)},
                                          {"style", std::string(page_file("style.css"))},
                                          {"body", body}}));
}

bool is_feedback_page(std::string_view page) {
  return contains(page.substr(0, 500), R"(<meta name="generator" content="grader">)");
}

std::string overview_start(const std::string& suite, bool is_served) {
  return render("overview.html",
                view_of({{"suite", shown(suite)},
                         {"is_served", is_served},
                         {"style", std::string(page_file("style.css")).append(page_file("overview.css"))}}));
}

// Inside a script element, only "<" could end it or start a comment.
std::string overview_block(const std::string& id, std::string_view json) {
  return render("overview-block.html", view_of({{"id", id}, {"json", replace_all(json, "<", "\\u003c")}}));
}

std::string overview_end() {
  std::string script;
  Strings linked;
  link_module("start.js", linked, script);
  return render("overview-end.html", view_of({{"script", script}}));
}

}  // namespace grader
