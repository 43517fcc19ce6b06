#include "run/server.hpp"

#include <fcntl.h>
#include <poll.h>

#include <csignal>

#include "os/system_error.hpp"
#include "run/listener.hpp"
#include "run/processes.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

constexpr int patience_with_a_server_ms = 20'000;

}  // namespace

Server::Server(Warden& warden, LaunchOrder order, Serving serving)
    : warden_(warden), serving_(std::move(serving)) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail_system("create a socket");
  socket_ = Fd(ends[0]);
  const Fd far_end(ends[1]);
  // Whatever it prints as it starts, which no case would show, then reads as nonsense.
  std::fill_n(order.descriptors.values.begin(), 3, far_end.get());
  own_ = warden.launch(order);
  has_failed_ = own_.exec_error != 0;
}

Server::~Server() {
  if (own_.exec_error != 0) return;
  try {
    warden_.stop();
    warden_.await_ending();
  } catch (const Error&) {
    // The next launch reports that the warden has gone.
  }
}

void Server::receive_news() {
  std::array<char, sizeof last_ + 1> message{};
  ssize_t size = 0;
  do {
    size = ::read(socket_.get(), message.data(), message.size());
  } while (size < 0 && errno == EINTR);
  std::memcpy(&last_, message.data(), sizeof last_);
  if (size == sizeof last_) return;
  last_ = {.event = SERVER_IN_DOUBT};
  has_failed_ = true;
}

// The listener is looked at before the socket. So a call that is found with no news was made before the news,
// by the server and not by the student's code.
bool Server::await_news() {
  // One that forks has nothing else to ask. A virtual machine starts threads, and reserves memory.
  const int most_calls = serving_.way == Serving::Way::forks ? 1 : 200;
  bool has_mallocs_key = false;
  for (int calls = 0;;) {
    std::array<pollfd, 2> watched{{{own_.listener.get(), POLLIN, 0}, {socket_.get(), POLLIN, 0}}};
    if (::poll(watched.data(), watched.size(), patience_with_a_server_ms) <= 0) return false;
    if (watched[1].revents != 0) return true;
    const auto call = (watched[0].revents & POLLIN) != 0 ? take_call(own_.listener) : std::nullopt;
    if (!call || sends_a_signal(call->data)) return false;
    const bool is_for_malloc = call->data.nr == SYS_getrandom && !std::exchange(has_mallocs_key, true);
    if (!is_for_malloc && calls++ == most_calls) return false;
    let_through(own_.listener, *call);
  }
}

std::optional<Launched> Server::launch(const Console& console) {
  const char order = 0;
  const protocol::Descriptors streams{
      {console.keyboard.program_end(), console.output.program_end(), console.errors.program_end()}, 3};
  if (has_failed_ || !protocol::send(socket_.get(), &order, 1, streams) || !await_news()) return std::nullopt;
  receive_news();
  started_ = last_;
  // We may be about to kill this id, so the server's word for it is not enough.
  if (started_.event != SERVER_STARTED || started_.value <= 0 || ::getsid(started_.value) != own_.pid)
    return std::nullopt;
  Fd listener(::fcntl(own_.listener.get(), F_DUPFD_CLOEXEC, 0));
  if (!listener) return std::nullopt;
  return Launched{.pid = started_.value,
                  .listener = std::move(listener),
                  .served_by = serving_.way,
                  .server = own_.pid,
                  .cpu_before = std::chrono::milliseconds(started_.cpu_microseconds / 1000)};
}

// None can be started without our leave. So one that began and lost its parent during a look is seen by the
// next.
bool Server::has_strays() const {
  const auto look = [&] {
    return std::ranges::any_of(all_processes(), [&](pid_t each) {
      return each != own_.pid && each != started_.value && ::getsid(each) == own_.pid;
    });
  };
  const bool were_seen = look();
  return were_seen || look();
}

// A thread cannot be stopped alone, so its server goes with it, and we must see for ourselves what it had
// used.
void Server::stop() {
  const pid_t process = started_.value;
  if (::getsid(process) != own_.pid) return;
  if (serving_.way == Serving::Way::threads) {
    using std::chrono::microseconds;
    when_stopped_ = {
        SERVER_ENDED, SIGKILL, std::chrono::duration_cast<microseconds>(cpu_time_of(process)).count(),
        static_cast<std::int64_t>(status_of(process).value_or(ProcessStatus{}).resident_bytes / kilobyte)};
  }
  ::kill(process, SIGKILL);
}

protocol::Report Server::await_ending() {
  pollfd news{socket_.get(), POLLIN, 0};
  if (::poll(&news, 1, patience_with_a_server_ms) > 0) {
    receive_news();
  } else {
    has_failed_ = true;
  }
  if (has_failed_ && when_stopped_) last_ = *when_stopped_;
  return {.value = last_.value,
          .cpu_microseconds = last_.cpu_microseconds - started_.cpu_microseconds,
          .peak_kilobytes = last_.peak_kilobytes};
}

// Threads share memory and compiled code with earlier runs, so nothing that comes near a limit is trusted.
bool Server::vouches_for(const Transcript& run, const RunRequest& request) const {
  const Limits& limits = request.conditions.limits;
  // Those may be what earlier runs have left.
  if (serving_.way == Serving::Way::threads &&
      (run.ending == Ending(Stopped::processes) || run.ending == Ending(Stopped::memory)))
    return false;
  if (request.is_a_trial && (last_.event == SERVER_THREW || last_.event == SERVER_ENDED)) return true;
  if (last_.event != SERVER_ENDED && !found_it_endless()) return false;
  if (serving_.way == Serving::Way::forks) return true;
  const bool is_clear_of_limits =
      (run.exited() || found_it_endless() || run.ending == Ending(Stopped::diverged) ||
       run.ending == Ending(Stopped::output)) &&
      static_cast<std::size_t>(last_.peak_kilobytes) * kilobyte < limits.memory / 2 &&
      (last_.cpu_microseconds - started_.cpu_microseconds) / 1000 < limits.time / 2;
  const auto tells = [&](const std::string& text) {
    return serving_.is_a_giveaway != nullptr && serving_.is_a_giveaway(text);
  };
  return is_clear_of_limits && !tells(run.output) && !tells(run.errors) &&
         std::ranges::none_of(run.files, [&](const auto& file) { return tells(file.second); });
}

}  // namespace grader
