#include "report/html.hpp"

#include <fmt/format.h>

#include "report/excerpt.hpp"
#include "report/wording.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t rows_before = 14;
constexpr std::size_t rows_after = 4;
constexpr std::size_t most_mistakes = 8;
constexpr std::size_t most_other_dialogues = 6;

std::string escape(std::string_view text) {
  std::string html;
  for (const char c : visible_lines(text)) {
    html += c == '&'   ? "&amp;"
            : c == '<' ? "&lt;"
            : c == '>' ? "&gt;"
            : c == '"' ? "&quot;"
                       : std::string_view(&c, 1);
  }
  return html;
}

// Inside a script element, only "<" could end it or start a comment.
std::string data_block(const std::string& id, const Json& value) {
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id,
                     replace_all(value.dump(), "<", "\\u003c"));
}

// In one pass, so that a value which looks like a slot is left alone.
std::string fill(std::string_view page, const std::map<std::string_view, std::string_view>& values) {
  std::string text;
  for (std::size_t open = page.find("{{"); open != std::string_view::npos; open = page.find("{{")) {
    const std::size_t close = page.find("}}", open);
    text.append(page.substr(0, open)).append(values.at(page.substr(open + 2, close - open - 2)));
    page.remove_prefix(close + 2);
  }
  return text.append(page);
}

std::string side_html(const Side& side, std::string_view caption, bool marked) {
  const std::size_t first = side.index - std::min(side.index, rows_before);
  std::string html =
      fmt::format("<figure><figcaption>{}</figcaption><pre tabindex=0>{}", caption, first > 0 ? "…\n" : "");
  const auto typed = [](const std::optional<std::string>& text) {
    return text ? "<kbd>" + escape(shorten(*text, 200)) + "</kbd>" : "";
  };
  for (std::size_t i = first; i < std::min(side.rows.size(), side.index + rows_after + 1); ++i) {
    const ScreenRow& row = side.rows[i];
    if (i == side.index && marked) {
      const MarkedRow parts = mark_row(side, 300);
      html += fmt::format("<span class=here>{}<mark>{}</mark>{}{}</span>", escape(parts.before),
                          escape(parts.at), escape(parts.after), typed(parts.typed));
    } else {
      html += escape(shorten(row.printed.substr(0, row.printed.find('\n')), 200)) + typed(row.typed) + "\n";
    }
  }
  if (side.index >= side.rows.size())
    html += marked ? "<span class=here><mark>(end of output)</mark></span>" : "(end of output)";
  return html + "</pre></figure>";
}

std::string dialogues_html(const CaseResult& each, const Fault& fault) {
  if (fault.kind == Fault::Kind::file) return "";
  Fault placed = fault;
  if (fault.kind == Fault::Kind::ending) placed.at.expected = std::min(fault.at.actual, fault.at.expected);
  const Excerpt excerpt = excerpt_of(each, placed);
  const bool marked = fault.kind != Fault::Kind::exit_code;
  std::string html = "<div class=pair>" + side_html(excerpt.expected, "Expected", marked) +
                     side_html(excerpt.actual, "Actual", marked) + "</div>";
  if (!each.actual.errors.empty())
    html += "<figure><figcaption>stderr</figcaption><pre>" + escape(shorten(each.actual.errors, 600)) +
            "</pre></figure>";
  return html;
}

std::string source_html(std::string_view role, const SourceLine& source) {
  return fmt::format("<p class=source>{} {}:{}<code>{}</code></p>", role, escape(source.file), source.line,
                     escape(source.text));
}

std::string mistake_html(const Mistake& mistake, const Result& result) {
  const CaseResult& example = result.cases[mistake.example];
  std::string html =
      fmt::format("<section class=mistake><h4>{}</h4><p class=quiet>In {}. Shown here: {}.</p>{}",
                  escape(mistake.fault.message), reach_of(mistake, result), escape(example.wanted.name),
                  dialogues_html(example, mistake.fault));
  for (const Pointer& pointer : mistake.pointers) html += source_html(pointer.role, pointer.source);
  for (const std::string& note : mistake.notes) html += "<p>" + escape(note) + "</p>";
  if (const std::string hint = hint_for(mistake, result); !hint.empty())
    html += "<p>Hint: " + escape(hint) + "</p>";
  return html + "</section>";
}

