#include "toolchain/requirements.hpp"

#include "text/error.hpp"
#include "text/unicode.hpp"
#include "toolchain/choice.hpp"

namespace grader {

void require_fit_machine(const Suite& suite, Workshop& workshop) {
  const Requirements& asked = suite.requirements;
  const auto refuse = [&](const std::string& what, const std::string& why) {
    fail("{}:{}: this suite requires {}, but {}", asked.file, asked.line, what, why);
  };
  const auto tool_of = [&](const Language& language, const std::string& what) {
    std::optional<Tool> tool;
    try {
      tool = tool_for(language, workshop);
    } catch (const Error& error) {
      refuse(what, error.what());
    }
    return tool.value_or(Tool{});
  };
  for (const Language& language : suite.languages) {
    if (const auto least = asked.versions.find(language.name); least != asked.versions.end()) {
      const std::string what = fmt::format("{} {} or later", language.name, least->second);
      const Tool tool = tool_of(language, what);
      if (tool.version.empty())
        refuse(what, "its tool does not say which version it is; take that out of `requires`");
      if (!tool.is_at_least(least->second))
        refuse(what, fmt::format("this machine has {}; install a newer one, and put it first on your PATH",
                                 tool.description()));
    }
    for (const std::string& module : language.name == "python" ? asked.modules : Strings{}) {
      const std::string what = "the Python module " + module;
      const Tool tool = tool_of(language, what);
      Program python = program_for(language, {tool.path, "-c", "import " + module}, workshop);
      python.reserves_memory = true;
      const ToolRun run = workshop.run_tool(python, {}, {"none"});
      if (!run.ok)
        refuse(what,
               fmt::format("{} cannot import it in the sandbox ({}); install it for the whole machine, or in "
                           "a virtual environment that is first on your PATH",
                           tool.description(), visible(split(trim(run.log), '\n').back())));
    }
  }
}

}  // namespace grader
