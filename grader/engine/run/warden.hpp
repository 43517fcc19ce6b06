#pragma once

#include "os/fd.hpp"
#include "os/files.hpp"
#include "run/parent.hpp"
#include "text/strings.hpp"

namespace grader {

struct LaunchOrder {
  protocol::Launch settings;
  std::string_view filter;
  std::string executable;
  Strings view;
  Strings arguments;
  Strings environment;
  protocol::Descriptors descriptors;
};

// The grader's side of one warden process (warden_main.cpp).
class Warden final : public Parent {
 public:
  Warden(const fs::path& session, const fs::path& scratch);
  ~Warden() override;

  Launched launch(const LaunchOrder& order);
  [[nodiscard]] int ending_signal() const override { return socket_.get(); }
  void stop() override;
  protocol::Report await_ending() override;

 private:
  protocol::Report receive(protocol::Descriptors& descriptors);

  Fd socket_;
  pid_t pid_ = 0;
};

}  // namespace grader
