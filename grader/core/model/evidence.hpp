#pragma once

#include <deque>
#include <map>

#include "model/probe.hpp"
#include "model/submission.hpp"
#include "model/tool.hpp"

namespace grader {

// A file that a case wrote, for the instructor to look at. No verdict depends on it.
struct KeptFile {
  // Of a large one, only the start.
  std::string bytes;
  std::size_t size = 0;

  FIELDS(KeptFile, bytes, size);
};

// One case, put to one program.
struct Run {
  // Of the program, the input, the conditions and the sandbox.
  std::string key;
  // If what was expected had a say in when the run ended, the digest of that.
  std::string watched_for;
  Transcript transcript;
  std::map<std::string, KeptFile> kept;

  FIELDS(Run, key, watched_for, transcript, kept);
};

// A case, run again under the memory checker for a rule.
struct MemoryCheck {
  std::string key;
  std::optional<Misuse> misuse;

  FIELDS(MemoryCheck, key, misuse);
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

  // By the name of the case, for those whose build is not the first.
  std::map<std::string, std::size_t> build_of;
  // What the rules go by, if no case builds the submission as it is.
  std::optional<Built> inspection;
  std::map<std::string, MemoryCheck> memory_checks;
  // Nothing for a program that came built.
  std::optional<Tool> tool;

  // The rest is only for a student's report. This stands for `inspection`, with no hidden snippet in it.
  std::optional<Built> public_inspection;
  // At most one: public cases of mixed builds, put to the student's own files. `build_of` lists them all.
  std::vector<Evidence> alone;
  // By group, the signatures that the reference's part of its build needs.
  std::map<std::string, Strings> needed_by_reference;

  void add_build(const std::string& case_name, const Built& built) {
    const auto index = static_cast<std::size_t>(std::ranges::find(builds, built) - builds.begin());
    if (index == builds.size()) builds.push_back(built);
    if (index > 0) build_of[case_name] = index;
  }

  [[nodiscard]] const Built& built_for(const std::string& case_name) const {
    static const Built nothing;
    const auto found = build_of.find(case_name);
    return builds.empty() ? nothing : builds.at(found == build_of.end() ? 0 : found->second);
  }

  [[nodiscard]] const Built& inspected() const { return inspection ? *inspection : built_for(""); }

  // Whether any of the files got past the compiler.
  [[nodiscard]] bool has_built() const {
    return std::ranges::any_of(
        builds, [](const Built& each) { return each.ok || each.unfit || each.lack != Built::Lack::none; });
  }
  [[nodiscard]] const Probe* find(const Ask& ask) const {
    const auto found = std::ranges::find(probes, ask, &Probe::ask);
    return found == probes.end() ? nullptr : &*found;
  }
  FIELDS(Evidence, label, submission, builds, runs, probes, build_of, inspection, memory_checks,
         public_inspection, alone, needed_by_reference, tool);
};

}  // namespace grader
