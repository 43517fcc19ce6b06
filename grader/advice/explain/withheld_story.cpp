#include "explain/withheld_story.hpp"

#include "explain/snippets.hpp"
#include "judge/matcher.hpp"
#include "judge/rows.hpp"
#include "sketch/outline.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

using How = Withheld::How;

bool is_in_own_code(const std::string& name, const Submission& submission) {
  return std::ranges::any_of(submission.files, [&](const auto& file) {
    return has(names_in(file.second.text, submission.language.syntax), name);
  });
}

// Empty for one that the program may have made up.
std::string known_exception(const std::string& type, const Submission& submission) {
  static const Strings usual = words_of(
      "AssertionError AttributeError EOFError FileNotFoundError ImportError IndexError KeyError "
      "ModuleNotFoundError NameError OverflowError RecursionError RuntimeError StopIteration TypeError "
      "UnboundLocalError ValueError ZeroDivisionError "
      "ArithmeticException ArrayIndexOutOfBoundsException ClassCastException ConcurrentModificationException "
      "FileNotFoundException IllegalArgumentException IllegalStateException IndexOutOfBoundsException "
      "InputMismatchException NegativeArraySizeException NoSuchElementException NullPointerException "
      "NumberFormatException StackOverflowError StringIndexOutOfBoundsException "
      "domain_error invalid_argument length_error logic_error out_of_range runtime_error");
  const std::string name = type.substr(type.find_last_of(":.$") + 1);
  return has(usual, name) || is_in_own_code(name, submission) ? name : "";
}

// One that the student lacks, or else that the complaint names. A function says more than its class.
std::string need_behind(const std::string& complaint, const Known& known) {
  const Strings said = names_in(replace_all(replace_all(complaint, "'", " "), "\"", " "), {});
  const auto rank = [&](const std::string& each) {
    const std::string name = name_in_signature(each);
    const bool is_named = has(said, name);
    const bool is_lacking = !is_in_own_code(name, known.submission);
    return std::tuple(is_lacking, is_named, is_named && contains(each, "("));
  };
  if (known.needed.empty()) return "";
  const std::string likeliest = std::ranges::max(known.needed, {}, rank);
  return rank(likeliest) == std::tuple(false, false, false) ? "" : likeliest;
}

std::optional<Place> own_line(const std::optional<Place>& place, const Known& known) {
  return place && has_line(known.submission, *place) ? place : std::nullopt;
}

Fault withheld_fault(const Case& wanted, Fault::Kind kind, const Withheld& what, Position at = {}) {
  return {.kind = kind,
          .what = what,
          .likeness = {Likeness::Family::withheld,
                       static_cast<int>(what.how),
                       {what.how == How::result ? "" : shape_of(what.due), what.needed},
                       subject_of(wanted)},
          .at = at,
          .snippet = wanted.snippet};
}

// The expected dialogue stands for the part of the output that matched it, since a pattern matches anything.
void tell_matched_part(CaseStory& story, const Transcript& run, Position end) {
  const Expectation& expected = story.wanted.expected;
  Transcript& shown = story.actual;
  shown.output = expected.output.substr(0, end.expected);
  const std::size_t read = Rows(run.output, run.typed).typed_by(end.actual);
  for (const TypedLine& line : expected.typed) {
    if (line.offset <= end.expected && shown.typed.size() < read) shown.typed.push_back(line);
  }
  if (end.actual < run.output.size()) shown.output += "(not shown)";
}

Withheld withheld_ending(CaseStory& story, const Transcript& run, const Known& known) {
  Transcript& shown = story.actual;
  shown.ending = run.exited() ? Ending(Exited{1}) : run.ending;
  Withheld what{.how = How::ending};
  if (const auto& error = run.uncaught) {
    what.due = known_exception(error->type, known.submission);
    shown.uncaught = {.type = what.due, .place = own_line(error->place, known)};
    if (!error->place) what.needed = need_behind(error->message, known);
  }
  what.ending = {shown.ending, shown.uncaught, story.wanted.conditions.limits};
  return what;
}

