#include "cli/class_options.hpp"
#include "term/publish_term.hpp"

namespace grader {
namespace {

int run_term(const Invocation& call) {
  call.out << publish_term(call.operands[0], call.required("out"), roster_file_from(call), jobs_from(call));
  return exit_well;
}

}  // namespace

Command term_command() {
  return {"term",
          "add up a term's results folders into a gradebook",
          {"TERM.yaml --out DIR"},
          "term.yaml --out gradebook --roster grades.csv",
          1,
          1,
          {{"out", "DIR", "the folder for gradebook.csv, term.json and index.html"},
           roster_option,
           {"column", "TITLE", "the sheet's column for the totals, if it lacks the term's name"},
           out_of_option},
          run_term};
}

}  // namespace grader
