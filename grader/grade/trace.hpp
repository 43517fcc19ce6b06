#pragma once

#include "compile/debug_info.hpp"
#include "grade/subject.hpp"

namespace grader {

// Something that the shim saw in a traced run; shim/settings.h lists the kinds.
struct TraceEvent {
  char kind = 0;
  std::size_t value = 0;
  // How much had been printed before it.
  std::size_t offset = 0;
  std::vector<std::uint64_t> addresses;
};

struct Trace {
  Transcript transcript;
  std::vector<TraceEvent> events;

  [[nodiscard]] const TraceEvent* writer_of(std::size_t offset) const;
  [[nodiscard]] std::vector<const TraceEvent*> all(char kind) const;
};

// Runs a case again, traced. `earlier` is how it went the first time.
Trace trace_run(Subject& subject, const Case& wanted, const Transcript& earlier);

// The student's own lines among some addresses, innermost first.
std::vector<Place> places_of(const std::vector<std::uint64_t>& addresses, const DebugInfo& debug);
// The start of the innermost loop that all of these events happened in.
std::optional<Place> loop_around(const std::vector<const TraceEvent*>& events, const DebugInfo& debug,
                                 const Submission& submission);

}  // namespace grader
