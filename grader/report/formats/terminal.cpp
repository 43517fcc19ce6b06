#include "report/formats/terminal.hpp"

#include <fmt/format.h>

#include <array>

#include "report/excerpt.hpp"
#include "report/formats/format.hpp"
#include "report/word_build_errors.hpp"
#include "report/word_steps.hpp"
#include "report/word_suspects.hpp"
#include "report/wording.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t width = 100;
constexpr std::size_t mistakes_in_full = 3;
constexpr std::size_t mistakes_in_brief = 3;

// Select Graphic Rendition codes.
enum class Ink { bold = 1, faint = 2, red = 31, green = 32, yellow = 33, cyan = 36 };

class Page {
 public:
  Page(const Result& result, const TextStyle& style) : result_(result), style_(style) {}

  std::string take() { return std::move(text_); }

  void summary() {
    if (style_.keeps_total_secret) {
      line("Some cases are hidden until the grades are published.");
      if (!result_.built && result_.grounds.has_program) line("The program does not build.");
    } else {
      line(paint(result_.is_perfect() ? Ink::green : Ink::red,
                 fmt::format("{}: {}", visible(result_.candidate), headline(result_))));
    }
    const bool is_plain = std::ranges::all_of(result_.breakdown, &Reason::is_for_cases);
    if (!style_.keeps_total_secret && has_marks()) is_plain ? groups() : breakdown();
    remarks();
  }

  void remarks() {
    for (const std::string& note : result_.notes) paragraph("Note: " + visible(note), "");
    if (!result_.ungradable.empty()) paragraph(visible(result_.ungradable), "");
    if (!result_.built) build_failure();
  }

  void mistakes() {
    const auto& all = result_.mistakes;
    if (!all.empty()) paragraph(things_to_fix(result_, mistakes_in_full), "");
    const std::size_t count = have_one_cause(all) && !style_.verbose ? 1 : all.size();
    for (std::size_t i = 0; i < count; ++i) {
      const std::string label = count == 1 ? "" : fmt::format("{}. ", i + 1);
      if (i <= mistakes_in_full || style_.verbose) line("");
      if (i < mistakes_in_full || style_.verbose) {
        mistake(all[i], label, count == 1 ? 6 : 3);
      } else if (i < mistakes_in_full + mistakes_in_brief) {
        line(fmt::format("{}{} ({})", label, shorten(word(all[i].fault).message, width),
                         reach_of(all[i], result_)));
      }
    }
    const auto hidden = std::ranges::count_if(result_.cases, [&](const CaseStory& each) {
      return each.wanted.hidden && !each.passed() && has_marks() &&
             (each.verdict != Verdict::not_run || result_.ungradable.empty());
    });
    if (hidden > 0)
      line(fmt::format("\n{} {}; hidden cases show no details.",
                       plural(static_cast<std::size_t>(hidden), "hidden case"),
                       hidden == 1 ? "fails" : "fail"));
    if (count > mistakes_in_full && !style_.verbose && !style_.is_sent_back)
      line("Add --verbose to see everything.");
  }

  void mistake(const Mistake& mistake, const std::string& label, std::size_t context) {
    const CaseStory& example = result_.cases[mistake.example];
    paragraph(label + word(mistake.fault).message, "", Ink::bold);
    evidence(example, mistake.fault, context);
    for (const Pointer& pointer : mistake.pointers) source(word(pointer.role), pointer.source);
    for (const std::string& note : notes_of(mistake)) paragraph(visible(note), "  ");
    if (style_.shows_steps)
      steps(mistake, &mistake - result_.mistakes.data() < static_cast<long>(mistakes_in_full));
    suspects(mistake, label.empty() || style_.verbose ? 3 : 1);
    if (const std::string hint = hint_for(mistake, result_); !hint.empty())
      paragraph("Hint: " + visible(replace_all(hint, "\n", " ")), "  ");
    if (style_.rerun) line("  Run this case again: " + visible(style_.rerun(example.wanted.name)));
  }

  void failed_case(const CaseStory& each) {
    const auto& faults = each.faults;
    paragraph(summary_of(each), "  ");
    if (faults.empty()) return;
    evidence(each, faults.front(), 6);
    if (each.source) source("See", *each.source);
    if (!each.wanted.hint.empty())
      paragraph("Hint: " + visible(replace_all(each.wanted.hint, "\n", " ")), "  ");
  }

  void steps(const Mistake& mistake, bool were_wanted) {
    if (mistake.steps.empty() && (!were_wanted || mistake.fault.kind == Fault::Kind::build)) return;
    line(paint(Ink::faint, "  " + heading_of_steps(mistake)));
    for (const StepRow& row : rows_of_steps(mistake)) line("    " + row.code + paint(Ink::cyan, row.changes));
  }

