#pragma once

#include "os/files.hpp"
#include "store/saved.hpp"

namespace grader {

// What earlier releases left in a results folder's `state`, as today's values. Only ResultsFolder asks. A
// folder that is opened for reading must stay as it is, so each file is converted as it is read. Each
// function gives nothing for what is damaged.

inline constexpr std::string_view marker_of_format_1 = "grader-results-1";

// Format 1 kept a student's finished reports in place of evidence. Release 2 merged those into its own
// folders as a FinishedRecord.
struct FinishedReports {
  StudentRow row;
  std::string json;
  std::string details;   // HTML for the instructor
  std::string feedback;  // the student's own page
  Listing listing;

  FIELDS(FinishedReports, row, json, details, feedback, listing);
};

struct FinishedRecord {
  FinishedReports finished;

  FIELDS(FinishedRecord, finished);
};

// Release 2 kept a write-up's JSON as text. `case_fields` and `summaries` have a line for each case.
struct TextWriteup {
  std::string key;
  Brief brief;
  Listing listing;
  std::string json;
  std::string case_fields;
  std::string summaries;
  std::string details;
  std::string feedback;
  std::string plain_feedback;

  FIELDS(TextWriteup, key, brief, listing, json, case_fields, summaries, details, feedback, plain_feedback);
};

// A manifest once held all of its starters as one text.
struct JoinedStarters {
  std::string starter;

  FIELDS(JoinedStarters, starter);
};

// Both releases told a language by its comments and its compiler. These are called for each such value that
// is read.
inline void bring_up_to_date(Syntax& syntax) {
  if (syntax.blocks == Syntax::Blocks::unsaid && syntax.line_comment != "//")
    syntax.blocks = Syntax::Blocks::indented;
}

inline void bring_up_to_date(Language& language) {
  if (language.name == "python") language.imports = Imports::modules;
  if (language.name == "java") language.imports = Imports::classes;
  if (language.is_linked()) language.imports = Imports::headers;
}

// Nothing too if the record holds no evidence.
std::optional<Record> record_of_any_release(const std::string& slot, std::string_view sealed);
// From the sealed write-up, or else from the sealed record, if that has finished reports.
std::optional<Writeup> writeup_of_an_earlier_release(const std::string& slot, std::string_view writeup,
                                                     std::string_view record);
std::optional<Manifest> manifest_of_any_release(const fs::path& state);

// Makes a folder of format 1 fit to write in. Its marker is renamed, so a lock on that still holds.
void migrate_format_1(const fs::path& state, std::string_view new_marker);

}  // namespace grader