std::string rules_html(const Result& result) {
  std::string html;
  for (const RuleResult& rule : result.rules) {
    const std::string cost = rule.deduction > 0 ? fmt::format(" (−{})", number_text(rule.deduction)) : "";
    const std::string detail =
        rule.is_broken() ? fmt::format("{}:{}: {}", rule.file, rule.line, rule.message) : rule.message;
    html += fmt::format("<li><b class={}>{}</b> {}{} <span class=quiet>{}</span>",
                        !rule.passed   ? "quiet"
                        : *rule.passed ? "good"
                                       : "bad",
                        !rule.passed   ? "–"
                        : *rule.passed ? "✓"
                                       : "✗",
                        rule.name, cost, escape(detail));
  }
  return html.empty() ? "" : "<h3>Rules</h3><ul class=plain>" + html + "</ul>";
}

std::string cases_html(const Result& result, Audience audience) {
  std::string failed;
  Strings passed;
  double hidden_score = 0;
  double hidden_points = 0;
  std::size_t dialogues = 0;
  for (const CaseResult& each : result.cases) {
    if (each.wanted.hidden && audience == Audience::student) {
      hidden_score += each.score;
      hidden_points += each.wanted.points;
    } else if (each.passed()) {
      passed.push_back(escape(each.wanted.name));
    } else {
      const std::string line = fmt::format("<b class=bad>✗</b> {} <span class=quiet>{}</span>",
                                           escape(each.wanted.name), escape(summary_of(each)));
      const bool shown = !each.judgement.faults.empty() && ++dialogues <= most_other_dialogues;
      failed += !shown ? "<li>" + line
                       : fmt::format("<li><details><summary>{}</summary>{}{}</details>", line,
                                     dialogues_html(each, each.judgement.faults.front()),
                                     each.source ? source_html("See", *each.source) : "");
    }
  }
  std::string html = "<h3>Cases</h3><ul class=plain>" + failed;
  if (!passed.empty())
    html += fmt::format(
        "<li><details><summary><b class=good>✓</b> {} passed</summary><p class=quiet>{}</p></details>",
        plural(passed.size(), "case"), join(passed, ", "));
  if (hidden_points > 0)
    html += fmt::format("<li>Cases that are not shown: {} of {} points.", number_text(hidden_score),
                        number_text(hidden_points));
  return html + "</ul>";
}

}  // namespace

std::string result_html(const Result& result, const Strings& facts, Audience audience) {
  Strings about{result.candidate};
  append(about, facts);
  std::string html = fmt::format("<p class=score><b class={}>{}</b> / {}</p><p class=quiet>{}</p>",
                                 result.is_perfect() ? "good" : "bad", number_text(result.score),
                                 number_text(result.max_score), escape(join(about, " · ")));
  for (const std::string& note : result.notes) html += "<p>" + escape(note) + "</p>";
  if (!result.ungradable.empty()) html += "<p class=flag>" + escape(result.ungradable) + "</p>";
  if (!result.built)
    return html + "<h3>No case was run</h3><pre tabindex=0>" +
           escape(join(first_messages(result.build_log, 40), "\n")) + "</pre>" + rules_html(result);
  if (!result.mistakes.empty())
    html += fmt::format("<h3>{} to fix</h3>", plural(result.mistakes.size(), "thing"));
  for (std::size_t i = 0; i < std::min(result.mistakes.size(), most_mistakes); ++i)
    html += mistake_html(result.mistakes[i], result);
  return html + rules_html(result) + cases_html(result, audience);
}

std::string feedback_page(const std::string& title, const std::string& body, const std::string& suite) {
  return fill(
      pages::feedback_html,
      {{"title", escape(title)}, {"suite", escape(suite)}, {"style", pages::style_css}, {"body", body}});
}

bool is_feedback_page(std::string_view page) {
  return contains(page.substr(0, 500), R"(<meta name="generator" content="grader">)");
}

void write_overview_page(const Sink& write, const Json& data, std::size_t students,
                         const std::function<std::string(std::size_t)>& details_of) {
  constexpr std::string_view slot = "{{data}}";
  const std::size_t at = pages::overview_html.find(slot);
  write(fill(pages::overview_html.substr(0, at),
             {{"suite", escape(data["suite"].get<std::string>())}, {"style", pages::style_css}}));
  write(data_block("data", data));
  for (std::size_t i = 0; i < students; ++i) write(data_block(fmt::format("details-{}", i), details_of(i)));
  write(fill(pages::overview_html.substr(at + slot.size()), {{"script", pages::overview_js}}));
}

}  // namespace grader
