#include "run/warden.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <boost/version.hpp>
#include <mutex>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

#include "os/installation.hpp"
#include "os/system_error.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// Runs between fork and exec. Descriptors are marked, not closed: Boost's error pipe must last until exec.
void keep_only(int socket) {
  constexpr long close_range_call = 436;
  constexpr unsigned mark_close_on_exec = 4;
  if (::syscall(close_range_call, 3, ~0U, mark_close_on_exec) != 0) {
    const long highest = std::min(::sysconf(_SC_OPEN_MAX), 1L << 16U);
    for (int descriptor = 3; descriptor < highest; ++descriptor) ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  }
  ::dup2(socket, protocol::socket_in_warden);
  ::fcntl(protocol::socket_in_warden, F_SETFD, 0);
}

std::string pack(const LaunchOrder& order) {
  protocol::Launch settings = order.settings;
  settings.filter_steps = static_cast<std::uint32_t>(order.filter.size() / sizeof(sock_filter));
  settings.view_steps = static_cast<std::uint32_t>(order.view.size());
  settings.argument_count = static_cast<std::uint32_t>(order.arguments.size());
  std::string message(reinterpret_cast<const char*>(&settings), sizeof settings);
  message.append(order.filter).append(order.executable) += '\0';
  for (const Strings* list : {&order.view, &order.arguments, &order.environment}) {
    for (const std::string& text : *list) message.append(text) += '\0';
  }
  if (message.size() > protocol::longest_message) {
    fail("a command with its arguments and rand list is over {}; shorten them",
         size_text(protocol::longest_message));
  }
  return message;
}

}  // namespace

Warden::Warden(const fs::path& session, const fs::path& scratch) {
  // Boost's error pipe leaks into a child that another thread forks at the wrong moment.
  static std::mutex launching;
  const std::scoped_lock lock(launching);
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail_system("create a socket");
  socket_ = Fd(ends[0]);
  const Fd far_end(ends[1]);
  const std::string executable = helper_folder() / "warden";
  std::error_code error;
  bp::child child(
      bp::exe = executable, bp::args = Strings{session.string(), scratch.string()}, error,
      bp::extend::on_exec_setup = [&](auto&) { keep_only(far_end.get()); },
      bp::extend::on_error =
          [](auto& launcher, const std::error_code&) {
            if (launcher.pid > 0) ::waitpid(launcher.pid, nullptr, 0);
          });
  if (error) fail_system("start " + executable, error.value());
  // Boost sets no error when it cannot make its own pipe.
  if (child.id() <= 0) fail_system("start " + executable, EMFILE);
  pid_ = child.id();
  child.detach();
}

Warden::~Warden() {
  const auto order = protocol::Order::quit;
  protocol::send(socket_.get(), &order, sizeof order);
  ::waitpid(pid_, nullptr, 0);
}

Launched Warden::launch(const LaunchOrder& order) {
  const std::string message = pack(order);
  if (!protocol::send(socket_.get(), message.data(), message.size(), order.descriptors))
    fail_system("start a program");
  Launched launched;
  protocol::Descriptors descriptors;
  protocol::Report report = receive(descriptors);
  if (report.news == protocol::News::listening) {
    launched.listener = Fd(descriptors.values[0]);
    report = receive(descriptors);
  }
  if (report.news == protocol::News::setup_failed)
    fail_system("start a program in the sandbox", report.value);
  (report.news == protocol::News::started ? launched.pid : launched.exec_error) = report.value;
  return launched;
}

void Warden::stop() {
  const auto order = protocol::Order::stop;
  protocol::send(socket_.get(), &order, sizeof order);
}

protocol::Report Warden::await_ending() {
  protocol::Descriptors none;
  return receive(none);
}

protocol::Report Warden::receive(protocol::Descriptors& descriptors) {
  protocol::Report report;
  const ssize_t size = protocol::receive(socket_.get(), &report, sizeof report, descriptors);
  if (size < 0) fail_system("talk to the process that runs programs");
  if (size == 0)
    fail("the process that runs programs ended unexpectedly; check `ulimit -n`, and run this again");
  return report;
}

}  // namespace grader