Withheld withheld_from(const Fault& fault, const Case& wanted) {
  switch (fault.kind) {
    case Fault::Kind::order: return {How::order};
    case Fault::Kind::file: return {How::file, fault.file.file};
    case Fault::Kind::exit_code:
      return std::holds_alternative<NotWaiting>(fault.what)
                 ? Withheld{How::order}
                 : Withheld{How::status, wanted.exit_code == any_failing_status
                                             ? "other than 0"
                                             : std::to_string(wanted.exit_code.value_or(0))};
    case Fault::Kind::result:
      return wanted.raises.empty() ? Withheld{How::result, wanted.returns.value_or("")}
                                   : Withheld{How::exception, wanted.raises};
    default: return {How::ruling};
  }
}

}  // namespace

CaseStory withheld_story(const Case& wanted, const Built& failed, const Known& known) {
  const auto error = std::ranges::find_if(failed.diagnostics, &Diagnostic::is_error);
  Diagnostic first = error != failed.diagnostics.end() ? *error : Diagnostic{};
  if (failed.unfit) first = {.text = failed.unfit->subject + " " + failed.unfit->text};
  if (failed.unfit && !failed.set_aside.empty()) first = failed.set_aside.front();
  const Withheld what{.how = How::build,
                      .needed = first.place ? "" : need_behind(first.text, known),
                      .place = own_line(first.place ? first.place : first.reached_from, known)};
  return {.wanted = wanted, .faults = {withheld_fault(wanted, Fault::Kind::build, what)}};
}

CaseStory withheld_story(const Case& wanted, const Transcript& run, Verdict verdict, const Known& known) {
  if (run.unfit) return withheld_story(wanted, {.unfit = run.unfit}, known);
  CaseStory story{wanted, {.drew_by_chance = run.drew_by_chance}, verdict};
  if (run.ruling) story.actual.ruling = {.kind = run.ruling->kind};
  if (verdict == Verdict::pass || verdict == Verdict::not_run) return story;

  const std::vector<Fault> faults = story_of(wanted, run, verdict).faults;
  const auto ending = std::ranges::find(faults, Fault::Kind::ending, &Fault::kind);
  const Fault& fault = ending != faults.end() ? *ending : faults.at(0);
  // How a loose case was restated tells of the output, so nothing of that is shown.
  if (wanted.is_loose()) {
    const Withheld what =
        fault.kind == Fault::Kind::ending ? withheld_ending(story, run, known) : withheld_from(fault, wanted);
    story.actual.output = "(not shown)";
    story.faults.push_back(withheld_fault(wanted, fault.kind, what));
    return story;
  }
  const Expectation& expected = wanted.expected;
  const auto mismatch = wanted.is_played()
                            ? std::optional(Position{})
                            : Matcher(expected, run.output, wanted.comparison, run.typed).mismatch();
  Position end = fault.kind == Fault::Kind::order
                     ? fault.at
                     : mismatch.value_or(Position{expected.output.size(), run.output.size()});
  end.expected = character_start(expected.output, std::min(end.expected, expected.output.size()));
  tell_matched_part(story, run, end);

  const std::string row(Rows(expected.output, expected.typed).row(end.expected));
  const Withheld what = fault.kind == Fault::Kind::ending ? withheld_ending(story, run, known)
                        : fault.kind != Fault::Kind::output
                            ? withheld_from(fault, wanted)
                            : Withheld{.how = end.actual < run.output.size() ? How::output : How::early_end,
                                       .due = row,
                                       .offset = end.actual};
  Fault& told =
      story.faults.emplace_back(withheld_fault(wanted, fault.kind, what, {end.expected, end.expected}));
  if (what.how == How::output) told.blamed = end.expected;
  if (mismatch && told.is_in_dialogue() && !wanted.is_played())
    story.divergence = divergence_at(told, expected.output, story.actual.output, told.at);
  return story;
}

}  // namespace grader
