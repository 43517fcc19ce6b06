#pragma once

#include "report/browser_differences.hpp"
#include "run/launcher.hpp"
#include "web/host.hpp"

namespace grader {

class BrowserLauncher : public Launcher {
 public:
  explicit BrowserLauncher(Host host) : host_(std::move(host)) {}

  Transcript run(const Program& program, const RunRequest& request) override;
  fs::path make_folder() override;
  [[nodiscard]] std::string identity() const override { return "browser"; }

  // `stuck_run` is the number of a run that hung the last worker. Neither it nor any later one is made.
  void begin_check(std::optional<std::size_t> stuck_run);
  // The number of the latest, from 1.
  [[nodiscard]] std::size_t runs() const { return check_.runs; }
  [[nodiscard]] const BrowserTroubles& troubles() const { return check_.troubles; }

 private:
  struct Check {
    std::optional<std::size_t> stuck_run;
    std::size_t runs = 0;
    std::size_t timeouts = 0;
    std::size_t hogs = 0;
    Milliseconds slowest_that_ended = 0;
    std::size_t largest_that_ended = 0;
    BrowserTroubles troubles;
  };

  [[nodiscard]] Patience patience_with(const RunRequest& request) const;

  Host host_;
  std::size_t folders_ = 0;
  Check check_;
};

}  // namespace grader
