#include "grade/explain.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "grade/mistakes.hpp"
#include "grade/sanitizer.hpp"
#include "grade/seeds.hpp"
#include "judge/rows.hpp"
#include "shim/settings.h"

#include "source/tokens.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t most_mistakes_traced = 10;

class Explainer {
 public:
  Explainer(Result& result, Subject& subject, Subject* reference)
      : result_(result),
        subject_(subject),
        reference_(reference),
        submission_(subject.candidate().submission()) {}

  void explain(Mistake& mistake) {
    const CaseResult& example = result_.cases[mistake.example];
    const Build& build = subject_.build_for(example.wanted);
    if (!build.program.native || is_bulk(example.wanted) || mistake.fault.kind == Fault::Kind::exit_code ||
        mistake.fault.kind == Fault::Kind::file)
      return;
    const Trace& trace = trace_of(mistake.example);
    debug_ = build.debuggable ? &debug_info(build) : nullptr;
    if (mistake.fault.kind == Fault::Kind::ending) {
      explain_ending(mistake, example, trace);
      return;
    }
    point_at_statement(mistake, example, trace);
    if (is_cosmetic(mistake.fault.cause) || mistake.fault.kind != Fault::Kind::output) return;
    if (!explain_uninitialised(mistake, example)) explain_seed(mistake, example, trace);
  }

  // Other statements may print the same wrong text, so a second case is asked before the line is given for
  // all: the one in which that text shows most often.
  void share_source(Mistake& mistake) {
    if (mistake.pointers.empty() || mistake.leads.empty()) return;
    const SourceLine source = mistake.pointers.front().source;
    const CaseResult& example = result_.cases[mistake.example];
    const std::size_t blamed = mistake.fault.blamed.value_or(0);
    const Rows rows(example.actual.output, example.actual.typed);
    const std::string_view row = rows.row(blamed);
    const std::size_t other = std::ranges::max(mistake.leads, {}, [&](std::size_t index) {
      return std::tuple(!result_.cases[index].wanted.hidden,
                        starts_of(row, result_.cases[index].actual).size(), index != mistake.example);
    });
    CaseResult& witness = result_.cases[other];
    bool agreed = true;
    if (mistake.fault.kind == Fault::Kind::output && mistake.fault.blamed && !is_bulk(witness.wanted) &&
        witness.wanted.hidden == example.wanted.hidden) {
      Mistake there{.fault = witness.judgement.faults.front(), .example = other};
      debug_ = &debug_info(subject_.build_for(witness.wanted));
      const Trace& trace = trace_of(other);
      point_at_statement(there, witness, trace);
      if (!there.pointers.empty()) witness.source = there.pointers.front().source;
      agreed = witness.source == source;
      if (is_cosmetic(mistake.fault.cause)) point_at_twins(mistake, trace, row, blamed - rows.start(blamed));
    }
    for (const std::size_t index : mistake.leads) {
      if (agreed || index == mistake.example) result_.cases[index].source = source;
    }
  }

