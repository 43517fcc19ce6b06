#include "run/conversation.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdint>
#include <cstdlib>

#include "run/listener.hpp"
#include "run/processes.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr auto shortest_look_interval = 200us;
constexpr auto longest_look_interval = 10ms;
// Each look at a compiler lists every process on the machine.
constexpr auto compilers_look_interval = 3 * longest_look_interval;
constexpr auto patience_with_a_busy_wait = 200ms;
// No load keeps us from looking for this long.
constexpr auto length_of_a_suspension = 2s;
// Only a program that hides from every look, by forking and exiting without pause, gets this far. Or one that
// a swamped machine never runs.
constexpr int wall_times_before_giving_up = 60;
constexpr std::size_t files_in_all = 4;
constexpr std::size_t starts_for_each_process_allowed = 50;

bool sets_a_timer(int call) {
#ifdef SYS_alarm
  if (call == SYS_alarm) return true;
#endif
  return call == SYS_setitimer || call == SYS_timer_create;
}

// A program may signal the processes and groups of the session that it leads.
int error_for_signal(pid_t target, pid_t program) {
  if (target == 0) return 0;
  const pid_t session = target == INT_MIN ? -1 : ::getsid(std::abs(target));
  return session == program ? 0 : session < 0 ? ESRCH : EPERM;
}

}  // namespace

Conversation::Conversation(const RunRequest& request, Console& console, Parent& parent, Launched launched,
                           fs::path scratch, Foresight foresight)
    : request_(request),
      limits_(request.conditions.limits),
      console_(console),
      parent_(parent),
      launched_(std::move(launched)),
      scratch_(std::move(scratch)),
      recording_(request),
      look_interval_(launched_.listener ? Clock::duration(longest_look_interval) : shortest_look_interval),
      foresees_(foresight != Foresight::none && launched_.listener && !request.lap),
      nudges_(foresight == Foresight::with_a_nudge),
      output_at_next_proof_(recording_.next_checkpoint() / 2) {}

Transcript Conversation::hold() {
  if (launched_.role == Role::compiler) look_interval_ = compilers_look_interval;
  if (launched_.listener) ask_for_direct_wakeups(launched_.listener);
  // Otherwise a flood would have the processor for a whole turn before we could look at it.
  if (foresees_ && request_.can_be_repeated()) console_.output.hold_no_more_than(output_at_next_proof_);
  if (request_.pour) pour();
  while (!stopped() && wait_for_events()) {
    if (Clock::now() - last_look_ >= look_interval_) look();
    if (transcript_.output.size() > output_at_next_proof_) foresee_flood();
  }
  if (stopped()) parent_.stop();
  was_suspended_ = was_suspended_ || Clock::now() - last_look_ > length_of_a_suspension;
  const protocol::Report report = parent_.await_ending();
  read_output();
  read_errors();
  if (parent_.found_it_endless()) pass_the_time({.cpu = std::chrono::ceil<milliseconds>(used_at_last_line_)});
  transcript_.ending = ending_from(report);
  // The nudge takes a frame of a stack that may have had none to spare.
  was_spoiled_ = was_spoiled_ || (was_nudged_ && transcript_.exited_with(1));
  // A line that was typed on a guess and never read was not part of the dialogue.
  const bool unread =
      !transcript_.typed.empty() && !recording_.has_input_ended() && !console_.keyboard.is_used_up();
  if (unread && !transcript_.typed.back().seen_waiting) transcript_.typed.pop_back();
  for (TypedLine& line : transcript_.typed) line.offset = std::min(line.offset, transcript_.output.size());
  return std::move(transcript_);
}

