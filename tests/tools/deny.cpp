// Runs a command on what looks like a kernel without one feature: deny landlock|seccomp|listener COMMAND...

#include <linux/seccomp.h>
#include <seccomp.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const std::string_view feature = argv[1];
  scmp_filter_ctx filter = ::seccomp_init(SCMP_ACT_ALLOW);
  const scmp_arg_cmp asks_for_listener{1, SCMP_CMP_MASKED_EQ, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                                       SECCOMP_FILTER_FLAG_NEW_LISTENER};
  const int call =
      ::seccomp_syscall_resolve_name(feature == "landlock" ? "landlock_create_ruleset" : "seccomp");
  if (::seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(ENOSYS), call, feature == "listener" ? 1 : 0,
                               &asks_for_listener) != 0 ||
      ::seccomp_load(filter) != 0)
    return 2;
  ::execvp(argv[2], argv + 2);
  return 2;
}
