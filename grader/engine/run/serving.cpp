// The part of the sandbox that decides when runs share a launch, and when one must be made again without.

#include "run/cell.hpp"
#include "run/environment.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

// After this many, each run of a program gets a launch of its own.
constexpr int most_setbacks = 3;

std::string identity_of(const Program& program) {
  return digest_of(program.executable.native(), program.arguments);
}

}  // namespace

int Sandbox::add_setbacks(const Program& program, int count) {
  const std::scoped_lock lock(mutex_);
  if (count > 0) return setbacks_[identity_of(program)] += count;
  const auto known = setbacks_.empty() ? setbacks_.end() : setbacks_.find(identity_of(program));
  return known == setbacks_.end() ? 0 : known->second;
}

bool Sandbox::is_worth_serving(Cell& cell, const Program& program, const RunRequest& request) {
  const bool is_possible = !options_.plain && kernel_.listener && fence_ == Fence::landlock &&
                           program.serving.way != Serving::Way::none && !program.needs_terminal &&
                           request.can_be_repeated() && !request.trace &&
                           add_setbacks(program, 0) < most_setbacks;
  const std::string launch =
      is_possible ? digest_of(identity_of(program), environment_for(program, request, cell.scratch, shim_),
                              request.conditions.args, request.conditions.limits, request.is_hidden)
                  : "";
  return std::exchange(cell.last_launch, launch) == launch && is_possible;
}

// Nothing if the run has to be made with a launch of its own.
std::optional<Sandbox::Attempt> Sandbox::serve_in(Cell& cell, const Program& program,
                                                  const RunRequest& request) {
  const auto dismiss_server = [&](int setbacks) {
    cell.server.reset();
    add_setbacks(program, setbacks);
  };
  if (!cell.server) {
    Program host = program;
    if (!program.serving.arguments.empty()) host.arguments = program.serving.arguments;
    for (const auto& folder : program.serving.folders) host.readable.push_back(*folder);
    cell.server =
        std::make_unique<Server>(cell.warden, order_for(cell, host, request, Role::server), program.serving);
  }
  Server& server = *cell.server;
  write_files(cell.scratch, request.conditions.files);
  Console console = console_for(cell, false);
  hand_over(cell);
  auto launched = server.launch(console);
  if (!launched) {
    dismiss_server(server.is_worn_out() ? 0 : most_setbacks);
    return std::nullopt;
  }
  Conversation conversation(request, console, server, std::move(*launched), cell.scratch,
                            program.is_self_contained);
  Transcript transcript = conversation.hold();
  if (conversation.outgrew_its_server()) {
    dismiss_server(most_setbacks);
    return std::nullopt;
  }
  Attempt attempt = conclude(cell, program, request, conversation, std::move(transcript));
  const bool is_sound = server.vouches_for(attempt.transcript, request.conditions.limits);
  if (!is_sound || server.is_gone()) dismiss_server(1);
  return is_sound ? std::optional(std::move(attempt)) : std::nullopt;
}

}  // namespace grader
