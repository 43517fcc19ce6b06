#include <fmt/format.h>

#include "cli/command.hpp"
#include "explore/sample_runs.hpp"
#include "judge/judge.hpp"
#include "os/files.hpp"
#include "os/installation.hpp"
#include "store/suite_files.hpp"
#include "suite/document.hpp"
#include "suite/import/import.hpp"
#include "suite/tables.hpp"
#include "suite/writer.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Import import_sample_runs(const Invocation& call, const Suite& suite) {
  Import import{"sample runs"};
  const auto examiner = open_examiner(call, suite, Whose::own_work);
  for (const fs::path given : call.operands) {
    for (const fs::path& file : fs::is_directory(given) ? list_folder(given) : std::vector{given}) {
      if (file != given && extension_of(file.native()) != ".txt") continue;
      for (const Case& found : cases_from_sample_runs(*examiner, suite.defaults, file, call.errors)) {
        const std::string name = import.add(found.name, {}).name;
        import.cases.back() = found;
        import.cases.back().name = name;
      }
    }
  }
  if (import.cases.empty())
    fail("{}: this folder has no .txt file; name the files of the sample runs", call.operands[0]);
  return import;
}

Import import_any(const Invocation& call, const Suite& suite) {
  if (call.operands.size() > 1 && suite.reference.empty())
    fail("import one file or folder at a time; or for sample runs, add --reference FILE");
  if (call.operands.size() > 1) return import_sample_runs(call, suite);
  try {
    return import_cases(call.operands[0], files_on_disk(),
                        {call.text("variation"), data_folder() / "players"});
  } catch (const Error& error) {
    const bool may_be_samples =
        fs::is_directory(call.operands[0]) || one_of(extension_of(call.operands[0]), {"", ".txt", ".log"});
    if (!may_be_samples) throw;
    if (suite.reference.empty())
      fail("{}\nFor a handout's sample runs, add --reference FILE, which tells what was typed.",
           error.what());
    return import_sample_runs(call, suite);
  }
}

int run_import(const Invocation& call) {
  const fs::path folder = new_suite_folder(call);
  const fs::path here = fs::weakly_canonical(fs::absolute(folder) / "suite.yaml").parent_path();
  Suite suite{.name = here.filename(),
              .given_as = folder,
              .location = folder,
              .files = {folder / "suite.yaml"},
              .reference = call.all("reference"),
              .languages = bundled_languages()};
  if (call.has_option("rand")) suite.defaults.conditions.rand.library = call.choice("rand", rand_libraries());
  if (!suite.reference.empty()) load_reference(suite);
  const Import import = import_any(call, suite);
  suite.cases = import.cases;
  if (std::ranges::all_of(suite.cases, [](const Case& each) {
        return each.form != Case::Form::from_reference && passes_by_doing_nothing(each);
      }))
    fail(
        "{}: an empty program would pass every one of these cases, so no suite was written; check that the "
        "expected output is there",
        call.operands[0]);
  suite.groups = import.groups;
  suite.submission = import.submission;
  for (Case& each : suite.cases) each.conditions.rand = suite.defaults.conditions.rand;
  for (std::string& path : suite.reference) path = fs::canonical(path).lexically_relative(here);
  std::string text = fmt::format("# Imported from {}.\n", import.source);
  for (const std::string& loss : import.losses) text += "# " + visible(loss) + "\n";
  text += suite_yaml(suite, bundled_languages());
  if (text.size() > largest_yaml_file)
    fail("{}: these cases come to more than {}; import them in parts", call.operands[0],
         size_text(largest_yaml_file));
  for (const auto& [name, bytes] : import.files) write_atomically(folder / name, bytes);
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
          "convert cases from .in and .out files, sample runs, or another grader",
          {"FILE --out DIR                       (GitHub Classroom, VPL or check50)",
           "FOLDER --out DIR                     (NAME.in and NAME.out files, or Kattis)",
           "RUN.txt... --reference FILE --out DIR     (a handout's sample runs)"},
          "autograding.json --out lab2",
          1,
          any_number,
          with_running_options({{"out", "DIR", "the folder for the suite"},
                                {"reference", "FILE", "the model solution, as a file or a folder"},
                                {"variation", "NAME", "which variation of a VPL task; by default, the first"},
                                {"rand", "NAME", "whose rand() to use: glibc, msvc, apple or musl"}}),
          run_import};
}

}  // namespace grader
