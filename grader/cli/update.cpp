#include <fmt/format.h>

#include "cli/command.hpp"
#include "explore/update.hpp"
#include "store/suite_files.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

int run_update(const Invocation& call) {
  const auto examiner = open_examiner(call, load_suite(call, call.operands[0]), Whose::own_work);
  const bool only_checking = call.has_option("check");
  const std::vector<Drift> drifts = find_drift(*examiner);
  if (drifts.empty()) {
    call.out << "Every case agrees with the reference.\n";
    return exit_well;
  }
  if (!only_checking) {
    require_editable(examiner->suite());
    apply_drift(examiner->suite(), drifts);
  }
  constexpr std::size_t most_lines_shown = 8;
  std::size_t stuck = 0;
  for (const Drift& drift : drifts) {
    call.out << fmt::format("{}:{}: {}\n", visible(drift.before.file), drift.before.line,
                            visible(drift.before.name));
    for (std::size_t i = 0; i < std::min(drift.changes.size(), most_lines_shown); ++i)
      call.out << "  " << visible(shorten(drift.changes[i], 200)) << "\n";
    if (drift.changes.size() > most_lines_shown)
      call.out << fmt::format("  ... and {} more\n", drift.changes.size() - most_lines_shown);
    if (!drift.obstacle.empty()) call.out << "  Not rewritten: " << drift.obstacle << ".\n";
    stuck += drift.obstacle.empty() ? 0U : 1U;
  }
  if (only_checking) {
    call.out << fmt::format("The reference has drifted from {}.{}\n", plural(drifts.size(), "case"),
                            stuck == drifts.size() ? ""
                                                   : fmt::format(" Run this without --check to rewrite {}.",
                                                                 drifts.size() - stuck));
  } else {
    call.out << fmt::format("Rewrote {}{}.\n", plural(drifts.size() - stuck, "case"),
                            stuck == 0 ? "" : fmt::format(", and left {} for you", stuck));
  }
  return only_checking || stuck > 0 ? exit_fell_short : exit_well;
}

}  // namespace

Command update_command() {
  return {"update",
          "rewrite expected output from the reference",
          {"SUITE"},
          "lab1 --check",
          1,
          1,
          with_running_options({{"check", "", "only report what has drifted, and exit 1 if anything has"}}),
          run_update};
}

}  // namespace grader
