#include "languages/c/kit.hpp"

#include "languages/c/units.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

constexpr const char* kit_archive = "grader_driver_kit.a";

ToolRun archive_of(const Strings& sources, const Strings& defines, Workshop& workshop) {
  const Languages languages = c_languages();
  FileSet objects;
  Strings command{"ar", "rcsD", kit_archive};
  for (const std::string& path : sources) {
    const Language& language = *language_of(languages, path);
    Program compiler = program_for(language, {language.compiler}, workshop);
    append(compiler.arguments, compile_flags(language, {}, workshop));
    append(compiler.arguments, defines);
    append(compiler.arguments, Strings{"-w", "-g0", "-c", path, "-o", "object"});
    ToolRun run = workshop.run_tool(compiler, {}, {"object"});
    const std::string folder = workshop.libraries().folder.native() + "/";
    if (!run.ok)
      fail(
          "{}: this file of `libraries` does not compile; mend it, or name only the files that programs "
          "need:\n{}",
          path.substr(folder.size()), visible_lines(shorten(replace_all(run.log, folder, ""), 600)));
    objects[command.emplace_back(fmt::format("{}.o", objects.size()))] = std::move(run.files["object"]);
  }
  return workshop.run_tool(tool_program(command), objects, {kit_archive});
}

}  // namespace

void link_libraries(Compilation& job, const Strings& defines, Workshop& workshop) {
  const Libraries& libraries = workshop.libraries();
  const auto is_searched = [&](const std::string& path) {
    return has(libraries.search_folders, folder_of(path));
  };
  Strings sources = libraries.with_extension({".c", ".cpp", ".cc", ".cxx"});
  std::erase_if(sources, std::not_fn(is_searched));
  if (!sources.empty()) {
    const std::string key =
        digest_of(kit_archive, identity_of_tools(c_languages().back(), workshop), defines);
    const auto folder = workshop.keep(key, [&] {
      return workshop.install(
          workshop.cached(key, [&] { return archive_of(sources, defines, workshop); }).files);
    });
    job.files[kit_archive] = read_file(*folder / kit_archive);
    append(job.link_inputs, Strings{"-x", "none", kit_archive});
  }
  if (std::ranges::any_of(sources, [](const std::string& path) { return extension_of(path) != ".c"; }))
    job.link_inputs.emplace_back("-lstdc++");
  for (const std::string& path : libraries.with_extension({".o", ".a", ".so"})) {
    if (is_searched(path)) job.link_inputs.push_back("-l:" + base_name(path));
  }
}

}  // namespace grader
