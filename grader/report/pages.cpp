#include "report/pages.hpp"

#include <fmt/format.h>

#include <kainjow/mustache.hpp>
#include <map>

#include "report/excerpt.hpp"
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
  if (!fault.is_in_dialogue() ||
      (fault.snippet && fault.kind == Fault::Kind::ending && each.actual.output.empty()))
    return render("dialogues.html", view_of({{"behind", behind}}));
  Fault placed = fault;
  if (fault.kind == Fault::Kind::ending) placed.at.expected = std::min(fault.at.actual, fault.at.expected);
  const Excerpt excerpt = excerpt_of(each, placed);
  const bool marked = fault.kind != Fault::Kind::exit_code;
  View sides(View::type::list);
  sides << side_view(excerpt.expected, "Expected", marked) << side_view(excerpt.actual, "Actual", marked);
  return render("dialogues.html", view_of({{"behind", behind},
                                           {"has_sides", true},
                                           {"sides", sides},
                                           {"stderr", shown(shorten(each.actual.errors, 600))},
                                           {"newline", "\n"}}));
}

View source_view(std::string_view role, const SourceLine& source) {
  return view_of({{"role", std::string(role)},
                  {"file", shown(source.file)},
                  {"line", std::to_string(source.line)},
                  {"text", shown(source.text)}});
}

View mistakes_view(const Result& result) {
  View list(View::type::list);
  for (std::size_t i = 0; i < std::min(result.mistakes.size(), most_mistakes); ++i) {
    const Mistake& mistake = result.mistakes[i];
    const CaseStory& example = result.cases[mistake.example];
    View pointers(View::type::list);
    for (const Pointer& pointer : mistake.pointers)
      pointers.push_back(source_view(word(pointer.role), pointer.source));
    list.push_back(view_of({{"message", shown(word(mistake.fault).message)},
                            {"reach", reach_of(mistake, result)},
                            {"example", shown(example.wanted.name)},
                            {"dialogues", dialogues_html(example, mistake.fault)},
                            {"pointers", pointers},
                            {"remarks", list_of(notes_of(mistake))},
                            {"hint", shown(hint_for(mistake, result))}}));
  }
  return list;
}

View rules_view(const Result& result) {
  View list(View::type::list);
  for (const RuleResult& rule : result.rules) {
    list.push_back(view_of(
        {{"name", rule.name},
         {"kept", rule.passed.value_or(false)},
         {"broken", rule.is_broken()},
         {"unchecked", !rule.passed},
         {"cost", shown(rule.deduction > 0 ? number_text(rule.deduction) : "")},
         {"detail", shown(rule.is_broken() ? fmt::format("{}:{}: {}", rule.file, rule.line, rule.message)
                                           : rule.message)}}));
  }
  return list;
}

void add_cases(View& view, const Result& result, Audience audience) {
  View failed(View::type::list);
  Strings passed;
  double hidden_score = 0;
  double hidden_points = 0;
  std::size_t dialogues = 0;
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const CaseStory& each = result.cases[i];
    if (each.wanted.hidden && audience == Audience::student) {
      hidden_score += result.scores[i];
      hidden_points += each.wanted.worth();
    } else if (each.passed()) {
      passed.push_back(each.wanted.name);
    } else {
      View item = view_of(
          {{"name", shown(each.wanted.name)},
           {"summary", shown(summary_of(each))},
           {"credit", shown(result.scores[i] > 0 ? fmt::format("{} of {}", number_text(result.scores[i]),
                                                               number_text(each.wanted.worth()))
                                                 : "")}});
      if (!each.faults.empty() && ++dialogues <= most_other_dialogues) {
        item.set("opens",
                 view_of({{"dialogues", dialogues_html(each, each.faults.front())},
                          {"source", each.source ? source_view("See", *each.source) : View(false)}}));
      }
      failed.push_back(item);
    }
  }
  view.set("failed", failed);
  if (!passed.empty())
    view.set("passed",
             view_of({{"count", plural(passed.size(), "case")}, {"names", shown(join(passed, ", "))}}));
  if (hidden_points > 0)
    view.set("hidden",
             view_of({{"earned", number_text(hidden_score)}, {"points", number_text(hidden_points)}}));
}

}  // namespace

std::string result_html(const Result& result, const Strings& facts, Audience audience) {
  Strings about{result.candidate};
  append(about, facts);
  View view =
      view_of({{"perfect", result.is_perfect()},
               {"score", number_text(result.score)},
               {"max_score", number_text(result.max_score)},
               {"about", shown(join(about, " · "))},
               {"notes", list_of(result.notes)},
               {"ungradable", shown(result.ungradable)},
               {"built", result.built},
               {"log", shown(join(first_messages(result, 40), "\n"))},
               {"to_fix", shown(result.mistakes.empty() ? "" : plural(result.mistakes.size(), "thing"))},
               {"has_rules", !result.rules.empty()}});
  view.set("mistakes", mistakes_view(result));
  view.set("rules", rules_view(result));
  View groups(View::type::list);
  for (const GroupResult& group : result.groups) {
    groups.push_back(view_of({{"name", shown(group.mark.name)},
                              {"earned", number_text(group.mark.score)},
                              {"points", number_text(group.mark.max_score)},
                              {"state", state_of(group)}}));
  }
  view.set("groups", groups);
  view.set("has_groups", !result.groups.empty() && result.built);
  if (result.built) add_cases(view, result, audience);
  return render("result.html", view);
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

std::string overview_start(const std::string& suite) {
  return render("overview.html",
                view_of({{"suite", shown(suite)}, {"style", std::string(page_file("style.css"))}}));
}

// Inside a script element, only "<" could end it or start a comment.
std::string overview_block(const std::string& id, const std::string& json) {
  return render("overview-block.html", view_of({{"id", id}, {"json", replace_all(json, "<", "\\u003c")}}));
}

std::string overview_end() {
  return render("overview-end.html", view_of({{"script", std::string(page_file("overview.js"))}}));
}

}  // namespace grader
