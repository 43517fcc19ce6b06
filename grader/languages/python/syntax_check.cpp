#include "languages/python/syntax_check.hpp"

#include <re2/re2.h>

namespace grader {
namespace {

constexpr const char* quick_check =
    "import sys; [compile(open(each, 'rb').read(), each, 'exec') for each in sys.argv[1:]]";
// Runs the `-c` of each command in a fork. The number is PYTHONS_CUE of shim/server.c.
constexpr const char* check_server = R"(import posix, sys
compile("a = 1", "", "exec")
posix.confstr(0x67726472)
with open(".grader-command", "rb") as file:
    _, _, _, _, code, *sys.argv[1:], _ = file.read().decode().split("\n")
posix.unlink(".grader-command")
exec(code)
sys.stderr.flush()
posix._exit(0))";

}  // namespace

// A file that names its own encoding is read by Python in that one.
LaidOut lay_out_python(const std::string& unit, const Submission& submission, const BuildOptions& options) {
  static const RE2 declaration(R"(\A(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([\w.-]+))");
  std::string declared;
  BuildOptions chosen = options;
  if (RE2::PartialMatch(submission.text_of(unit), declaration, &declared) &&
      !lower(declared).starts_with("utf"))
    chosen.keep_code_page = true;
  return lay_out(unit, submission, chosen);
}

// py_compile takes twice as long to load as Python does, so it is run only when there is something to say.
Build check_python_syntax(const Submission& source, const BuildOptions& options, Workshop& workshop) {
  if (!workshop.is_plain() && source.language.build == words_of(usual_python_check)) {
    Submission quick = source;
    quick.language.build = {"python3", "-I", "-S", "-c", quick_check, "{sources}"};
    Build build = build_by_commands(quick, options, workshop, lay_out_python);
    if (build.built.ok && build.whole_log.empty()) return build;
  }
  return build_by_commands(source, options, workshop, lay_out_python);
}

void keep_python_warm(Program& tool, const Language& /*language*/, const FileSet& /*files*/,
                      Workshop& /*workshop*/) {
  if (!has(tool.arguments, quick_check)) return;
  tool.serving = {.way = Serving::Way::forks,
                  .arguments = {tool.executable, "-I", "-S", "-c", check_server},
                  .is_resident = true};
}

}  // namespace grader
