#include "run/file_access.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdint>
#include <system_error>

#include "os/system_error.hpp"
#include "run/landlock_abi.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

// Not all of /etc: root's programs would be able to read its secrets.
constexpr std::string_view system_paths = R"(
  /bin /lib /lib32 /lib64 /usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share
  /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include /nix/store
  /etc/ld.so.cache /etc/localtime /etc/locale.alias /etc/ssl/openssl.cnf /etc/mono /etc/fpc.cfg
  /etc/matplotlibrc /etc/fonts
  /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu)";

class Ruleset {
 public:
  Ruleset(int version, const std::vector<fs::path>& secrets)
      : handled_(landlock::first_version_rights |
                 (version >= landlock::version_with_refer ? landlock::refer : 0) |
                 (version >= landlock::version_with_truncate ? landlock::truncate : 0)),
        ruleset_(landlock::create_ruleset(
            handled_, version >= landlock::version_with_scopes ? landlock::scope_sockets_and_signals : 0)),
        secrets_(secrets) {
    if (!ruleset_) fail_system("prepare the sandbox");
  }

  void allow(const fs::path& path, std::uint64_t rights) {
    const Fd file(::open(path.c_str(), O_PATH | O_CLOEXEC));
    if (!file && (errno == EMFILE || errno == ENFILE)) fail_system("prepare the sandbox");
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0) return;
    if (!S_ISDIR(status.st_mode)) rights &= ~landlock::read_folder;
    landlock::allow(ruleset_.get(), file.get(), rights & handled_);
  }

  // Landlock cannot deny, so a folder that holds a secret is allowed entry by entry, around it.
  void allow_reading(const fs::path& given) {
    std::error_code error;
    const fs::path path = fs::canonical(given, error);
    if (error || has(secrets_, path)) return;
    if (std::ranges::none_of(secrets_, [&](const fs::path& secret) { return is_within(secret, path); })) {
      allow(path, landlock::execute | landlock::read_file | landlock::read_folder);
      return;
    }
    for (const auto& entry : fs::directory_iterator(path, error)) {
      if (!entry.is_symlink(error)) allow_reading(entry.path());
    }
  }

  Fd finish() { return std::move(ruleset_); }

 private:
  std::uint64_t handled_;
  Fd ruleset_;
  const std::vector<fs::path>& secrets_;
};

}  // namespace

const std::vector<fs::path>& system_files() {
  static const std::vector<fs::path> paths = [] {
    const Strings listed = words_of(system_paths);
    std::vector<fs::path> found(listed.begin(), listed.end());
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator("/etc", ignored)) {
      const std::string name = entry.path().filename();
      if (name.starts_with("java") || name.starts_with("python") || name == "perl")
        found.push_back(entry.path());
    }
    return found;
  }();
  return paths;
}

bool FileAccess::is_own_file(const fs::path& path) const {
  std::error_code ignored;
  return !fs::is_directory(path, ignored) && std::ranges::any_of(readable, [&](const fs::path& own) {
    return fs::equivalent(own, path, ignored);
  });
}

Fd make_ruleset(const FileAccess& access, int landlock_version) {
  using namespace landlock;
  Ruleset ruleset(landlock_version, access.secrets);
  for (const fs::path& path : system_files()) ruleset.allow_reading(path);
  for (const fs::path& path : access.readable) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      ruleset.allow_reading(path);
    } else {
      ruleset.allow(path, execute | landlock::read_file);
    }
  }
  for (const fs::path& path : access.listable) ruleset.allow(path, read_folder);
  ruleset.allow("/dev/null", landlock::read_file | landlock::write_file | landlock::truncate);
  ruleset.allow(access.scratch, execute | landlock::read_file | landlock::write_file | read_folder |
                                    remove_folder | remove_file | make_folder | make_file | refer |
                                    landlock::truncate);
  return ruleset.finish();
}

}  // namespace grader
