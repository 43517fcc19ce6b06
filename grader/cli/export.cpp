#include "author/pack.hpp"
#include "cli/command.hpp"
#include "support/error.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

int run_export(const Invocation& call) {
  const std::string& kind = call.operands[0];
  if (!one_of(kind, {"student", "gradescope"}))
    fail("cannot export {}; {}", in_quotes(kind), suggest(kind, {"student", "gradescope"}));
  const fs::path out = call.required("out");
  const auto grader = open_grader(call, load_suite(call.operands[1]), Whose::own_work);
  grader->complete_cases();
  grader->require_passing_reference();
  write_pack(kind == "student" ? PackKind::student : PackKind::gradescope, grader->suite(), out);
  call.out << fmt::format("Wrote {}. {}\n", visible(out.native()),
                          kind == "student" ? "Students unpack it and run `sh check FILE`."
                                            : "Upload it as the assignment's autograder.");
  return exit_well;
}

}  // namespace

Command export_command() {
  return {"export",
          "pack a suite for students, or as a Gradescope autograder",
          {"student|gradescope SUITE --out FILE"},
          "student hilo --out hilo-check.zip",
          2,
          2,
          with_running_options({{"out", "FILE", "the archive to write: .zip or .tar.gz"}}),
          run_export};
}

}  // namespace grader
