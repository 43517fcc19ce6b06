#pragma once

#include "model/probe.hpp"
#include "model/submission.hpp"

namespace grader {

// Questions about a traced run.

const Event* writer_of(const Probe& trace, std::size_t offset);
std::vector<const Event*> events_of(const Probe& trace, Event::Kind kind);

// The student's innermost line in an event, which may be null.
std::optional<Place> place_of(const Event* event);

// The start of the innermost loop that all of these events happened in.
std::optional<Place> loop_around(const std::vector<const Event*>& events, const Submission& submission);

}  // namespace grader
