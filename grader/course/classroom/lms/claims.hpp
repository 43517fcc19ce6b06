#pragma once

// What the names in a download say.

#include <set>

#include "classroom/archive.hpp"
#include "model/roll.hpp"
#include "text/decode.hpp"

namespace grader {

struct Claim {
  // A receipt is the LMS's own paperwork.
  enum class Kind { file, receipt, link };

  // Empty for a receipt that is about the whole class.
  std::string student;
  std::string full_name;
  // Attempts are in the order of this text.
  std::string attempt;
  // The name that the student gave the file.
  std::string file;
  std::optional<Instant> handed_in;
  std::optional<bool> late;
  Kind kind = Kind::file;
  // The file stands for its student, under their name.
  bool renamed = false;
  // A number for the upload, which grows with time.
  long long upload = 0;
  std::string assignment;
  // The HTML of what the student typed into a text box, if this entry holds that.
  std::optional<std::string> typed;
  std::string return_address;
  // Why this attempt cannot be marked, through no fault of the student.
  std::string doubt;
  // The student gets what is sent to that address under the name of a zip.
  bool is_returned_zipped = false;
  // Which of several downloads it is from, if the LMS does not name attempts.
  std::string part;
};

struct ClaimedEntry {
  const Entry* entry;
  Claim claim;
};

// One for each entry; nothing for an entry whose name does not fit.
using Claims = std::vector<std::optional<Claim>>;

// The entries of a download, with their names less any folder around them all.
struct Entries {
  const Strings& names;
  const std::vector<Entry>& entries;
  const Spool& spool;
  // The file that students were asked for, if the suite says.
  const std::string& asked;
  // Those of the grade sheet, if there is one.
  const std::set<std::string>& known_keys;
  const std::function<bool(const std::string&)>& is_source;

  // Empty for an entry that could not be read.
  [[nodiscard]] std::string text_of(std::size_t index) const {
    return entries[index].content ? decode(spool.get(*entries[index].content)).text : "";
  }
};

}  // namespace grader
