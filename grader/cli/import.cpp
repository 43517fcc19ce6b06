#include <fmt/format.h>

#include "cli/command.hpp"
#include "os/files.hpp"
#include "store/suite_files.hpp"
#include "suite/document.hpp"
#include "suite/import/import.hpp"
#include "suite/writer.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

int run_import(const Invocation& call) {
  const fs::path folder = new_suite_folder(call);
  const Import import = import_cases(call.operands[0], files_on_disk());
  const Suite suite{
      .name = fs::weakly_canonical(fs::absolute(folder) / "suite.yaml").parent_path().filename(),
      .cases = import.cases};
  std::string text = fmt::format("# Imported from {}.\n", import.source);
  for (const std::string& loss : import.losses) text += "# " + visible(loss) + "\n";
  text += suite_yaml(suite, {});
  if (text.size() > largest_yaml_file)
    fail("{}: these cases come to more than {}; import them in parts", call.operands[0],
         size_text(largest_yaml_file));
  write_atomically(folder / "suite.yaml", text);
  call.out << fmt::format("Imported {} from {} into {}.\n", plural(import.cases.size(), "case"),
                          import.source, visible((folder / "suite.yaml").native()));
  if (!import.losses.empty()) call.out << "Not carried over:\n";
  for (const std::string& loss : import.losses) call.out << "  " << visible(loss) << "\n";
  return exit_well;
}

}  // namespace

Command import_command() {
  return {"import",
          "convert cases from GitHub Classroom, VPL, check50 or Kattis",
          {"FILE --out DIR     (for Kattis, a folder)"},
          "autograding.json --out lab2",
          1,
          1,
          {{"out", "DIR", "the folder for the suite"}},
          run_import};
}

}  // namespace grader