// Waking for every small write would cost two context switches each, so output is watched only while it flows
// fast. Otherwise it is read when the program asks for input, and every millisecond or so.
bool Conversation::wait_for_events() {
  std::array<pollfd, 5> watched{{{parent_.ending_signal(), POLLIN, 0},
                                 {launched_.listener.get(), POLLIN, 0},
                                 {console_.errors.watched_end(), POLLIN, 0},
                                 {console_.keyboard.blocked_end(), POLLOUT, 0},
                                 {watch_output_ ? console_.output.watched_end() : -1, POLLIN, 0}}};
  const auto longest = watch_output_ ? look_interval_ : std::min<Clock::duration>(look_interval_, 2ms);
  const timespec timeout{0, std::chrono::nanoseconds(longest).count()};
  const int ready = ::ppoll(watched.data(), watched.size(), &timeout, nullptr);
  if (watched[0].revents != 0) return false;
  if (watched[2].revents != 0) read_errors();
  if (watched[3].revents != 0) console_.keyboard.push();
  if ((watched[1].revents & POLLIN) != 0) {
    answer_listener();
  } else if (watched[1].revents != 0) {
    launched_.listener.close();
  } else if (ready == 0 || watched[4].revents != 0) {
    const std::size_t count = read_output();
    watch_output_ = count == 0 || count >= 2 * kilobyte;
  }
  return true;
}

std::size_t Conversation::read_output() {
  std::string& output = transcript_.output;
  const std::size_t before = output.size();
  while (stopped() != Stopped::output && stopped() != Stopped::diverged) {
    const std::size_t boundary = recording_.next_checkpoint();
    if (refrain_.empty()) console_.output.read_into(output, boundary + 1 - output.size());
    while (!refrain_.empty() && output.size() <= boundary) output += refrain_;
    if (output.size() <= boundary) return output.size() - before;
    recording_.pass_checkpoints();
  }
  return 0;
}

void Conversation::read_errors() {
  console_.errors.read_into(transcript_.errors, 2 * Recording::errors_kept);
  recording_.shorten_errors();
}

void Conversation::answer_listener() {
  const auto taken = take_call(launched_.listener);
  if (!taken) return;
  const seccomp_notif& call = *taken;
  if (call.data.nr == SYS_read || call.data.nr == SYS_readv) {
    ++reads_;
    // Descriptor 0 may be another file by now, as in a pipeline or after freopen().
    const bool ours = (started_ == 0 && reads_ > 1 && !transcript_.typed.empty()) ||
                      console_.keyboard.is_behind(static_cast<pid_t>(call.pid), STDIN_FILENO);
    if (ours && call.data.args[2] != 0) on_reading();
  } else if (call.data.nr == SYS_mmap) {
    asked_too_much_ =
        asked_too_much_ || (call.data.args[1] > limits_.memory && (call.data.args[2] & PROT_WRITE) != 0 &&
                            (call.data.args[3] & MAP_NORESERVE) == 0);
  } else if (call.data.nr == SYS_getrandom) {
    // It is left as it is, and so is the same in every run.
    if (call.data.args[2] == GRND_NONBLOCK && !std::exchange(has_mallocs_key_, true)) {
      answer(launched_.listener, call, size_of_mallocs_key);
      return;
    }
  } else if (sets_a_timer(call.data.nr)) {
    foresees_ = false;
  } else if (sends_a_signal(call.data) && launched_.served_by == Serving::Way::none) {
    if (const int error = error_for_signal(static_cast<pid_t>(call.data.args[0]), launched_.pid)) {
      answer(launched_.listener, call, -error);
      return;
    }
  } else if (sends_a_signal(call.data)) {
    if (static_cast<pid_t>(call.data.args[0]) != launched_.pid) leave_server();
  } else {
    on_new_task(call.data);
  }
  if (!stopped()) let_through(launched_.listener, call);
}

// In a server with threads, only the runtime itself can start one.
void Conversation::on_new_task(const seccomp_data& call) {
  foresees_ = false;
  const bool is_a_thread = call.nr == SYS_clone && (call.args[0] & CLONE_THREAD) != 0;
  if (launched_.served_by == Serving::Way::none ||
      (launched_.served_by == Serving::Way::forks && request_.is_a_trial)) {
    admit_process();
  } else if (launched_.served_by == Serving::Way::forks || !is_a_thread) {
    leave_server();
  }
}

