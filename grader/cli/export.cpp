#include <fmt/format.h>

#include "cli/command.hpp"
#include "pack/pack.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

int run_export(const Invocation& call) {
  const std::string& kind = call.operands[0];
  if (!one_of(kind, {"student", "gradescope"}))
    fail("cannot export {}; {}", in_quotes(kind), suggest(kind, {"student", "gradescope"}));
  const fs::path out = call.required("out");
  const auto examiner =
      open_examiner(call, with_rubric_option(call, load_suite(call.operands[1])), Whose::own_work);
  examiner->complete_cases();
  examiner->require_passing_reference();
  write_pack(kind == "student" ? PackKind::student : PackKind::gradescope, examiner->suite(), out);
  call.out << fmt::format("Wrote {}. {}\n", visible(out.native()),
                          kind == "student" ? "Students unpack it and run `sh check FILE`."
                                            : "Upload it as the assignment's autograder.");
  for (const std::string& sentence :
       kind == "student" ? differences_of_student_pack(examiner->suite()) : Strings{})
    call.out << visible(sentence) << "\n";
  if (examiner->suite().rubric.late)
    call.out << "It does not apply `late`, since only a download says when work was handed in.\n";
  return exit_well;
}

}  // namespace

Command export_command() {
  return {"export",
          "pack a suite for students, or as a Gradescope autograder",
          {"student|gradescope SUITE --out FILE"},
          "student lab1 --out lab1-check.zip",
          2,
          2,
          with_running_options({{"out", "FILE", "the archive to write: .zip or .tar.gz"}, rubric_option}),
          run_export};
}

}  // namespace grader
