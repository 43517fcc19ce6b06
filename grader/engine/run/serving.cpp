// The part of the sandbox that decides when runs share a launch, and when one must be made again without.

#include "run/cell.hpp"
#include "run/environment.hpp"
#include "shim/settings.h"
#include "text/digest.hpp"

namespace grader {
namespace {

// After this many in a row, each run of a program gets a launch of its own.
constexpr int most_setbacks = 3;

std::string identity_of(const Program& program) {
  return digest_of(program.executable.native(), program.arguments);
}

std::string identity_of_server(const Program& program) {
  const Strings& of_its_server = program.serving.arguments;
  return of_its_server.empty() ? identity_of(program) : digest_of(of_its_server);
}

// Those that a server takes afresh for each run, or else the rest.
Strings only_variables(Strings environment, const Serving& serving, bool of_the_run) {
  std::erase_if(environment, [&](const std::string& entry) {
    return has(serving.variables, entry.substr(0, entry.find('='))) != of_the_run;
  });
  return environment;
}

Program server_for(Program program, const fs::path& shim) {
  const Serving& serving = program.serving;
  if (!serving.arguments.empty()) {
    program.arguments = serving.arguments;
    program.executable = program.arguments.front();
    program.environment.push_back((serving.way == Serving::Way::forks ? "LD_PRELOAD=" : "GRADER_SHIM=") +
                                  shim.native());
  }
  std::erase(program.readable, serving.programs_folder);
  for (const auto& folder : serving.folders) program.readable.push_back(*folder);
  return program;
}

// All that a server is started with.
std::string digest_of_launch(const Program& program, const RunRequest& request) {
  const Strings environment =
      only_variables(environment_for(program, request, {}, {}), program.serving, false);
  const Limits& limits = request.conditions.limits;
  Strings readable(program.readable.begin(), program.readable.end());
  std::erase(readable, program.serving.programs_folder.native());
  return digest_of(identity_of_server(program), environment, request.conditions.args, limits.time,
                   limits.memory, limits.file_size, limits.processes, request.is_hidden, readable);
}

}  // namespace

bool Sandbox::can_be_served(const Program& program, const RunRequest& request) {
  const auto has_given_up = [&](const std::string& identity) {
    const std::scoped_lock lock(mutex_);
    return setbacks_.contains(identity) && setbacks_.at(identity) >= most_setbacks;
  };
  return !options_.plain && kernel_.listener && fence_ == Fence::landlock &&
         program.serving.way != Serving::Way::none && !program.needs_terminal && request.can_be_repeated() &&
         (!request.trace ||
          has(program.serving.variables, request.watch.empty() ? SHIM_LINES : SHIM_WATCH)) &&
         !has_given_up(identity_of(program)) && !has_given_up(identity_of_server(program));
}

Sandbox::Errand Sandbox::errand_for(const Program& program, const RunRequest& request) {
  if (!can_be_served(program, request)) return {identity_of(program)};
  return {identity_of(program), digest_of_launch(program, request), program.serving.is_resident};
}

// A new one is made before another program's server is given up.
std::unique_ptr<Sandbox::Cell> Sandbox::take_cell(const Errand& errand) {
  enum class Worth { serves_another, is_free, ran_this_program, serves_this_launch };
  const auto worth = [&](const auto& cell) {
    if (cell->server && cell->last.launch == errand.launch) return Worth::serves_this_launch;
    if (cell->last.program == errand.program && !cell->last.is_resident) return Worth::ran_this_program;
    return cell->server ? Worth::serves_another : Worth::is_free;
  };
  {
    const std::scoped_lock lock(mutex_);
    if (const auto best = std::ranges::max_element(idle_, {}, worth);
        best != idle_.end() && worth(*best) != Worth::serves_another) {
      auto cell = std::move(*best);
      idle_.erase(best);
      return cell;
    }
  }
  return std::make_unique<Cell>(session_.path(), make_folder());
}

// Servers hold memory, so only those that were used last are kept. A job may take turns between two programs.
void Sandbox::put_back(std::unique_ptr<Cell> cell) {
  const bool is_resident = cell->last.is_resident;
  const int most = (is_resident ? 5 : 2) * turnstile_.most_inside();
  const auto is_alike = [&](const auto& each) {
    return each->server && each->last.is_resident == is_resident;
  };
  std::unique_lock lock(mutex_);
  idle_.push_back(std::move(cell));
  if (std::ranges::count_if(idle_, is_alike) <= most) return;
  const auto oldest = std::ranges::find_if(idle_, is_alike);
  auto dismissed = std::move(*oldest);
  idle_.erase(oldest);
  lock.unlock();
  dismissed->server.reset();
  lock.lock();
  idle_.push_back(std::move(dismissed));
}

// A server costs little more than a launch. So it is left out only for a program whose runs keep differing.
bool Sandbox::is_worth_serving(Cell& cell, Errand errand) {
  const Errand before = std::exchange(cell.last, std::move(errand));
  const Errand& now = cell.last;
  if (now.launch != before.launch) cell.server.reset();
  return !now.launch.empty() &&
         (now.launch == before.launch || now.program != before.program || now.is_resident);
}

// Nothing if the run has to be made with a launch of its own.
std::optional<Sandbox::Attempt> Sandbox::serve_in(Cell& cell, const Program& program,
                                                  const RunRequest& request) {
  const auto dismiss_server = [&](const std::string& identity, int setbacks) {
    cell.server.reset();
    const std::scoped_lock lock(mutex_);
    if (setbacks > 0) setbacks_[identity] += setbacks;
  };
  write_files(cell.scratch, request.conditions.files);
  if (program.role == Role::compiler)
    write_file(cell.scratch / SERVER_COMMAND_FILE, join(program.arguments, "\n") + "\n");
  const Strings variables =
      only_variables(environment_for(program, request, cell.scratch, shim_), program.serving, true);
  if (!variables.empty())
    write_file(cell.scratch / SERVER_ENVIRONMENT_FILE, join(variables, std::string(1, '\0')));
  if (program.serving.program) write_file(cell.scratch / SERVER_PROGRAM_FILE, *program.serving.program);
  hand_over(cell);
  if (!cell.server) {
    LaunchOrder order = order_for(cell, server_for(program, shim_), request, Role::server);
    order.environment = only_variables(std::move(order.environment), program.serving, false);
    cell.server = std::make_unique<Server>(cell.warden, std::move(order), program.serving);
  }
  Server& server = *cell.server;
  Console console = console_for(cell, false);
  auto launched = server.launch(console);
  if (!launched) {
    dismiss_server(identity_of_server(program), server.is_worn_out() ? 0 : most_setbacks);
    return std::nullopt;
  }
  Conversation conversation(request, console, server, std::move(*launched), cell.scratch,
                            foresight_for(program));
  Transcript transcript = conversation.hold();
  if (conversation.outgrew_its_server()) {
    dismiss_server(identity_of(program), program.serving.is_resident ? 1 : most_setbacks);
    return std::nullopt;
  }
  Attempt attempt = conclude(cell, program, request, conversation, std::move(transcript));
  const bool is_sound = server.vouches_for(attempt.transcript, request);
  if (is_sound) {
    const std::scoped_lock lock(mutex_);
    setbacks_.erase(identity_of(program));
  }
  if (!is_sound || server.is_gone()) {
    dismiss_server(identity_of(program), 1);
  } else if (conversation.processes_started() > 0 && server.has_strays()) {
    cell.server.reset();
  }
  return is_sound ? std::optional(std::move(attempt)) : std::nullopt;
}

}  // namespace grader