void Conversation::leave_server() {
  outgrew_its_server_ = true;
  stop(Stopped::processes);
}

// A run that has started processes under a server is in the server's session.
Activity Conversation::observe_all() const {
  const bool is_served = launched_.served_by != Serving::Way::none;
  if ((is_served || launched_.listener) && started_ == 0)
    return observe(launched_.pid, true, console_.keyboard);
  Activity activity = observe(is_served ? launched_.server : launched_.pid, false, console_.keyboard);
  if (const auto server = is_served ? status_of(launched_.server) : std::nullopt)
    activity.cpu -= std::min(activity.cpu, server->cpu);
  return activity;
}

void Conversation::admit_process() {
  if (live_threads_ >= limits_.processes) live_threads_ = observe_all().threads;
  if (++live_threads_ > limits_.processes ||
      ++started_ > starts_for_each_process_allowed * limits_.processes) {
    stop(Stopped::processes);
  }
}

void Conversation::on_reading() {
  read_output();
  if (stopped()) return;
  if (console_.keyboard.is_used_up()) {
    type_next(true);
    return;
  }
  console_.keyboard.push();
  if (!request_.pour && !recording_.has_input_ended() && !transcript_.typed.empty() &&
      !transcript_.typed.back().seen_waiting) {
    transcript_.typed.back().offset = transcript_.output.size();
    transcript_.typed.back().seen_waiting = true;
  }
}

void Conversation::type_next(bool seen_waiting) {
  const bool is_played = recording_.is_players_turn();
  const auto line = recording_.next_line(seen_waiting);
  if (is_played) last_look_ = Clock::now();  // a person may have been thinking
  if (!line) {
    if (!request_.leaves_it_waiting) console_.keyboard.type_end_of_input();
    return;
  }
  look_interval_ = launched_.listener && seen_waiting && reads_ > 0 ? Clock::duration(longest_look_interval)
                                                                    : shortest_look_interval;
  console_.keyboard.type(line->text, line->ends_line);
  bytes_typed_ += line->text.size() + 1;
}

void Conversation::pour() {
  const Keystrokes all = recording_.pour();
  if (!request_.input.empty()) console_.keyboard.type(all.text, all.ends_line);
  console_.keyboard.type_end_of_input();
  bytes_typed_ = all.text.size();
}

void Conversation::look() {
  // Both come before the observation: a program that we have held up is not asleep by its own choice, and a
  // read seen after the input was used up is a new wait.
  const bool was_printing = read_output() > 0;
  console_.keyboard.push();
  const bool used_up = console_.keyboard.is_used_up();
  Activity activity = observe_all();
  activity.cpu -= std::min(activity.cpu, launched_.cpu_before);
  const auto now = Clock::now();
  const auto interval = std::min<Clock::duration>(now - last_look_, 3 * longest_look_interval);
  watched_ += interval;
  if (activity.asleep && !was_printing && !activity.reading) asleep_ += interval;
  was_suspended_ = was_suspended_ || activity.suspended || now - last_look_ > length_of_a_suspension;
  last_look_ = now;
  if (launched_.role != Role::compiler)
    look_interval_ = std::min<Clock::duration>(look_interval_ * 3 / 2, longest_look_interval);
  const std::size_t inputs = transcript_.typed.size() + (transcript_.met_end_of_input() ? 1 : 0);
  if (std::exchange(inputs_at_last_look_, inputs) != inputs) used_at_last_line_ = activity.cpu + asleep_;
  if (request_.lap) check_lap(activity);
  check_limits(activity);
  recording_.check_patience(activity.cpu + asleep_ - used_at_last_line_);
  if (used_up && !stopped()) type_if_waiting(activity);
  // One that reads on at the end of its input is mostly found waiting for us.
  const bool is_busy = !activity.asleep || (activity.reading && transcript_.met_end_of_input());
  if (!was_printing && is_busy && activity.cpu + asleep_ > used_at_last_line_ &&
      activity.cpu >= cpu_at_next_proof_)
    foresee_silence(activity);
}