  void suspects(const Mistake& mistake, std::size_t most) {
    for (const Suspect* each : suspects_to_show(mistake, most)) {
      source(lead_in(*each), each->source);
      paragraph(visible(reason_for(*each)), "    ");
    }
    if (!mistake.fix) return;
    line(fmt::format("  With this change, every {} passes:",
                     fix_omits_hidden_cases(mistake) ? "public case" : "case that was run"));
    for (const std::string& text : lines_of_fix(*mistake.fix))
      line("    " + paint(text.starts_with('+')   ? Ink::green
                          : text.starts_with('-') ? Ink::red
                                                  : Ink::faint,
                          text));
  }

  void rules() {
    Strings unchecked;
    bool first = true;
    for (const RuleResult& rule : result_.rules) {
      if (!rule.passed) unchecked.push_back(rule.name);
      if (!rule.is_broken()) continue;
      if (std::exchange(first, false)) line("");
      const std::string cost = rule.deduction > 0 ? fmt::format(" (-{})", number_text(rule.deduction)) : "";
      const std::string place =
          rule.has_a_place() ? place_words(visible(rule.file), rule.line, rule.cell) + ": " : "";
      line(fmt::format("{} {}{}", paint(Ink::yellow, fmt::format("Rule {}{}:", rule.name, cost)), place,
                       visible(shorten(rule.message, 200))));
    }
    if (!unchecked.empty() && result_.built)
      paragraph(fmt::format("Rules not checked, at no cost: {}.", join(unchecked, ", ")), "");
  }

  void breakdown() {
    for (const Reason& each : result_.breakdown) {
      const std::size_t start = text_.size();
      paragraph(visible(each.reason), std::string(9, ' '));
      text_.replace(start, 7, fmt::format("{:>7}", points_text(each)));
    }
  }

  void tool() {
    if (result_.tool) line(paint(Ink::faint, "Checked with " + visible(result_.tool->description()) + "."));
  }

  void every_case() {
    line("");
    for (const CaseStory& each : result_.cases) {
      line(paint(each.passed() ? Ink::green : Ink::red, fmt::format("{:<13}", name_of(each.verdict))) +
           visible(each.wanted.name));
      if (!each.passed() && result_.built) failed_case(each);
    }
  }

 private:
  [[nodiscard]] bool has_marks() const { return result_.built || result_.was_any_case_run(); }

