#include "toolchain/tools.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "run/environment.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// An interpreter from pyenv, conda or /opt keeps its library beside its bin folder.
void allow_installation(const fs::path& executable, Program& program) {
  const fs::path folder = executable.parent_path();
  const fs::path prefix = folder.parent_path();
  program.readable.push_back(executable);
  if (!one_of(folder.filename().native(), {"bin", "shims"}) ||
      one_of(prefix.native(), {"/", "/usr", "/usr/local"}))
    return;
  std::error_code error;
  if (!fs::exists(prefix / "lib", error) && !fs::exists(prefix / "libexec", error)) return;
  for (const auto& entry : fs::directory_iterator(prefix, error)) {
    const std::string name = entry.path().filename();
    if (one_of(name, {"bin", "shims", "lib", "lib64", "libexec", "include", "conf", "versions", "version",
                      "plugins", "pyenv.d", "pyvenv.cfg"}) ||
        contains(name, "-linux-")) {
      program.readable.push_back(entry.path());
    }
  }
}

}  // namespace

std::optional<fs::path> find_tool(const std::string& name, Search search) {
  const auto runnable = [](const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
  };
  if (contains(name, "/"))
    return runnable(name) ? std::optional(fs::absolute(name).lexically_normal()) : std::nullopt;
  const char* user_path = std::getenv("PATH");
  Strings paths{std::string(system_path), user_path == nullptr ? "" : user_path};
  if (search == Search::user_first) std::swap(paths[0], paths[1]);
  const std::string all = join(paths, ":");
  for (const std::string_view folder : split(all, ':')) {
    // ccache's stand-ins for the compilers want a cache of their own, which the sandbox does not give them.
    if (folder.starts_with('/') && !contains(folder, "ccache") && runnable(fs::path(folder) / name))
      return fs::path(folder) / name;
  }
  return std::nullopt;
}

Program tool_program(const Strings& command, Search search) {
  const auto found = find_tool(command.front(), search);
  if (!found)
    fail("the command {} was not found; install it, or give its full path", in_quotes(command.front(), 300));
  Program program;
  program.executable = *found;
  program.arguments = command;
  program.arguments.front() = *found;
  const fs::path real = fs::canonical(*found);
  allow_installation(*found, program);
  if (real != *found) allow_installation(real, program);
  if (program.readable.size() > 2)
    program.environment.push_back(fmt::format("PATH={}:{}", found->parent_path().string(), system_path));
  return program;
}

std::string tool_identity(const fs::path& executable) {
  Digest digest;
  for (const fs::path& path : {executable, fs::path("/usr/include"), fs::path("/etc/ld.so.cache")}) {
    struct stat status {};
    ::stat(path.c_str(), &status);
    digest.add(path.native(), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  }
  return digest.hex();
}

}  // namespace grader
