#pragma once

#include <chrono>

#include "os/fd.hpp"
#include "run/program.hpp"
#include "run/protocol.hpp"

namespace grader {

struct Launched {
  pid_t pid = 0;
  Fd listener;
  int exec_error = 0;
  Serving::Way served_by = Serving::Way::none;
  pid_t server = 0;
  // What its process had used before this run.
  std::chrono::milliseconds cpu_before{};
  Role role = Role::candidate;
};

// What started a run, and sees it end.
class Parent {
 public:
  Parent() = default;
  Parent(const Parent&) = delete;
  Parent& operator=(const Parent&) = delete;
  virtual ~Parent() = default;

  // Readable once the program, and all that it started, is gone.
  [[nodiscard]] virtual int ending_signal() const = 0;
  virtual void stop() = 0;
  virtual protocol::Report await_ending() = 0;
  // Of the run that has just ended.
  [[nodiscard]] virtual bool found_it_endless() const { return false; }
};

}  // namespace grader
