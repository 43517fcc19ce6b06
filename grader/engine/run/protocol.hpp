#pragma once

// What the grader and a warden say to each other, one message at a time, over a socket pair.

#include <sys/resource.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

namespace grader::protocol {

inline constexpr int socket_in_warden = 3;
inline constexpr std::size_t longest_message = 128UL * 1024;

// What every program gets, whatever the grader itself was started with.
inline constexpr rlim_t stack_bytes = 8UL << 20U;
inline constexpr rlim_t open_files = 256;

enum class Order : std::uint32_t { launch, stop, quit };

// One step in making a program's view of the files: this letter, and then a path. See view.hpp.
enum class ViewStep : char {
  begin = 'b',   // the empty folder to build on
  folder = 'd',  // these two are empty
  file = 'f',
  link = 'l',   // the next text is its target
  show = 's',   // the real one
  lend = 'w',   // the same, and it is not sealed
  cover = 'c',  // a folder, with an empty one
  blank = 'n',  // the same for a file
  seal = 'r'    // nothing in this mount can be changed
};

// Followed by the seccomp filter, then the executable, view, arguments and environment, each ending in NUL.
// It carries stdin, stdout, stderr and, where there is one, a Landlock ruleset.
struct alignas(8) Launch {
  Order order = Order::launch;
  std::uint32_t filter_steps = 0;
  std::uint32_t view_steps = 0;
  std::uint32_t argument_count = 0;
  std::uint32_t listen = 0;
  std::uint32_t own_proc = 0;
  std::uint32_t change_user = 0;
  std::uint32_t user = 0;
  std::uint32_t group = 0;
  std::uint32_t more_group_count = 0;
  std::array<std::uint32_t, 32> more_groups{};
  rlim_t cpu_seconds = 0;
  rlim_t data_bytes = 0;
  rlim_t file_bytes = 0;
  rlim_t processes = RLIM_INFINITY;
};

// In a filter these stand for the program's own process id and its negative, which are not known until
// launch.
inline constexpr std::uint32_t own_pid = 0x7FFFFFF1;
inline constexpr std::uint32_t own_group = 0x7FFFFFF2;

// `listening` carries the seccomp listener.
enum class News : std::uint32_t { listening, started, setup_failed, exec_failed, ended };

struct Report {
  News news = News::ended;
  int value = 0;  // a process id, an error number or a wait status
  std::int64_t cpu_microseconds = 0;
  std::int64_t peak_kilobytes = 0;
};

struct Descriptors {
  std::array<int, 4> values{-1, -1, -1, -1};
  std::size_t count = 0;
};

inline bool send(int socket, const void* bytes, std::size_t size, const Descriptors& descriptors = {}) {
  iovec body{const_cast<void*>(bytes), size};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof descriptors.values)> control{};
  msghdr message{};
  message.msg_iov = &body;
  message.msg_iovlen = 1;
  if (descriptors.count > 0) {
    message.msg_control = control.data();
    message.msg_controllen = CMSG_SPACE(descriptors.count * sizeof(int));
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(descriptors.count * sizeof(int));
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), descriptors.values.data(), descriptors.count * sizeof(int));
  }
  while (::sendmsg(socket, &message, MSG_NOSIGNAL) < 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

// The size of the message; 0 once the other side has gone; -1 on an error.
inline ssize_t receive(int socket, void* bytes, std::size_t size, Descriptors& descriptors) {
  iovec body{bytes, size};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof descriptors.values)> control{};
  msghdr message{};
  message.msg_iov = &body;
  message.msg_iovlen = 1;
  message.msg_control = control.data();
  message.msg_controllen = control.size();
  ssize_t received = 0;
  do {
    received = ::recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
  } while (received < 0 && errno == EINTR);
  descriptors = {};
  if (received <= 0) return received;
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    descriptors.count = (header->cmsg_len - CMSG_LEN(0)) / sizeof(int);
    std::memcpy(descriptors.values.data(), CMSG_DATA(header), descriptors.count * sizeof(int));
  }
  errno = EMFILE;
  return (message.msg_flags & MSG_CTRUNC) != 0 ? -1 : received;
}

}  // namespace grader::protocol
