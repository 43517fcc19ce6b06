#pragma once

// A download and a sheet go to the sheet for upload, with no program run.

#include "classroom/roster.hpp"
#include "support/values.hpp"

namespace grader::test {

// A program that is given this score out of 100.
std::string scoring(int score);

struct Upload {
  Roll roll;
  std::string sheet;
  RosterOutcome outcome;
};

// The suite is called "Lab 2".
Upload upload_from(const FileSet& download, const std::string& sheet,
                   std::optional<double> out_of = std::nullopt);

}  // namespace grader::test
