#include <fmt/format.h>

#include "cli/command.hpp"
#include "os/installation.hpp"
#include "run/sandbox.hpp"
#include "text/unicode.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

// Holds a real dialogue, so that whatever else is wrong with the machine shows here.
bool can_hold_a_dialogue(Sandbox& sandbox) {
  Program shell =
      tool_program({"sh", "-c", "printf 'name? '; read -r name; echo \"hello $name\""}, Search::system_first);
  RunRequest request;
  request.input = {"doctor"};
  return sandbox.run(shell, request).output == "name? hello doctor\n";
}

int run_doctor(const Invocation& call) {
  const auto row = [&](bool good, std::string_view name, std::string_view detail) {
    call.out << fmt::format("{:<9}{:<18}{}\n", good ? "ok" : "missing", name, visible(detail));
  };
  Sandbox sandbox({});
  call.out << fmt::format("grader {}\n\n", version());
  bool safe = true;
  for (const Layer& layer : layers_of(sandbox.kernel())) {
    const std::string detail =
        layer.name == "Landlock" ? fmt::format("version {}", sandbox.kernel().landlock_version) : "";
    row(layer.present, layer.name, layer.present ? detail : "without it, " + layer.without_it);
    safe = safe && (layer.present || !layer.essential);
  }
  const bool works = can_hold_a_dialogue(sandbox);
  row(works, "dialogue",
      works ? "a test program was asked and answered" : "a test program did not answer as it should");
  for (const Language& language : bundled_languages()) {
    const std::string tool = language.is_linked()
                                 ? language.compiler
                                 : (language.build.empty() ? language.run : language.build).front();
    const auto found = find_tool(tool, Search::system_first);
    row(found.has_value(), language.name,
        found ? found->string() : fmt::format("install {} to grade this language", tool));
  }
  call.out << fmt::format("\nCache: {}\n", visible(cache_location().value_or("off").native()));
  call.out << (safe ? "The sandbox is complete.\n"
                    : "The sandbox is incomplete: `check` warns and goes on; `batch` refuses unless "
                      "--no-sandbox is given.\n");
  return safe && works ? exit_well : exit_fell_short;
}

}  // namespace

Command doctor_command() {
  return {"doctor", "say what this machine's sandbox and compilers can do", {""}, "", 0, 0, {}, run_doctor};
}

}  // namespace grader
