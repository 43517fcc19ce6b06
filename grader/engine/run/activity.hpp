#pragma once

#include <chrono>

#include "os/files.hpp"
#include "run/console.hpp"

namespace grader {

// A program and all that it has started, at one moment.
struct Activity {
  std::chrono::milliseconds cpu{};
  std::size_t resident_bytes = 0;
  std::size_t unnamed_file_bytes = 0;
  std::size_t threads = 0;
  bool asleep = true;
  // A thread has been stopped by a signal.
  bool suspended = false;
  // A thread is blocked in reading the keyboard.
  bool reading = false;
  // A thread waits in poll or the like, or the kernel does not say where.
  bool maybe_reading = false;
};

// `alone` saves the search for other processes when it is known that there are none.
Activity observe(pid_t program, bool alone, const Keyboard& keyboard);

// Whether the files in a folder take more than this much room. Many small files count as much.
bool takes_more_than(const fs::path& folder, std::size_t bytes);

}  // namespace grader
