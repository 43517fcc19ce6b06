// The part of the sandbox that decides when runs share a launch, and when one must be made again without.

#include "run/cell.hpp"
#include "run/environment.hpp"
#include "shim/settings.h"
#include "text/digest.hpp"

namespace grader {
namespace {

// After this many, each run of a program gets a launch of its own.
constexpr int most_setbacks = 3;

std::string identity_of(const Program& program) {
  const Strings& of_its_server = program.serving.arguments;
  return digest_of(program.executable.native(), of_its_server.empty() ? program.arguments : of_its_server);
}

bool is_for_steps(const std::string& entry) { return entry.starts_with(SHIM_WATCH); }

// All that a server is started with.
std::string digest_of_launch(const Program& program, const RunRequest& request) {
  Strings environment = environment_for(program, request, {}, {});
  std::erase_if(environment, is_for_steps);
  const Limits& limits = request.conditions.limits;
  const Strings readable(program.readable.begin(), program.readable.end());
  return digest_of(identity_of(program), environment, request.conditions.args, limits.time, limits.memory,
                   limits.file_size, limits.processes, request.is_hidden, readable);
}

}  // namespace

int Sandbox::add_setbacks(const Program& program, int count) {
  const std::scoped_lock lock(mutex_);
  if (count > 0) return setbacks_[identity_of(program)] += count;
  const auto known = setbacks_.empty() ? setbacks_.end() : setbacks_.find(identity_of(program));
  return known == setbacks_.end() ? 0 : known->second;
}

bool Sandbox::can_be_served(const Program& program, const RunRequest& request) {
  return !options_.plain && kernel_.listener && fence_ == Fence::landlock &&
         program.serving.way != Serving::Way::none && !program.needs_terminal && request.can_be_repeated() &&
         (!request.trace || (program.serving.is_resident && !request.watch.empty())) &&
         add_setbacks(program, 0) < most_setbacks;
}

std::string Sandbox::resident_for(const Program& program, const RunRequest& request) {
  return program.serving.is_resident && can_be_served(program, request) ? digest_of_launch(program, request)
                                                                        : "";
}

bool Sandbox::is_worth_serving(Cell& cell, const Program& program, const RunRequest& request) {
  const std::string launch = can_be_served(program, request) ? digest_of_launch(program, request) : "";
  const bool is_repeated = std::exchange(cell.last_launch, launch) == launch;
  if (!is_repeated) cell.server.reset();
  return !launch.empty() && (is_repeated || program.serving.is_resident);
}

// Nothing if the run has to be made with a launch of its own.
std::optional<Sandbox::Attempt> Sandbox::serve_in(Cell& cell, const Program& program,
                                                  const RunRequest& request) {
  const auto dismiss_server = [&](int setbacks) {
    cell.server.reset();
    add_setbacks(program, setbacks);
  };
  write_files(cell.scratch, request.conditions.files);
  if (program.role == Role::compiler)
    write_file(cell.scratch / SERVER_COMMAND_FILE, join(program.arguments, "\n") + "\n");
  if (!request.watch.empty()) {
    Strings entries = environment_for(program, request, cell.scratch, shim_);
    std::erase_if(entries, std::not_fn(is_for_steps));
    write_file(cell.scratch / SERVER_ENVIRONMENT_FILE, join(entries, std::string(1, '\0')));
  }
  hand_over(cell);
  if (!cell.server) {
    Program host = program;
    if (!program.serving.arguments.empty()) {
      host.arguments = program.serving.arguments;
      host.executable = host.arguments.front();
      host.environment.push_back("GRADER_SHIM=" + shim_.native());
    }
    for (const auto& folder : program.serving.folders) host.readable.push_back(*folder);
    LaunchOrder order = order_for(cell, host, request, Role::server);
    std::erase_if(order.environment, is_for_steps);
    cell.server = std::make_unique<Server>(cell.warden, std::move(order), program.serving);
  }
  Server& server = *cell.server;
  Console console = console_for(cell, false);
  auto launched = server.launch(console);
  if (!launched) {
    dismiss_server(server.is_worn_out() ? 0 : most_setbacks);
    return std::nullopt;
  }
  Conversation conversation(request, console, server, std::move(*launched), cell.scratch,
                            program.is_self_contained);
  Transcript transcript = conversation.hold();
  if (conversation.outgrew_its_server()) {
    dismiss_server(program.serving.is_resident ? 1 : most_setbacks);
    return std::nullopt;
  }
  Attempt attempt = conclude(cell, program, request, conversation, std::move(transcript));
  const bool is_sound = server.vouches_for(attempt.transcript, request.conditions.limits);
  // One student must not end it for the rest of the class.
  if (is_sound && program.serving.is_resident) {
    const std::scoped_lock lock(mutex_);
    setbacks_.erase(identity_of(program));
  }
  if (!is_sound || server.is_gone()) {
    dismiss_server(1);
  } else if (conversation.processes_started() > 0 && server.has_strays()) {
    dismiss_server(0);
  }
  return is_sound ? std::optional(std::move(attempt)) : std::nullopt;
}

}  // namespace grader
