#pragma once

#include <optional>

#include "run/console.hpp"
#include "run/warden.hpp"
#include "shim/server.h"

namespace grader {

// The grader's side of shim/server.h. It has the warden to itself for as long as it lasts.
class Server final : public Parent {
 public:
  Server(Warden& warden, LaunchOrder order, Serving serving);
  ~Server() override;

  // Nothing if it cannot run another case.
  std::optional<Launched> launch(const Console& console);
  [[nodiscard]] int ending_signal() const override { return socket_.get(); }
  void stop() override;
  protocol::Report await_ending() override;

  [[nodiscard]] bool is_worn_out() const { return last_.event == SERVER_WORN_OUT; }
  [[nodiscard]] bool is_gone() const { return has_failed_ || when_stopped_; }
  // Whether the last run left a process behind.
  [[nodiscard]] bool has_strays() const;
  // Whether the last run is as one with a launch of its own would have been.
  [[nodiscard]] bool vouches_for(const Transcript& run, const RunRequest& request) const;
  [[nodiscard]] bool found_it_endless() const override { return last_.event == SERVER_ENDLESS; }

 private:
  bool await_news();
  void receive_news();

  Warden& warden_;
  Serving serving_;
  Fd socket_;
  Launched own_;
  ServerNews started_{};
  ServerNews last_{};
  std::optional<ServerNews> when_stopped_;
  bool has_failed_ = false;
};

}  // namespace grader
