#include "judge/prompts.hpp"

#include "judge/matcher.hpp"

namespace grader {
namespace {

// No further back than `earliest`.
std::size_t start_of_last_line(std::string_view text, std::size_t earliest, std::size_t end) {
  return earliest + (text.substr(earliest, end - earliest).rfind('\n') + 1);
}

// Such a pattern may stand for more than a prompt.
bool may_span_lines(const Expectation& expected, const Hole& hole) {
  return hole.reply || contains(expected.pattern(hole), "\\n") || contains(expected.pattern(hole), "(?s");
}

bool ends_with_a_reply(const Expectation& expected, std::size_t turn) {
  const auto& typed = expected.typed;
  if (turn > typed.size()) return false;
  const std::size_t start = turn == 0 ? 0 : typed[turn - 1].offset;
  const std::size_t end = turn < typed.size() ? typed[turn].offset : expected.output.size();
  const auto next = std::ranges::lower_bound(expected.holes, end, {}, &Hole::offset);
  return next != expected.holes.begin() && std::prev(next)->reply && std::prev(next)->offset >= start;
}

}  // namespace

void Cuts::add(std::size_t start, std::size_t end) {
  if (start >= end) return;
  cuts_.push_back({start, end, empty() ? 0 : cuts_.back().taken + cuts_.back().end - cuts_.back().start});
}

std::size_t Cuts::in_rest(std::size_t offset) const {
  const auto next = std::ranges::upper_bound(cuts_, offset, {}, &Cut::start);
  if (next == cuts_.begin()) return offset;
  const Cut& last = *std::prev(next);
  return offset - last.taken - (std::min(offset, last.end) - last.start);
}

std::size_t Cuts::in_whole(std::size_t offset) const {
  const auto next =
      std::ranges::upper_bound(cuts_, offset, {}, [](const Cut& cut) { return cut.start - cut.taken; });
  if (next == cuts_.begin()) return offset;
  const Cut& last = *std::prev(next);
  return offset + last.taken + (last.end - last.start);
}

void Cuts::take_out(std::string& output, std::vector<TypedLine>& typed) const {
  std::string rest;
  std::size_t from = 0;
  for (const Cut& cut : cuts_) {
    rest.append(output, from, cut.start - from);
    from = cut.end;
  }
  output = rest + output.substr(from);
  for (TypedLine& line : typed) line.offset = in_rest(line.offset);
}

Transcript Cuts::rest_of(Transcript run) const {
  take_out(run.output, run.typed);
  if (run.end_of_input_at) run.end_of_input_at = in_rest(*run.end_of_input_at);
  return run;
}

Expectation Cuts::rest_of(Expectation expected) const {
  take_out(expected.output, expected.typed);
  std::erase_if(expected.holes,
                [&](const Hole& hole) { return in_rest(hole.offset) == in_rest(hole.offset + hole.size); });
  for (Hole& hole : expected.holes) hole.offset = in_rest(hole.offset);
  return expected;
}

Cuts prompts_in(const Transcript& run, const Case& wanted) {
  Cuts cuts;
  std::size_t earliest = 0;
  const auto add = [&](std::size_t turn, std::size_t wait) {
    // The start of a flood is judged with all the lines that were typed during it.
    if (wait < earliest || wait > run.output.size()) return;
    if (!ends_with_a_reply(wanted.expected, turn))
      cuts.add(start_of_last_line(run.output, earliest, wait), wait);
    earliest = wait;
  };
  for (std::size_t i = 0; i < run.typed.size(); ++i) {
    if (run.typed[i].seen_waiting) add(i, run.typed[i].offset);
  }
  if (run.end_of_input_at) add(run.typed.size(), *run.end_of_input_at);
  if (run.left_waiting) add(run.typed.size(), run.output.size());
  return cuts;
}

Cuts prompts_in(const Expectation& expected, bool ends_with_one) {
  Cuts cuts;
  std::size_t earliest = 0;
  auto hole = expected.holes.begin();
  const auto add = [&](std::size_t wait) {
    std::size_t start = start_of_last_line(expected.output, earliest, wait);
    for (; hole != expected.holes.end() && hole->offset < wait; ++hole) {
      if (hole->offset < start || may_span_lines(expected, *hole))
        start = std::max(start, hole->offset + hole->size);
    }
    cuts.add(start, wait);
    earliest = wait;
  };
  for (const TypedLine& line : expected.typed) add(line.offset);
  if (ends_with_one) add(expected.output.size());
  return cuts;
}

void learn_prompts(const Transcript& model, Case& wanted) {
  Expectation& expected = wanted.expected;
  if (!wanted.comparison.ignore.prompts || wanted.form == Case::Form::texts || !expected.holes.empty())
    return;
  if (!expected.typed.empty()) {
    if (!model.end_of_input_at || expected.output != model.output) return;
    Cuts last;
    last.add(start_of_last_line(model.output, std::min(expected.typed.back().offset, *model.end_of_input_at),
                                *model.end_of_input_at),
             *model.end_of_input_at);
    expected = last.rest_of(expected);
    return;
  }
  const std::string rest = prompts_in(model, wanted).rest_of(model).output;
  if (Matcher(expected, rest, wanted.comparison).mismatch() &&
      !Matcher(expected, model.output, wanted.comparison).mismatch())
    expected.output = rest;
}

}  // namespace grader