// For waits that the listener does not report. Typing too early cannot change stdout; it only hides the
// order.
void Conversation::type_if_waiting(const Activity& activity) {
  const bool guessed_last = !transcript_.typed.empty() && !transcript_.typed.back().seen_waiting;
  const bool scripted = !recording_.has_input_ended() && !recording_.is_players_turn();
  const bool may_be_spinning =
      scripted && (guessed_last || activity.cpu + asleep_ - used_at_last_line_ > patience_with_a_busy_wait);
  if (!activity.reading && !(activity.asleep && activity.maybe_reading) && !may_be_spinning) return;
  read_output();
  if (!stopped()) type_next(activity.reading);
}

void Conversation::check_limits(const Activity& activity) {
  const auto used = activity.cpu + asleep_;
  if (activity.resident_bytes > limits_.memory) stop(Stopped::memory);
  if (activity.threads > limits_.processes) stop(Stopped::processes);
  if (scratch_is_overfull() || activity.unnamed_file_bytes > files_in_all * limits_.file_size)
    stop(Stopped::file_size);
  if (activity.cpu > cpu_limit()) stop(Stopped::cpu_time);
  const milliseconds wall_time(limits_.wall_time());
  if (used > wall_time + (cpu_limit() - milliseconds(limits_.time))) stop(Stopped::wall_time);
  if (stopped() || watched_ <= wall_times_before_giving_up * wall_time) return;
  if (launched_.listener && started_ == 0)
    fail("this machine is too busy to run programs; try again later, or use a smaller -j");
  stop(Stopped::wall_time);
}

void Conversation::check_lap(const Activity& activity) {
  const Lap lap = request_.lap(transcript_.output);
  if (std::exchange(lap_offset_, lap.offset) != lap.offset)
    std::tie(cpu_before_lap_, asleep_before_lap_) = std::pair(activity.cpu, asleep_);
  const auto cpu = activity.cpu - cpu_before_lap_;
  if (transcript_.output.size() - lap.offset > lap.limits.output + kilobyte) stop(Stopped::output);
  if (cpu > milliseconds(lap.limits.time)) stop(Stopped::cpu_time);
  if (cpu + asleep_ - asleep_before_lap_ > milliseconds(lap.limits.wall_time())) stop(Stopped::wall_time);
}

// Being stopped at each read, and being watched for loops, costs the program time that is ours, not its own.
milliseconds Conversation::cpu_limit() const {
  constexpr auto cost_of_a_stop = 20us;
  return milliseconds(limits_.time) + std::chrono::duration_cast<milliseconds>(
                                          cost_of_a_stop * std::min(reads_, bytes_typed_) + cost_of_proofs_);
}

bool Conversation::scratch_is_overfull() const {
  std::size_t allowed = files_in_all * limits_.file_size + megabyte;
  for (const auto& [name, bytes] : request_.conditions.files) allowed += bytes.size() + 64 * kilobyte;
  return takes_more_than(scratch_, allowed);
}

// Limits are checked once more on the final figures, so that a verdict never depends on when we last looked.
Ending Conversation::ending_from(const protocol::Report& report) const {
  // One that ended by itself was not asleep: it is its warden that was held up.
  if (const auto why = stopped(); why && !(why == Stopped::wall_time && WIFEXITED(report.value))) return *why;
  if (static_cast<std::size_t>(report.peak_kilobytes) * kilobyte > limits_.memory) return Stopped::memory;
  if (std::chrono::microseconds(report.cpu_microseconds) > cpu_limit()) return Stopped::cpu_time;
  if (scratch_is_overfull() || (WIFSIGNALED(report.value) && WTERMSIG(report.value) == SIGXFSZ))
    return Stopped::file_size;
  if (WIFEXITED(report.value) && WEXITSTATUS(report.value) == 0) return Exited{0};
  if (asked_too_much_) return Stopped::memory;

  if (WIFSIGNALED(report.value)) return Signalled{WTERMSIG(report.value)};
  return Exited{WEXITSTATUS(report.value)};
}

}  // namespace grader
