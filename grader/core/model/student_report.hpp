#pragma once

#include <cstdint>
#include <utility>

#include "model/grounds.hpp"
#include "model/language.hpp"
#include "model/place.hpp"
#include "model/roll.hpp"

namespace grader {

// A mark as it was published, with enough of its grounds to say why a later one differs.
struct Standing {
  // Nothing for work that could not be graded.
  std::optional<double> score;
  bool built = false;
  // A character for each case: the digit of its verdict, and whether it earned anything.
  std::string verdicts;
  std::string earned;
  Strings broken_rules;
  std::string source_digest;
  // It waits for a person, so it goes into no sheet.
  bool is_provisional = false;
  // The points of each item of the breakdown.
  std::vector<std::pair<std::string, double>> items;

  [[nodiscard]] std::optional<double> final_score() const { return is_provisional ? std::nullopt : score; }

  FIELDS(Standing, score, built, verdicts, earned, broken_rules, source_digest, is_provisional, items);
};

// A student's line in the reports on a class.
struct StudentRow {
  Handin handin;
  std::optional<bool> late;
  std::string status;
  Standing standing;
  // By the item that puts a price on it.
  std::vector<std::pair<std::string, std::string>> mistakes;
  // Why there is no mark, if there is none.
  std::string trouble;
  std::string note;
  // The manual items that nobody has marked, and the items that were decided for another program.
  Strings unmarked;
  Strings stale;
  // From 1.
  std::size_t attempt_number = 1;
  bool has_program = true;

  // One edit that makes every case pass, as the lines that go and come. Empty if none was found.
  std::string fix;

  FIELDS(StudentRow, handin, late, status, standing, mistakes, trouble, note, unmarked, stale, attempt_number,
         has_program, fix);
};

// A submission's files as one text.
struct Listing {
  std::string text;
  Syntax syntax;
  // Each with its number of lines.
  std::vector<std::pair<std::string, int>> files;

  // Those that the program does not use.
  Strings unused;

  // Of the notebooks among them.
  std::map<std::string, CellStarts> cells;

  FIELDS(Listing, text, syntax, files, unused, cells);
};

// A program from an earlier class, or one that was found online.
struct OlderProgram {
  std::string name;
  Listing listing;

  FIELDS(OlderProgram, name, listing);
};

// A mistake or a broken rule in words.
struct Label {
  std::string item;
  std::string for_class;
  std::string for_student;
  // No run that the student may see shows it.
  bool is_hidden = false;
  // In place of `for_student`, where that tells more than their own report does.
  std::string in_public;

  FIELDS(Label, item, for_class, for_student, is_hidden, in_public);
};

// What it takes to mark one attempt and to list it.
struct Brief {
  Grounds grounds;
  std::string candidate;
  // One of: graded, build-error, no-source, needs-review, grader-error.
  std::string status;
  bool built = false;
  std::string trouble;
  std::string note;
  std::vector<Label> labels;
  std::string source_digest;

  std::string fix;

  // By case, a hash of what a run printed where that was wrong. Otherwise 0.
  std::vector<std::uint64_t> wrong_outputs;

  std::string trouble_for_student;

  FIELDS(Brief, grounds, candidate, status, built, trouble, note, labels, source_digest, fix, wrong_outputs,
         trouble_for_student);
};

// A JSON value as CBOR. A class's are carried about far more often than they are looked into.
struct PackedJson {
  std::string cbor;

  FIELDS(PackedJson, cbor);
};

// What the reports say of one attempt.
struct Writings {
  PackedJson result;   // for results.json
  PackedJson details;  // for the overview
  // By case, why it failed.
  Strings summaries;
  std::string feedback;  // HTML for the student
  std::string plain_feedback;

  FIELDS(Writings, result, details, summaries, feedback, plain_feedback);
};

// All of the reports on one attempt that no points bear on. It is made from the evidence, and kept only so
// that new points are quick.
struct Writeup {
  // Of all that it depends on.
  std::string key;
  Brief brief;
  Listing listing;
  Writings writings;
  // A mark that has no evidence behind it, and so cannot be worked out again. The writings then have their
  // points in them, and the feedback is a whole page.
  std::optional<StudentRow> settled;

  FIELDS(Writeup, key, brief, listing, writings, settled);
};

}  // namespace grader
