#include "examine/probes.hpp"

#include "examine/step_runs.hpp"
#include "shim/settings.h"
#include "text/error.hpp"

namespace grader {
namespace {

std::optional<Probe> trace_run(Subject& subject, const Case& wanted, const Ending& earlier) {
  const Build& build = subject.build_for(wanted);
  if (!build.built.ok || !(build.built.can.trace || build.built.can.places) ||
      build.toolchain->read_trace == nullptr)
    return std::nullopt;
  RunRequest request = request_for(wanted);
  request.trace = true;
  request.wanted_files = {SHIM_TRACE_FILE};
  Limits& limits = request.conditions.limits;
  limits.output = std::min(limits.output, request.enough_output);
  limits.file_size = std::max(limits.file_size, 16 * megabyte);
  limits.time = 2 * limits.time + 1000;
  request.sample_after = earlier == Ending(Stopped::cpu_time)    ? 100
                         : earlier == Ending(Stopped::wall_time) ? -700
                                                                 : 0;
  if (request.sample_after != 0) request.is_complete = nullptr;
  Probe probe{.transcript = subject.run(wanted, request)};
  probe.events =
      build.toolchain->read_trace(std::exchange(probe.transcript.files, {})[SHIM_TRACE_FILE], build);
  return probe;
}

Probe run_with(Subject& subject, const Case& wanted, const std::function<void(RunRequest&)>& change) {
  RunRequest request = request_for(wanted);
  request.wanted_files.clear();
  request.conditions.limits.output = std::min(request.conditions.limits.output, request.enough_output);
  change(request);
  return {.transcript = subject.run(wanted, request)};
}

}  // namespace

std::optional<Misuse> misuse_on(Subject& sanitized, const Case& wanted) {
  RunRequest request = request_for(wanted);
  Limits& limits = request.conditions.limits;
  limits.time = 3 * limits.time + 1000;
  limits.memory = 2 * limits.memory + 512 * megabyte;
  const Build& build = sanitized.build_for(wanted);
  if (!build.built.can.lines) return std::nullopt;
  return build.toolchain->read_misuse(sanitized.run(wanted, request).errors, build);
}

std::optional<Misuse> find_misuse(Subject& sanitized, const Case& wanted) {
  try {
    return misuse_on(sanitized, wanted);
  } catch (const Error&) {
    return std::nullopt;
  }
}

Subject& ProbeRunner::variant(BuildOptions::Purpose purpose) {
  auto& made = variants_[purpose];
  if (!made) made = subject_.variant(purpose);
  return *made;
}

std::optional<Probe> ProbeRunner::make_of_reference(Ask::Kind kind, const Case& wanted) {
  Subject* model = reference_();
  if (model == nullptr || !model->build_for(wanted).built.ok) return std::nullopt;
  return kind == Ask::Kind::trace_reference ? trace_run(*model, wanted, {})
                                            : run_with(*model, wanted, [](RunRequest&) {});
}

// No mark depends on a probe, so one that this machine has no room or tools for is left out.
std::optional<Probe> ProbeRunner::make(const Ask& ask, const Case& wanted, const Transcript& first) {
  try {
    return ask.kind == Ask::Kind::steps ? record_steps(subject_, wanted, first, ask.lead.wrong_at)
                                        : attempt(ask.kind, wanted, first);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<Probe> ProbeRunner::attempt(Ask::Kind kind, const Case& wanted, const Transcript& first) {
  constexpr std::size_t more_lines = 3;
  switch (kind) {
    case Ask::Kind::trace: return trace_run(subject_, wanted, first.ending);
    case Ask::Kind::other_leftovers:
      return run_with(subject_, wanted, [](RunRequest& request) { request.uninitialised_byte = 0; });
    case Ask::Kind::more_input:
      return run_with(subject_, wanted, [&](RunRequest& request) {
        request.input.resize(wanted.input.size() + more_lines,
                             wanted.input.empty() ? "1" : wanted.input.back());
      });
    case Ask::Kind::with_junk:
      if (!with_junk_) with_junk_ = subject_.with_unset_memory(UnsetMemory::junk);
      return run_with(*with_junk_, wanted, [](RunRequest&) {});
    case Ask::Kind::sanitize:
      return Probe{.misuse = find_misuse(variant(BuildOptions::Purpose::sanitize), wanted)};
    case Ask::Kind::analyse:
      return Probe{.diagnostics =
                       variant(BuildOptions::Purpose::analyse).build_for(wanted).built.diagnostics};
    default: return make_of_reference(kind, wanted);
  }
}

}  // namespace grader
