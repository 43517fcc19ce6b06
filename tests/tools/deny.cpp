// Runs a command on what looks like a kernel without one feature:
// deny landlock|newer-landlock|namespaces|seccomp|listener COMMAND...

#include <linux/seccomp.h>
#include <seccomp.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <vector>

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const std::string_view feature = argv[1];
  std::vector<scmp_arg_cmp> conditions;
  if (feature == "listener")
    conditions.push_back(
        {1, SCMP_CMP_MASKED_EQ, SECCOMP_FILTER_FLAG_NEW_LISTENER, SECCOMP_FILTER_FLAG_NEW_LISTENER});
  // A Landlock that does not tell its version is taken for the first one.
  if (feature == "newer-landlock") conditions.push_back({2, SCMP_CMP_EQ, 1, 0});
  const int call = ::seccomp_syscall_resolve_name(feature.ends_with("landlock") ? "landlock_create_ruleset"
                                                  : feature == "namespaces"     ? "unshare"
                                                                                : "seccomp");
  scmp_filter_ctx filter = ::seccomp_init(SCMP_ACT_ALLOW);
  if (::seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(ENOSYS), call, static_cast<unsigned>(conditions.size()),
                               conditions.data()) != 0 ||
      ::seccomp_load(filter) != 0)
    return 2;
  ::execvp(argv[2], argv + 2);
  return 2;
}
