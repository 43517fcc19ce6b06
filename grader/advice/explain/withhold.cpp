#include "explain/withhold.hpp"

#include "explain/withheld_story.hpp"
#include "judge/matcher.hpp"
#include "judge/rows.hpp"
#include "sketch/outline.hpp"

namespace grader {
namespace {

bool says_too(const std::vector<Diagnostic>& list, const Diagnostic& said) {
  return std::ranges::any_of(list, [&](const Diagnostic& each) {
    return each.severity == said.severity && each.place == said.place && each.text == said.text;
  });
}

// All but the tools' words.
Built outline_of_build(const Built& mixed) {
  return {.ok = mixed.ok,
          .source_is_empty = mixed.source_is_empty,
          .stopped = mixed.stopped,
          .units = mixed.units,
          .used = mixed.used,
          .left_out = mixed.left_out,
          .forgiven = mixed.forgiven,
          .own_engine = mixed.own_engine,
          .out_of_reach = mixed.out_of_reach,
          .can = mixed.can,
          .lack = mixed.lack,
          .absent_files = mixed.absent_files,
          .absent_constants = mixed.absent_constants,
          .unclear_constants = mixed.unclear_constants,
          .unfit = mixed.unfit ? std::optional(Unfit{}) : std::nullopt};
}

// Nothing if it failed, and not as the student's own files do.
std::optional<Built> in_own_words(const Built& mixed, const Built& own) {
  Built shown = outline_of_build(mixed);
  std::ranges::copy_if(own.set_aside, std::back_inserter(shown.set_aside),
                       [&](const Diagnostic& each) { return says_too(mixed.set_aside, each); });
  if (mixed.lack != Built::Lack::none || mixed.stopped || mixed.source_is_empty) return shown;
  if (mixed.unfit) {
    shown.unfit = own.unfit;
    return mixed.unfit == own.unfit ? std::optional(shown) : std::nullopt;
  }
  if (own.ok == mixed.ok) shown.log = own.log;
  std::ranges::copy_if(own.diagnostics, std::back_inserter(shown.diagnostics), [&](const Diagnostic& each) {
    return each.is_error() ? says_too(mixed.diagnostics, each)
                           : each.place && has(mixed.used, each.place->file);
  });
  const auto error = std::ranges::find_if(mixed.diagnostics, &Diagnostic::is_error);
  const bool fails_alike =
      error == mixed.diagnostics.end() ? mixed.log == own.log : says_too(own.diagnostics, *error);
  return mixed.ok || fails_alike ? std::optional(shown) : std::nullopt;
}

// The run of the student's own files, for as long as the two agree. Nothing if they part before the end of
// the first wrong row.
std::optional<Transcript> in_own_words(const Case& wanted, Transcript mixed, const Transcript& own) {
  mixed.errors = own.errors;
  if (mixed == own) return own;
  const auto wrong = Matcher(wanted.expected, mixed.output, wanted.comparison, mixed.typed).mismatch();
  if (!wrong || wanted.is_played() || wanted.is_loose() || mixed.unfit) return std::nullopt;
  auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(mixed.output, own.output).in1 - mixed.output.begin());
  const auto [one, other] = std::ranges::mismatch(mixed.typed, own.typed);
  if (one != mixed.typed.end()) shared = std::min(shared, one->offset);
  if (other != own.typed.end()) shared = std::min(shared, other->offset);
  const Rows rows(mixed.output, mixed.typed);
  if (!rows.is_boundary(shared)) shared = rows.start(shared);
  if (shared <= wrong->actual) return std::nullopt;
  Transcript start{.output = own.output.substr(0, shared),
                   .typed = {own.typed.begin(), other},
                   .ending = Stopped::diverged,
                   .drew_by_chance = mixed.drew_by_chance};
  std::erase_if(start.typed, [&](const TypedLine& line) { return line.offset > shared; });
  return start;
}

}  // namespace

Withholdings withhold_mixed_builds(Evidence& evidence, const Suite& suite, const Grounds& grounds) {
  Withholdings withheld;
  if (!evidence.submission || evidence.builds.empty() || !suite.has_mixed_builds()) return withheld;
  const Submission& submission = *evidence.submission;
  const Evidence mixed{.builds = std::exchange(evidence.builds, {}),
                       .build_of = std::exchange(evidence.build_of, {})};
  const Evidence alone = evidence.alone.empty() ? Evidence{} : std::move(evidence.alone.front());
  evidence.alone.clear();
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    const Case& wanted = suite.cases[i];
    const Built& built = mixed.built_for(wanted.name);
    if (!suite.is_mixed(wanted)) {
      evidence.add_build(wanted.name, built);
      continue;
    }
    const auto needed = evidence.needed_by_reference.find(wanted.group);
    const Known known{submission, needed == evidence.needed_by_reference.end() ? Strings{} : needed->second};
    const auto shown =
        in_own_words(built, alone.build_of.contains(wanted.name) ? alone.built_for(wanted.name) : Built{});
    evidence.add_build(wanted.name, shown.value_or(outline_of_build(built)));
    if (!shown) withheld[wanted.name] = withheld_story(wanted, built, known);
    const auto run = evidence.runs.find(wanted.name);
    if (run == evidence.runs.end()) continue;
    Transcript& transcript = run->second.transcript;
    const auto own_run = alone.runs.find(wanted.name);
    if (auto own = own_run == alone.runs.end()
                       ? std::nullopt
                       : in_own_words(wanted, transcript, own_run->second.transcript)) {
      transcript = std::move(*own);
    } else {
      withheld[wanted.name] = withheld_story(wanted, transcript, grounds.verdicts.at(i), known);
      transcript = withheld.at(wanted.name).actual;
    }
  }
  return withheld;
}

Probe own_part_of(const Probe& probe, const Submission& submission) {
  std::map<std::string, Strings> names;
  for (const auto& [name, file] : submission.files)
    names[name] = names_in(file.text, submission.language.syntax);
  // A trace has the same few lines many times over.
  std::map<Place, bool> lines;
  const auto is_own = [&](const Place& place) {
    if (!lines.contains(place)) lines[place] = has_line(submission, place);
    return lines.at(place);
  };
  Probe part{.tried = probe.tried};
  std::ranges::copy_if(probe.events, std::back_inserter(part.events), [&](const Event& each) {
    return each.kind != Event::Kind::seed && each.kind != Event::Kind::draw &&
           std::ranges::all_of(each.stack, is_own);
  });
  std::ranges::copy_if(probe.steps, std::back_inserter(part.steps), [&](const Step& each) {
    return is_own(each.place) && (each.variable.empty() || has(names.at(each.place.file), each.variable));
  });
  return part;
}

}  // namespace grader
