#include "explain/statements.hpp"

#include <re2/re2.h>

#include <set>
#include <tuple>
#include <variant>

#include "explain/leads.hpp"
#include "explain/trace.hpp"
#include "judge/rows.hpp"
#include "sketch/syntax_tree.hpp"

namespace grader {
namespace {

using Role = Pointer::Role;

std::vector<std::size_t> starts_of(std::string_view row, const Transcript& transcript) {
  const Rows rows(transcript.output, transcript.typed);
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < transcript.output.size(); at = rows.end(at)) {
    if (rows.between(at, rows.end(at)) == row) starts.push_back(at);
  }
  return starts;
}

void point_at_twins(Mistake& mistake, const Probe& trace, std::string_view row, std::size_t column,
                    const Inquiry& inquiry) {
  constexpr std::size_t most_pointers = 3;
  for (const std::size_t start : starts_of(row, trace.transcript)) {
    if (mistake.pointers.size() >= most_pointers) return;
    const auto line = inquiry.line_at(place_of(writer_of(trace, start + column)));
    if (line && !points_at(mistake, *line)) mistake.pointers.push_back({Role::also_printed, *line});
  }
}

void point_at_read(Mistake& mistake, const Misorder& order, const Probe& trace, const Inquiry& inquiry) {
  static const RE2 takes_enter(R"("%c|\b(?:getline|getchar|fgets|gets|gets_s|cin\.get)\s*\()", RE2::Latin1);
  static const RE2 greedy_format(R"re(scanf\w*\s*\(\s*"[^"]*(?: |\\n)")re", RE2::Latin1);
  const auto& typed = trace.transcript.typed;
  const auto& submission = inquiry.evidence.submission;
  if (order.typed_line >= typed.size() || mistake.fault.blamed < mistake.fault.at.actual) {
    if (order.typed_line > 0 && submission && submission->language.is_linked() &&
        RE2::PartialMatch(submission->text_of(submission->main()), takes_enter))
      mistake.remarks.emplace_back(Advice::leftover_enter);
    return;
  }
  const std::size_t asked = typed[order.typed_line].offset;
  if (asked > mistake.fault.at.actual) {
    mistake.remarks.emplace_back(Advice::unflushed_prompt);
    return;
  }
  // The reads before it at the same point were the ones that were due.
  const auto reads = events_of(trace, Event::Kind::read);
  const auto found =
      std::find_if(reads.rbegin(), reads.rend(), [&](const Event* read) { return read->offset == asked; });
  const auto line = inquiry.line_at(place_of(found == reads.rend() ? nullptr : *found));
  if (!line) return;
  if (order.how == Misorder::How::surplus) mistake.pointers.clear();
  mistake.pointers.push_back({Role::read, *line});
  if (RE2::PartialMatch(line->text, greedy_format)) mistake.remarks.emplace_back(Advice::greedy_scanf);
}

}  // namespace

void point_within_statement(Mistake& mistake, const Inquiry& inquiry) {
  const auto& submission = inquiry.evidence.submission;
  if (mistake.pointers.empty() || !submission || !is_textual(mistake)) return;
  const SourceLine traced = mistake.pointers.front().source;
  const auto place = inquiry.place_of(traced);
  if (!place) return;
  const SyntaxTree tree = syntax_tree_of(submission->text_of(place->file), submission->language.syntax);
  const Statement* statement = tree.leaf_at(place->line);
  if (statement == nullptr || tree.line_of(statement->span) == tree.last_line_of(statement->span)) return;
  const auto guesses = guesses_for(mistake, inquiry);
  if (guesses.empty() || guesses.front().place.file != place->file ||
      tree.leaf_at(guesses.front().place.line) != statement)
    return;
  mistake.pointers.front().source = source_line(*submission, guesses.front().place);
  for (const std::size_t index : mistake.leads) {
    if (inquiry.cases[index].source == traced) inquiry.cases[index].source = mistake.pointers.front().source;
  }
}

void point_at_statement(Mistake& mistake, const Probe& trace, const Inquiry& inquiry) {
  const Fault& fault = mistake.fault;
  if (!fault.blamed) return;
  const std::size_t blamed = *fault.blamed;
  // Tracing turns buffering off, which can reorder the output of a program that mixes libraries.
  if (trace.transcript.output.substr(0, blamed + 1) !=
      inquiry.cases[mistake.example].actual.output.substr(0, blamed + 1))
    return;
  const Event* writer = writer_of(trace, blamed);
  inquiry.point(mistake,
                blamed < fault.at.actual && !is_slip(fault.cause) ? Role::last_printed : Role::printed,
                place_of(writer));
  if (mistake.pointers.empty()) return;
  if (const auto* order = std::get_if<Misorder>(&fault.what))
    return point_at_read(mistake, *order, trace, inquiry);
  // A helper that prints whatever it is given has no text of its own to mend.
  if (writer->stack.size() > 1 &&
      mistake.pointers.front().source.text.find_first_of(
          inquiry.built_for(inquiry.cases[mistake.example]).can.lines ? "\"" : "\"'") == std::string::npos)
    inquiry.point(mistake, Role::called, writer->stack[1]);
}

void point_at_hang(Mistake& mistake, const Probe& trace, const Inquiry& inquiry) {
  const Ending& ending = inquiry.cases[mistake.example].actual.ending;
  auto events =
      events_of(trace, ending == Ending(Stopped::output) ? Event::Kind::write : Event::Kind::sample);
  if (events.empty() || !inquiry.evidence.submission) return;
  if (ending == Ending(Stopped::wall_time))
    return inquiry.point(mistake, Role::waiting, place_of(events.front()));
  events.erase(events.begin(), events.begin() + std::ssize(events) / 2);
  inquiry.point(mistake, Role::stuck_in_loop, loop_around(events, *inquiry.evidence.submission));
  std::set<Place> seen;
  for (const Event* event : events) {
    if (const auto place = place_of(event)) seen.insert(*place);
  }
  if (mistake.pointers.empty() && !seen.empty()) inquiry.point(mistake, Role::stuck_near, *seen.begin());
}

// Other statements may print the same wrong text, so a second case is asked before the line is given for
// all: the one in which that text shows most often.
void share_source(Mistake& mistake, const Inquiry& inquiry) {
  if (mistake.pointers.empty() || mistake.leads.empty()) return;
  std::vector<CaseStory>& cases = inquiry.cases;
  const SourceLine source = mistake.pointers.front().source;
  const CaseStory& example = cases[mistake.example];
  const std::size_t blamed = mistake.fault.blamed.value_or(0);
  const Rows rows(example.actual.output, example.actual.typed);
  const std::string_view row = rows.row(blamed);
  const std::size_t other = std::ranges::max(mistake.leads, {}, [&](std::size_t index) {
    return std::tuple(!cases[index].wanted.hidden, starts_of(row, cases[index].actual).size(),
                      index != mistake.example);
  });
  CaseStory& witness = cases[other];
  const bool can_testify = mistake.fault.kind == Fault::Kind::output && mistake.fault.blamed &&
                           witness.wanted.hidden == example.wanted.hidden;
  bool agreed = true;
  if (const Probe* trace = can_testify ? inquiry.trace_of(witness) : nullptr) {
    Mistake there{.fault = witness.faults.front(), .example = other};
    point_at_statement(there, *trace, inquiry);
    if (!there.pointers.empty()) witness.source = there.pointers.front().source;
    agreed = witness.source == source;
    if (is_slip(mistake.fault.cause))
      point_at_twins(mistake, *trace, row, blamed - rows.start(blamed), inquiry);
  }
  for (const std::size_t index : mistake.leads) {
    if (agreed || index == mistake.example) cases[index].source = source;
  }
}

}  // namespace grader