 private:
  static std::vector<std::size_t> starts_of(std::string_view row, const Transcript& transcript) {
    const Rows rows(transcript.output, transcript.typed);
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < transcript.output.size(); at = rows.end(at)) {
      if (rows.between(at, rows.end(at)) == row) starts.push_back(at);
    }
    return starts;
  }

  void point_at_twins(Mistake& mistake, const Trace& trace, std::string_view row, std::size_t column) const {
    constexpr std::size_t most_pointers = 3;
    for (const std::size_t start : starts_of(row, trace.transcript)) {
      const auto stack = places(trace.writer_of(start + column));
      if (stack.empty() || mistake.pointers.size() >= most_pointers) continue;
      if (!has_pointer_to(mistake, source_line(*submission_, stack.front().file, stack.front().line)))
        point(mistake, "Also printed by", stack.front());
    }
  }

  static bool has_pointer_to(const Mistake& mistake, const SourceLine& source) {
    return std::ranges::find(mistake.pointers, source, &Pointer::source) != mistake.pointers.end();
  }

  const Trace& trace_of(std::size_t index) {
    const CaseResult& each = result_.cases[index];
    if (!traces_.contains(index)) traces_.emplace(index, trace_run(subject_, each.wanted, each.actual));
    return traces_.at(index);
  }

  const DebugInfo& debug_info(const Build& build) {
    return debug_infos_.try_emplace(build.program.identity, build.program.executable, *submission_)
        .first->second;
  }

  void point(Mistake& mistake, std::string role, const Place& place) const {
    mistake.pointers.push_back({std::move(role), source_line(*submission_, place.file, place.line)});
  }

  [[nodiscard]] std::vector<Place> places(const TraceEvent* event) const {
    return event == nullptr || debug_ == nullptr ? std::vector<Place>{}
                                                 : places_of(event->addresses, *debug_);
  }

  void point_at_statement(Mistake& mistake, const CaseResult& example, const Trace& trace) const {
    const Fault& fault = mistake.fault;
    if (!fault.blamed) return;
    // Tracing turns buffering off, which can reorder the output of a program that mixes libraries.
    if (trace.transcript.output.substr(0, *fault.blamed + 1) !=
        example.actual.output.substr(0, *fault.blamed + 1))
      return;
    const auto stack = places(trace.writer_of(*fault.blamed));
    if (stack.empty()) return;
    point(mistake,
          *fault.blamed < fault.at.actual && !is_cosmetic(fault.cause) ? "Last printed by" : "Printed by",
          stack.front());
    if (fault.kind == Fault::Kind::order) return point_at_read(mistake, trace);
    // A helper that prints whatever it is given has no text of its own to mend.
    if (stack.size() > 1 && !contains(mistake.pointers.front().source.text, "\""))
      point(mistake, "Called from", stack[1]);
  }

  void point_at_read(Mistake& mistake, const Trace& trace) const {
    const auto& typed = trace.transcript.typed;
    const std::size_t index = mistake.fault.typed_line;
    const bool is_late = index >= typed.size() || mistake.fault.blamed < mistake.fault.at.actual;
    if (is_late) return suggest_leftover_enter(mistake);
    if (typed[index].offset > mistake.fault.at.actual) {
      mistake.notes.emplace_back(
          "The prompt is printed in time, but stays in a buffer. Flush it, and do not untie cin.");
      return;
    }
    // The reads before it at the same point were the ones that were due.
    const auto reads = trace.all(SHIM_EVENT_READ);
    const auto found = std::find_if(reads.rbegin(), reads.rend(), [&](const TraceEvent* read) {
      return read->offset == typed[index].offset;
    });
    const auto stack = places(found == reads.rend() ? nullptr : *found);
    if (stack.empty()) return;
    if (mistake.fault.is_surplus_read) mistake.pointers.clear();
    point(mistake, "Read by", stack.front());
    static const RE2 greedy_format(R"re(scanf\w*\s*\(\s*"[^"]*(?: |\\n)")re", RE2::Latin1);
    if (RE2::PartialMatch(mistake.pointers.back().source.text, greedy_format))
      mistake.notes.emplace_back(
          "A space or \\n at the end of a scanf format waits for the next answer too; delete it.");
  }

  void suggest_leftover_enter(Mistake& mistake) const {
    static const RE2 takes_enter(R"("%c|\b(?:getline|getchar|fgets|gets|gets_s|cin\.get)\s*\()", RE2::Latin1);
    if (mistake.fault.typed_line == 0 || submission_ == nullptr ||
        !RE2::PartialMatch(submission_->text_of(submission_->main()), takes_enter))
      return;
    mistake.notes.emplace_back(
        "If it does read here, it may be getting the Enter left over from the last answer. Skip that with "
        "scanf(\" %c\") or cin >> ws; fflush(stdin) does not.");
  }

  void explain_ending(Mistake& mistake, const CaseResult& example, const Trace& trace) {
    if (debug_ == nullptr) return;
    const Ending& ending = example.actual.ending;
    if (std::holds_alternative<Signalled>(ending) || ending == Ending(Stopped::memory)) {
      const auto crashes = trace.all(SHIM_EVENT_CRASH);
      const auto stack = places(crashes.empty() ? nullptr : crashes.front());
      if (!stack.empty()) point(mistake, "Crashed at", stack.front());
      if (std::holds_alternative<Signalled>(ending)) {
        sanitize(mistake, example);
        mention_warning(mistake, subject_.build_for(example.wanted), true);
      }
      return;
    }
    auto events = trace.all(ending == Ending(Stopped::output) ? SHIM_EVENT_WRITE : SHIM_EVENT_SAMPLE);
    if (ending == Ending(Stopped::wall_time)) {
      if (const auto stack = places(events.empty() ? nullptr : events.front()); !stack.empty())
        point(mistake, "Waiting at", stack.front());
      return;
    }
    events.erase(events.begin(), events.begin() + static_cast<std::ptrdiff_t>(events.size() / 2));
    if (const auto loop = loop_around(events, *debug_, *submission_))
      point(mistake, "Stuck in the loop at", *loop);
    if (mistake.pointers.empty() && !events.empty()) {
      std::set<Place> seen;
      for (const TraceEvent* event : events) {
        if (const auto stack = places(event); !stack.empty()) seen.insert(stack.front());
      }
      if (!seen.empty()) point(mistake, "Stuck near", *seen.begin());
    }
  }

  void sanitize(Mistake& mistake, const CaseResult& example) {
    if (!sanitized_) sanitized_ = subject_.variant({.sanitize = true});
    const std::string report = sanitizer_report(*sanitized_, example.wanted);
    if (report.empty()) return;
    const auto finding =
        read_sanitizer_report(report, debug_info(sanitized_->build_for(example.wanted)), *submission_);
    if (!finding) return;
    mistake.notes.push_back(finding->sentence);
    if (!finding->place) return;
    const SourceLine found = source_line(*submission_, finding->place->file, finding->place->line);
    if (has_pointer_to(mistake, found)) return;
    // For a crash, where the damage is done matters more than where it came to light.
    if (mistake.fault.kind == Fault::Kind::ending) mistake.pointers.clear();
    mistake.pointers.push_back({"Goes wrong at", found});
  }

  // For a crash, a warning bears on it only if it is about the very line.
  bool mention_warning(Mistake& mistake, const Build& build, bool same_line_only) const {
    auto warnings = diagnostics_in(build.log, "warning");
    // First those about a variable of the line that is pointed at.
    std::stable_partition(warnings.begin(), warnings.end(), [&](const Diagnostic& warning) {
      const auto quoted = split(warning.text, '\'');
      return quoted.size() > 2 && !mistake.pointers.empty() &&
             std::ranges::any_of(tokenize(mistake.pointers.front().source.text),
                                 [&](const Token& token) { return token.text == quoted[1]; });
    });
    for (const Diagnostic& warning : warnings) {
      const auto file = own_file(*submission_, warning.file);
      if (!file || !contains(warning.text, "uninitialized")) continue;
      const bool same_line =
          !mistake.pointers.empty() && mistake.pointers.front().source.line == warning.line;
      if (same_line_only && !same_line) continue;
      mistake.notes.push_back(fmt::format("The compiler warns at line {}: {}.", warning.line,
                                          warning.text.substr(0, warning.text.find(" [-W"))));
      return true;
    }
    return false;
  }

  // If the result changes with what was left in memory, the program reads memory that it never set.
  bool explain_uninitialised(Mistake& mistake, const CaseResult& example) {
    RunRequest request = request_for(example.wanted);
    request.uninitialised_byte = 0;
    const std::size_t through = line_end(example.actual.output, mistake.fault.at.actual);
    const bool changed = subject_.run(example.wanted, request).output.substr(0, through) !=
                         example.actual.output.substr(0, through);
    if (submission_ == nullptr || debug_ == nullptr) return false;
    if (!changed) {
      const bool warned =
          mention_warning(mistake, subject_.build_for(example.wanted), mistake.fault.cause != Cause::number);
      return warned || (looks_like_garbage(example, mistake.fault) && mention_analysis(mistake, example));
    }
    mistake.notes.emplace_back(
        "The result depends on memory that was never set: look for an uninitialised variable.");
    if (!mention_warning(mistake, subject_.build_for(example.wanted), false))
      mention_analysis(mistake, example);
    sanitize(mistake, example);
    return true;
  }

  static bool looks_like_garbage(const CaseResult& example, const Fault& fault) {
    constexpr std::size_t digits_of_an_address = 5;
    return fault.cause == Cause::number &&
           number_length(std::string_view(example.actual.output).substr(fault.at.actual)) >=
               number_length(std::string_view(example.wanted.expected.output).substr(fault.at.expected)) +
                   digits_of_an_address - 1;
  }

  bool mention_analysis(Mistake& mistake, const CaseResult& example) {
    if (!analysed_) analysed_ = subject_.variant({.analyse = true});
    return mention_warning(mistake, analysed_->build_for(example.wanted), false);
  }

  void explain_seed(Mistake& mistake, const CaseResult& example, const Trace& trace) {
    const bool stands_alone = mistake.fault.recovered && (mistake.fault.cause == Cause::extra_output ||
                                                          mistake.fault.cause == Cause::missing_output);
    const bool may_be_random =
        example.wanted.conditions.rand.is_supplied() || !trace.all(SHIM_EVENT_DRAW).empty();
    if (reference_ == nullptr || stands_alone || !may_be_random) return;
    const Build& build = reference_->build_for(example.wanted);
    if (!build.ok || !build.program.native) return;
    const Trace model = trace_run(*reference_, example.wanted, {});
    const Expectation& expected = example.wanted.expected;
    const auto counterparts = Matcher(expected, model.transcript.output, example.wanted.comparison)
                                  .counterparts({}, mistake.fault.at.expected);
    if (counterparts.empty()) return;
    const auto seed = compare_seeding(model, trace, {counterparts.front(), mistake.fault.at.actual},
                                      example.wanted.conditions.clock.value_or(default_clock));
    if (!seed) return;
    mistake.fault.cause = Cause::random_seed;
    mistake.fault.title = seed->title;
    mistake.fault.message = seed->message;
    if (const auto stack = places(seed->call); !stack.empty()) {
      mistake.pointers.resize(std::min<std::size_t>(mistake.pointers.size(), 1));
      point(mistake, seed->call->kind == SHIM_EVENT_SEED ? "Seeded at" : "Drawn at", stack.front());
    }
    for (const std::size_t index : mistake.leads) {
      auto& divergence = result_.cases[index].judgement.divergence;
      if (!divergence) continue;
      divergence->cause = Cause::random_seed;
      divergence->message =
          index == mistake.example
              ? seed->message
              : fmt::format("Your program gets other random numbers, through {}.", seed->title);
    }
  }

  Result& result_;
  Subject& subject_;
  Subject* reference_;
  const Submission* submission_;
  const DebugInfo* debug_ = nullptr;
  std::map<std::string, DebugInfo> debug_infos_;
  std::map<std::size_t, Trace> traces_;
  std::unique_ptr<Subject> sanitized_;
  std::unique_ptr<Subject> analysed_;
};

}  // namespace

SourceLine source_line(const Submission& submission, const std::string& file, int line) {
  const Strings lines = lines_of(submission.text_of(file));
  const auto index = static_cast<std::size_t>(line - 1);
  return {submission.shown(file), line, index < lines.size() ? shorten(trim(lines[index]), 160) : ""};
}

void explain(Result& result, Subject& subject, Subject* reference, bool with_hidden) {
  Explainer explainer(result, subject, reference);
  for (std::size_t i = 0; i < std::min(result.mistakes.size(), most_mistakes_traced); ++i) {
    Mistake& mistake = result.mistakes[i];
    if (!with_hidden && result.cases[mistake.example].wanted.hidden) continue;
    explainer.explain(mistake);
    explainer.share_source(mistake);
  }
  join_by_source(result.mistakes, result.cases);
}

}  // namespace grader
