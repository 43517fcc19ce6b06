#pragma once

#include "run/launcher.hpp"
#include "web/host.hpp"

namespace grader {

class BrowserLauncher : public Launcher {
 public:
  // `python` is the release that marks the work, as "3.11".
  BrowserLauncher(Host host, std::string python) : host_(std::move(host)), python_(std::move(python)) {}

  Transcript run(const Program& program, const RunRequest& request) override;
  fs::path make_folder() override;
  [[nodiscard]] std::string identity() const override { return "browser"; }

  // `stuck_run` is the number of a run that hung the last worker. Neither it nor any later one is made.
  void begin_check(std::optional<std::size_t> stuck_run);
  // The number of the latest, from 1.
  [[nodiscard]] std::size_t runs() const { return check_.runs; }

  // Whether each run of C or C++ is made again with other bytes in its unset memory, to see if those matter.
  bool calls_witnesses = false;
  // The first that a compiler has raised.
  std::string doubt_about_the_source;

 private:
  struct Check {
    std::optional<std::size_t> stuck_run;
    std::size_t runs = 0;
    std::size_t timeouts = 0;
    std::size_t hogs = 0;
    Milliseconds slowest_that_ended = 0;
    std::size_t largest_that_ended = 0;
  };

  [[nodiscard]] Patience patience_with(const RunRequest& request) const;
  Transcript hold(Dialogue& dialogue, const Program& program, const RunRequest& request,
                  const Strings& settings);
  bool depends_on_unset_memory(const Transcript& seen, const Program& program, const RunRequest& request);

  Host host_;
  std::string python_;
  std::size_t folders_ = 0;
  Check check_;
};

}  // namespace grader
