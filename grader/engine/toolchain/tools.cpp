#include "toolchain/tools.hpp"

#include <fmt/format.h>
#include <re2/re2.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <set>
#include <system_error>

#include "os/files.hpp"
#include "run/environment.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Strings folders_in(const char* variable) {
  const char* value = std::getenv(variable);
  Strings folders;
  for (const std::string_view folder : split(value == nullptr ? "" : value, ':')) {
    if (folder.starts_with('/')) folders.emplace_back(folder);
  }
  return folders;
}

// A tool from pyenv, conda or /opt keeps its library beside its bin folder. What lies beside ~/bin is not a
// tool's.
std::optional<fs::path> installation_of(const fs::path& executable) {
  const fs::path folder = executable.parent_path();
  const fs::path prefix = folder.parent_path();
  std::error_code error;
  const auto is_it = [&](const std::string& other) { return fs::equivalent(prefix, other, error); };
  const bool is_shared =
      is_it("/") || is_it("/usr") || is_it("/usr/local") || std::ranges::any_of(folders_in("HOME"), is_it);
  if (!one_of(folder.filename().native(), {"bin", "shims"}) || is_shared ||
      (!fs::exists(prefix / "lib", error) && !fs::exists(prefix / "lib64", error) &&
       !fs::exists(prefix / "libexec", error)))
    return std::nullopt;
  return prefix;
}

void allow_installation(const fs::path& prefix, Program& program) {
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(prefix, error)) {
    const std::string name = entry.path().filename();
    if (one_of(name, {"bin", "shims", "lib", "lib64", "libexec", "include", "conf", "versions", "version",
                      "plugins", "pyenv.d", "pyvenv.cfg"}) ||
        contains(name, "-linux-")) {
      program.readable.push_back(entry.path());
    }
  }
  program.readable.push_back(prefix / "share/zoneinfo");
  // A virtual environment that holds a copy of Python still needs the library of the original.
  static const RE2 home(R"((?m)^home = (/.*)$)");
  std::string folder;
  if (!RE2::PartialMatch(read_if_present(prefix / "pyvenv.cfg").value_or(""), home, &folder)) return;
  const auto original = installation_of(fs::path(folder) / "python3");
  if (original && !has(program.readable, *original / "share/zoneinfo"))
    allow_installation(*original, program);
}

}  // namespace

std::vector<fs::path> tools_called(const std::string& name) {
  std::vector<fs::path> found;
  const auto consider = [&](const fs::path& path) {
    std::error_code ignored;
    if (!has(found, path) && fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0)
      found.push_back(path);
  };
  if (contains(name, "/")) {
    consider(fs::absolute(name).lexically_normal());
    return found;
  }
  Strings folders = folders_in("PATH");
  for (const std::string_view folder : split(system_path, ':')) folders.emplace_back(folder);
  for (const std::string& folder : folders) {
    // ccache's stand-ins for the compilers want a cache of their own, which the sandbox does not give them.
    if (!contains(folder, "ccache")) consider((fs::path(folder) / name).lexically_normal());
  }
  return found;
}

std::optional<fs::path> find_tool(const std::string& name) {
  const auto found = tools_called(name);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

bool is_of_the_system(const fs::path& tool) {
  const fs::path real = fs::canonical(tool);
  return has(split(system_path, ':'), tool.parent_path().native()) &&
         (is_within(real, "/usr/bin") || is_within(real, "/usr/lib") || is_within(real, "/usr/lib64"));
}

Program tool_program(const Strings& command) {
  const auto found = find_tool(command.front());
  if (!found)
    fail("the command {} was not found; install it, or give its full path", in_quotes(command.front(), 300));
  const fs::path real = fs::canonical(*found);
  Program program{.executable = *found, .arguments = command, .readable = {*found}};
  program.arguments.front() = *found;
  if (is_of_the_system(*found)) return program;
  // As `module load` names them.
  Strings libraries;
  for (const fs::path& executable : std::set{*found, real}) {
    const auto prefix = installation_of(executable);
    if (!prefix) continue;
    allow_installation(*prefix, program);
    std::ranges::copy_if(folders_in("LD_LIBRARY_PATH"), std::back_inserter(libraries),
                         [&](const std::string& folder) { return is_within(folder, *prefix); });
  }
  if (program.readable.size() > 1)
    program.environment.push_back(fmt::format("PATH={}:{}", found->parent_path().string(), system_path));
  if (!libraries.empty()) program.environment.push_back("LD_LIBRARY_PATH=" + join(libraries, ":"));
  return program;
}

std::string tool_identity(const fs::path& executable) {
  Digest digest;
  for (const fs::path& path : {executable, fs::path("/usr/include"), fs::path("/etc/ld.so.cache")}) {
    struct stat status {};
    ::stat(path.c_str(), &status);
    digest.add(path.native(), status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  }
  return digest.hex();
}

}  // namespace grader
