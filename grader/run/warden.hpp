#pragma once

#include "os/fd.hpp"
#include "os/files.hpp"
#include "run/protocol.hpp"
#include "text/strings.hpp"

namespace grader {

struct LaunchOrder {
  protocol::Launch settings;
  std::string_view filter;
  std::string executable;
  Strings arguments;
  Strings environment;
  protocol::Descriptors descriptors;
};

struct Launched {
  pid_t pid = 0;
  Fd listener;
  int exec_error = 0;
};

// The grader's side of one warden process (warden_main.cpp).
class Warden {
 public:
  Warden(const fs::path& session, const fs::path& scratch);
  Warden(const Warden&) = delete;
  Warden& operator=(const Warden&) = delete;
  ~Warden();

  Launched launch(const LaunchOrder& order);
  // Readable once the program, and all that it started, is gone.
  [[nodiscard]] int ending_signal() const { return socket_.get(); }
  void stop();
  protocol::Report await_ending();

 private:
  protocol::Report receive(protocol::Descriptors& descriptors);

  Fd socket_;
  pid_t pid_ = 0;
};

}  // namespace grader
