#pragma once

#include <deque>
#include <map>

#include "model/probe.hpp"
#include "model/submission.hpp"

namespace grader {

// One case, put to one program.
struct Run {
  // Of the program, the input, the conditions and the sandbox.
  std::string key;
  // If what was expected had a say in when the run ended, the digest of that.
  std::string watched_for;
  Transcript transcript;

  FIELDS(Run, key, watched_for, transcript);
};

// All that was seen of one candidate: no points, and no sentences of ours. Verdicts, marks, explanations and
// reports are functions of this and the suite.
struct Evidence {
  // As the user named it.
  std::string label;
  // Nothing for a program that came built.
  std::optional<Submission> submission;
  // More than one only if cases need the source built in different ways. None if nothing was handed in.
  std::vector<Built> builds;
  // By the name of the case.
  std::map<std::string, Run> runs;
  // A list that grows leaves its items where they are, so they can be pointed at meanwhile.
  std::deque<Probe> probes;

  // The first build that failed, or else the first.
  [[nodiscard]] const Built& built() const {
    static const Built nothing;
    const auto failed = std::ranges::find(builds, false, &Built::ok);
    return failed != builds.end() ? *failed : builds.empty() ? nothing : builds.front();
  }
  [[nodiscard]] const Probe* find(const Ask& ask) const {
    const auto found = std::ranges::find(probes, ask, &Probe::ask);
    return found == probes.end() ? nullptr : &*found;
  }
  FIELDS(Evidence, label, submission, builds, runs, probes);
};

}  // namespace grader
