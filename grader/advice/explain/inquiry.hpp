#pragma once

#include <functional>

#include "explain/case_story.hpp"
#include "explain/mistakes.hpp"
#include "model/evidence.hpp"

namespace grader {

// Answers a question about the program, or gives null. One that is examining makes the run and adds it to the
// evidence; one that is reporting looks it up there.
using Prober = std::function<const Probe*(const Ask&)>;

// What the search for a mistake's line and cause goes by.
struct Inquiry {
  const Evidence& evidence;
  const Prober& prober;
  std::vector<CaseStory>& cases;

  [[nodiscard]] const Probe* ask(Ask::Kind kind, const CaseStory& story) const {
    return prober({kind, story.wanted.name});
  }
  [[nodiscard]] const Built& built_for(const CaseStory& story) const {
    return evidence.built_for(story.wanted.name);
  }

  [[nodiscard]] const Probe* trace_of(const CaseStory& story) const {
    const Abilities& can = built_for(story).can;
    return (can.trace || can.places) && !story.wanted.is_bulk() ? ask(Ask::Kind::trace, story) : nullptr;
  }
  // Nothing for a place that is not known.
  [[nodiscard]] std::optional<SourceLine> line_at(const std::optional<Place>& place) const {
    return place && evidence.submission ? std::optional(source_line(*evidence.submission, *place))
                                        : std::nullopt;
  }
  // The other way round.
  [[nodiscard]] std::optional<Place> place_of(const SourceLine& line) const {
    if (!evidence.submission) return std::nullopt;
    for (const auto& [name, file] : evidence.submission->files) {
      if (evidence.submission->shown(name) == line.file) return Place{name, line.line};
    }
    return std::nullopt;
  }
  void point(Mistake& mistake, Pointer::Role role, const std::optional<Place>& place) const {
    if (auto line = line_at(place)) mistake.pointers.push_back({role, std::move(*line)});
  }
};

inline bool points_at(const Mistake& mistake, const SourceLine& source) {
  return std::ranges::find(mistake.pointers, source, &Pointer::source) != mistake.pointers.end();
}

}  // namespace grader
