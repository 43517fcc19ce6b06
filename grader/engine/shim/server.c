// The program's side of server.h. None of a student's code has run in a process that forks for each case.

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server.h"
#include "shim.h"

enum { STREAMS = 3, ORDERS = 200, MOST_LEFT_OPEN = 64, PYTHONS_CUE = 0x67726472 };

// No program can make a socket of this type in the sandbox.
static bool take_socket(void) {
  const int saved_errno = errno;
  int type = 0;
  socklen_t size = sizeof type;
  const bool is_server = syscall(SYS_getsockopt, STDIN_FILENO, SOL_SOCKET, SO_TYPE, &type, &size) == 0 &&
                         type == SOCK_SEQPACKET && dup2(STDIN_FILENO, ORDERS) == ORDERS;
  errno = saved_errno;
  return is_server;
}

static void tell(int event, int value, const struct rusage* used) {
  struct ServerNews news = {event, value, 0, 0};
  if (used != NULL) {
    news.cpu_microseconds = (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000 +
                            used->ru_utime.tv_usec + used->ru_stime.tv_usec;
    news.peak_kilobytes = used->ru_maxrss;
  }
  if (send(ORDERS, &news, sizeof news, MSG_NOSIGNAL) < 0) _exit(1);
}

// Makes the next run's streams this process's own.
static void take_order(void) {
  char order = 0;
  int streams[STREAMS];
  struct iovec body = {&order, 1};
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof streams)];
  struct msghdr message = {
      .msg_iov = &body, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  if (recvmsg(ORDERS, &message, 0) != 1 || message.msg_controllen != sizeof control) _exit(1);
  memcpy(streams, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof streams);
  for (int i = 0; i < STREAMS; ++i) {
    if (streams[i] < STREAMS || dup2(streams[i], i) != i || close(streams[i]) != 0) _exit(1);
  }
}

// Returns once in a new process for each case, and never in this one.
static void fork_for_each_case(void) {
  for (pid_t child = 0;;) {
    take_order();
    // Not reaped sooner, so that its id is no other process's while the grader may still kill it.
    if (child > 0) waitpid(child, NULL, 0);
    child = fork();
    if (child == 0) break;
    siginfo_t end = {0};
    struct rusage used = {0};
    if (child < 0 || syscall(SYS_waitid, P_PID, child, &end, WEXITED | WNOWAIT, &used) != 0) _exit(1);
    tell(SERVER_ENDED, end.si_code == CLD_EXITED ? W_EXITCODE(end.si_status, 0) : end.si_status, &used);
  }
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) _exit(1);
  tell(SERVER_STARTED, getpid(), NULL);
  close(ORDERS);
}

static bool is_set(char** environment, const char* name) {
  while (*environment != NULL && strncmp(*environment, name, strlen(name)) != 0) ++environment;
  return *environment != NULL;
}

// The shim is linked with -z initfirst, so this comes before every other constructor, and before getenv()
// works.
__attribute__((constructor)) static void serve_native_code(int argc, char** argv, char** environment) {
  (void)argc;
  (void)argv;
  if (is_set(environment, SHIM_FILL "=") && take_socket()) fork_for_each_case();
}

// Python's start-up hook can call this without importing anything. The program comes next.
EXPORTED size_t confstr(int name, char* buffer, size_t size) {
  if (name != PYTHONS_CUE) return NEXT(confstr)(name, buffer, size);
  if (take_socket()) {
    fork_for_each_case();
    forget_others();
  }
  rewind_clock();
  errno = 0;
  return 0;
}

// What one program left open, the next could read by its number.
static void drop_removed_files(void) {
  for (int each = STREAMS; each < ORDERS; ++each) {
    struct stat status;
    if (fstat(each, &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink > 0) continue;
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing < 0 || dup2(nothing, each) != each || close(nothing) != 0) _exit(1);
  }
}

// The rest are the native methods of languages/java/GraderHost.java.
EXPORTED void Java_grader_1support_GraderHost_awaitCase(void* jni, void* host, uint8_t is_worn_out) {
  (void)jni;
  (void)host;
  static bool has_socket;
  if (!has_socket && !(has_socket = take_socket())) _exit(1);
  take_order();
  const int lowest_free = dup(ORDERS);
  close(lowest_free);
  if (is_worn_out || lowest_free < 0 || lowest_free > MOST_LEFT_OPEN) {
    tell(SERVER_WORN_OUT, 0, NULL);
    _exit(0);
  }
  drop_removed_files();
  rewind_clock();
  struct rusage used;
  getrusage(RUSAGE_SELF, &used);
  tell(SERVER_STARTED, getpid(), &used);
}

EXPORTED void Java_grader_1support_GraderHost_endCase(void* jni, void* host, int32_t status) {
  (void)jni;
  (void)host;
  struct rusage used;
  getrusage(RUSAGE_SELF, &used);
  // Any other event is given as its negative.
  tell(status < 0 ? -status : SERVER_ENDED, W_EXITCODE(status < 0 ? 1 : status, 0), &used);
}
