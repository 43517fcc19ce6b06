#include <fmt/format.h>

#include "cli/command.hpp"
#include "os/installation.hpp"
#include "run/sandbox.hpp"
#include "text/unicode.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

void show_row(const Invocation& call, bool good, std::string_view name, std::string_view detail) {
  call.out << fmt::format("{:<9}{:<18}{}\n", good ? "ok" : "missing", name, visible(detail));
}

// Holds a real dialogue, so that whatever else is wrong with the machine shows here.
bool show_dialogue(const Invocation& call, Sandbox& sandbox) {
  const Transcript run =
      sandbox.run(tool_program({"/bin/sh", "-c", "printf 'name? '; read -r name; echo \"hello $name\""}),
                  {.input = {"doctor"}});
  const bool works = run.output == "name? hello doctor\n";
  show_row(call, works, "dialogue",
           works ? "a test program was asked and answered" : "a test program did not answer as it should");
  const bool sees_waits = works && run.typed.at(0).seen_waiting;
  show_row(call, sees_waits, "order of input",
           sees_waits
               ? ""
               : "without it, a program that reads before it prompts passes, with a note that says so");
  return works;
}

void show_tools(const Invocation& call, const Languages& languages, Workshop& workshop) {
  for (const Language& language : languages) {
    try {
      if (const auto tool = tool_for(language, workshop))
        show_row(call, true, language.name,
                 tool->description() + (tool->passed_over.empty() ? "" : ", and not " + tool->passed_over));
    } catch (const Error& error) {
      show_row(call, false, language.name, error.what());
    }
  }
}

// As `batch` would, before it grades anyone.
void try_suite(const Invocation& call, Suite suite) {
  const auto examiner = open_examiner(call, std::move(suite), Whose::other_peoples);
  examiner->complete_cases();
  examiner->require_passing_reference();
  call.out << (examiner->suite().reference.empty()
                   ? "This machine suits the suite, which has no reference to try.\n"
                   : "This machine suits the suite, and the reference passes.\n");
}

int run_doctor(const Invocation& call) {
  const auto suite = call.operands.empty() ? std::nullopt : std::optional(load_suite(call, call.operands[0]));
  Sandbox sandbox({.user = call.text("run-as")});
  call.out << fmt::format("grader {}\n\n", version());
  bool safe = true;
  for (const Layer& layer : sandbox.layers()) {
    show_row(call, layer.present, layer.name, (layer.present ? "" : "without it, ") + layer.detail);
    safe = safe && (layer.present || !layer.essential);
  }
  const bool works = show_dialogue(call, sandbox);
  Workshop workshop(sandbox, false, false);
  show_tools(call, suite ? suite->languages : bundled_languages(), workshop);
  call.out << fmt::format("\nCache: {}\n", visible(cache_location().value_or("off").native()));
  call.out
      << (safe ? "The sandbox is complete.\n"
               : "The sandbox is incomplete. `check` warns and goes on. With secrets to keep it refuses, as "
                 "`batch` does, unless --partial-sandbox is given.\n");
  if (suite) try_suite(call, *suite);
  return safe && works ? exit_well : exit_fell_short;
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "say what this machine's sandbox and compilers can do, and whether they suit a suite",
          {"[SUITE]"},
          "lab1",
          0,
          1,
          with_running_options({}),
          run_doctor};
}

}  // namespace grader