  [[nodiscard]] std::string paint(Ink ink, const std::string& text) const {
    return style_.colour && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text)
                                          : text;
  }

  void build_failure() {
    line("");
    const BuildError* error = result_.fatal_error();
    if (error != nullptr) {
      paragraph(visible(word(*error)), "", Ink::bold);
      source("At", error->source);
      if (!style_.verbose && style_.rerun)
        line("Mend that first. Add --verbose to see the compiler's own messages.");
      if (!style_.verbose) return;
      line("");
    }
    for (const std::string& message : first_messages(result_, style_.verbose ? 1000 : 14))
      line("  " + message);
  }

  void groups() {
    std::size_t widest = 0;
    for (const GroupResult& group : result_.groups)
      widest = std::max(widest, display_width(visible(group.mark.name)));
    for (const GroupResult& group : result_.groups) {
      const std::string name = visible(group.mark.name);
      const std::string score = number_text(group.mark.score) + "/" + number_text(group.mark.max_score);
      line(fmt::format("  {}{} {:>8}  {}", name, std::string(widest - display_width(name), ' '), score,
                       paint(Ink::faint, state_of(group))));
    }
  }

  void line(std::string_view text) { text_.append(text) += '\n'; }

  // Quoted text is never broken, since its spacing may be the point.
  void paragraph(std::string_view text, const std::string& indent, std::optional<Ink> ink = std::nullopt) {
    for (std::string lead = indent; !text.empty(); lead = indent + "  ") {
      std::size_t cut = text.size();
      bool quoted = false;
      for (std::size_t i = 0;
           text.size() > width + 10 && i < text.size() && (i <= width || cut == text.size()); ++i) {
        quoted = quoted != (text[i] == '"');
        if (text[i] == ' ' && !quoted) cut = i;
      }
      line(lead + (ink ? paint(*ink, std::string(text.substr(0, cut))) : std::string(text.substr(0, cut))));
      text.remove_prefix(std::min(cut + 1, text.size()));
    }
  }

  [[nodiscard]] std::string typed_text(const std::optional<std::string>& typed) const {
    return typed ? paint(Ink::cyan, "<<" + *typed + ">>") : "";
  }

  void source(std::string_view role, const SourceLine& where) {
    line(fmt::format("  {} {}:  {}", role, visible(where.where()),
                     paint(Ink::bold, visible(replace_all(where.text, "\t", " ")))));
  }

  void evidence(const CaseStory& each, const Fault& fault, std::size_t context) {
    const Strings behind = lines_behind(fault);
    const bool has_dialogue =
        fault.is_in_dialogue() &&
        !(fault.snippet && fault.kind == Fault::Kind::ending && each.actual.output.empty());
    if (!has_dialogue || !behind.empty())
      line(paint(Ink::faint,
                 fmt::format("  In case {}{}", visible(each.wanted.name), behind.empty() ? "." : ":")));
    for (const std::string& text : behind) line("      " + text);
    if (!has_dialogue && fault.kind == Fault::Kind::ending && !each.actual.uncaught)
      errors(each.actual.errors);
    if (!has_dialogue) return;
    // A player's reasons may lie well back.
    if (each.wanted.is_played()) context = style_.verbose ? 200 : 14;
    const Excerpt excerpt = excerpt_of(each, fault);
    const bool compared = fault.kind == Fault::Kind::output || fault.kind == Fault::Kind::order;
    const std::size_t end = compared ? excerpt.actual.index : excerpt.actual.rows.size();
    line(paint(Ink::faint,
               fmt::format("  {}{}:", behind.empty() ? "In case " + visible(each.wanted.name) : "It prints",
                           each.actual.typed.empty() ? "" : ", with typed input <<like this>>")));
    if (end > context) line("              ...");
    for (std::size_t i = end - std::min(end, context); i < end; ++i) {
      const ScreenRow& row = excerpt.actual.rows[i];
      const std::string_view printed = std::string_view(row.printed).substr(0, row.printed.find('\n'));
      line("              " + visible(shorten(printed, width)) +
           typed_text(row.typed ? std::optional(visible(shorten(*row.typed, width / 2))) : std::nullopt));
    }
    if (compared) comparison(excerpt);
    if (!compared && end == 0) line("              (nothing was printed)");
    if (fault.kind == Fault::Kind::ruling)
      line(paint(Ink::red, "    stopped   " + shorten(word(fault).message, width)));
    const bool ended_badly =
        !(each.actual.exited_with(0) || each.actual.left_waiting) || fault.cause == Cause::missing_output;
    // An exception has been named, with its line.
    if (ended_badly && !is_slip(fault.cause) && (style_.verbose || !each.actual.uncaught))
      errors(each.actual.errors);
  }

  void comparison(const Excerpt& excerpt) {
    std::array<std::size_t, 2> columns{};
    for (const bool wanted : {true, false}) {
      const Side& side = wanted ? excerpt.expected : excerpt.actual;
      const MarkedRow row = mark_row(side, width + 20);
      columns.at(wanted ? 0 : 1) = display_width(row.before);
      const std::string shown =
          side.index < side.rows.size()
              ? row.before + paint(wanted ? Ink::green : Ink::red, row.at) + row.after + typed_text(row.typed)
              : paint(Ink::faint, "(end of output)");
      line((wanted ? "    expected  " : "    actual    ") + shown);
    }
    line(std::string(14 + columns[1], ' ') + paint(Ink::red, "^"));
  }

  void errors(std::string_view errors) {
    const Strings lines = lines_of(trim(errors));
    const std::size_t most = style_.verbose ? 20 : 3;
    for (std::size_t i = 0; i < lines.size() && i <= most; ++i)
      line((i == 0 ? "    stderr    " : "              ") + visible(shorten(lines[i], width)));
  }

  const Result& result_;
  const TextStyle& style_;
  std::string text_;
};

}  // namespace

std::string text_report(const Result& result, const TextStyle& style) {
  Page page(result, style);
  page.summary();
  page.mistakes();
  page.rules();
  if (style.verbose) page.every_case();
  page.tool();
  return page.take();
}

std::string text_findings(const Result& result) {
  const TextStyle style{.is_sent_back = true};
  Page page(result, style);
  page.remarks();
  page.mistakes();
  page.rules();
  return page.take();
}

Format text_format() {
  return {"text",
          [](const Result& result, const Surroundings& around) { return text_report(result, around.style); }};
}

std::string case_details(const Result& result, std::size_t index) {
  const TextStyle plain;
  Page page(result, plain);
  page.failed_case(result.cases[index]);
  const auto mistake =
      std::ranges::find_if(result.mistakes, [&](const Mistake& each) { return has(each.leads, index); });
  if (mistake != result.mistakes.end()) page.suspects(*mistake, 1);
  return page.take();
}

std::string mistake_details(const Result& result, const Mistake& mistake, const TextStyle& style) {
  Page page(result, style);
  page.mistake(mistake, "", 12);
  return page.take();
}

}  // namespace grader
