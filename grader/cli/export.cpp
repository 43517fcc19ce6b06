#include <fmt/format.h>

#include "cli/command.hpp"
#include "pack/pack.hpp"
#include "pack/secrets.hpp"
#include "pack/site.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

void export_site(Examiner& examiner, const fs::path& out, std::ostream& stream) {
  const Strings differences = write_site(examiner.suite(), examiner.workshop(), out);
  stream << fmt::format(
      "Wrote the site {}. Put that folder on any static host. The page tells students how it differs from "
      "`check`:\n",
      visible(out.native()));
  for (const std::string& sentence : differences) stream << "  " << visible(sentence) << "\n";
}

void export_student_pack(Examiner& examiner, const fs::path& out, std::ostream& stream) {
  write_pack(PackKind::student, examiner.suite(), examiner.workshop(), out);
  stream << fmt::format("Wrote {}. Students unpack it and run `sh check FILE`.\n", visible(out.native()));
  for (const std::string& sentence : differences_of_student_pack(examiner.suite()))
    stream << visible(sentence) << "\n";
}

void export_autograder(Examiner& examiner, const fs::path& out, std::ostream& stream) {
  write_pack(PackKind::gradescope, examiner.suite(), examiner.workshop(), out);
  stream << fmt::format("Wrote {}. Upload it as the assignment's autograder.\n", visible(out.native()));
}

int run_export(const Invocation& call) {
  const std::string& kind = call.operands[0];
  if (!one_of(kind, {"student", "gradescope", "web"}))
    fail("cannot export {}; {}", in_quotes(kind), suggest(kind, {"student", "gradescope", "web"}));
  const fs::path out = call.required("out");
  if (kind == "web") require_web_parts();
  const auto examiner =
      open_examiner(call, with_rubric_option(call, load_suite(call, call.operands[1])), Whose::own_work);
  if (kind != "gradescope") require_secrets_apart(examiner->suite());
  examiner->complete_cases();
  examiner->require_passing_reference();
  const auto write = kind == "web"       ? export_site
                     : kind == "student" ? export_student_pack
                                         : export_autograder;
  write(*examiner, out, call.out);
  if (examiner->suite().rubric.late)
    call.out << "It does not apply `late`, since only a download says when work was handed in.\n";
  return exit_well;
}

}  // namespace

Command export_command() {
  return {
      "export",
      "make a web page or a pack for students, or a Gradescope autograder",
      {"web SUITE --out DIR", "student|gradescope SUITE --out FILE"},
      "student lab1 --out lab1-check.zip",
      2,
      2,
      with_running_options(
          {{"out", "FILE", "the site's folder, or the archive to write: .zip or .tar.gz"}, rubric_option}),
      run_export};
}

}  // namespace grader
