#pragma once

#include <map>

#include "model/evidence.hpp"
#include "model/student_report.hpp"
#include "model/suite.hpp"

namespace grader {

// All that the grader keeps on disk for itself.

// One student, in a results folder.
struct Record {
  // Of everything that the evidence depends on. Empty when the student must be examined again regardless.
  std::string key;
  Evidence evidence;
  // Why the grader could not gather it, if it could not.
  std::string failure;

  FIELDS(Record, key, evidence, failure);
};

// The sheet that was last filled in, and a digest of the marks in it.
struct Upload {
  std::string file;
  std::string marks;
  // The roster that it was made from, so that a review can fill it in again.
  std::string roster_name;
  std::string roster;
  std::string column;

  // From --out-of.
  std::optional<double> out_of;

  FIELDS(Upload, file, marks, roster_name, roster, column, out_of);
};

struct DecidedFor {
  // A digest of the program that the person had before them.
  std::string program;
  // How many rows there were for that student and item. One more confirms the decision.
  std::size_t rows = 0;

  FIELDS(DecidedFor, program, rows);
};

// The class as a whole. All shards of one run have the same, but for `shard` and what was published.
struct Manifest {
  // Complete, less the files that programs are given.
  Suite suite;
  double max_score = 0;
  Roll roll;
  Shard shard;
  // The roll's deadline is from --due, and not the rubric's.
  bool due_was_given = false;
  // The build that graded it, and digests of what that was given.
  std::string grader;
  std::string options_digest;
  std::string suite_digest;
  std::string submissions_digest;
  // What was published.
  std::map<std::string, Standing> standings;
  std::optional<Upload> upload;
  // adjustments.csv, as it was read.
  std::string adjustments;
  // By a digest of each decision in force.
  std::map<std::string, DecidedFor> decided_for;
  // Every one that a student has had, since a price may outlast its mistake.
  Strings known_mistakes;
  // The text of each file that students were given.
  Strings starters;
  // By language, for those that were handed in.
  std::map<std::string, Tool> tools;

  // Without it every mark is settled, and the suite has only its names.
  [[nodiscard]] bool has_evidence() const { return !grader.empty(); }
  // For whoever would mark the class afresh. The error starts with `these`.
  void require_evidence(std::string_view these) const;

  FIELDS(Manifest, suite, max_score, roll, shard, due_was_given, grader, options_digest, suite_digest,
         submissions_digest, standings, upload, adjustments, decided_for, known_mistakes, starters, tools);
};

using OlderPrograms = std::vector<OlderProgram>;

// Transcripts by the key of their run.
using Dialogues = std::map<std::string, Transcript>;

// For FileSet, Suite, Writeup and the types above: CBOR, behind a checksum that covers the key too. So
// damage, or a file under the wrong name, reads as nothing.
template <typename Value>
std::string seal(const std::string& key, const Value& value);
template <typename Value>
std::optional<Value> unseal(const std::string& key, std::string_view sealed);

// The brief of a sealed Writeup, without the time that it takes to read the rest.
std::optional<Brief> unseal_brief(const std::string& key, std::string_view sealed);

// The body of a sealed file, if its checksum is right.
std::optional<std::string_view> checked_body(const std::string& key, std::string_view sealed);

}  // namespace grader
