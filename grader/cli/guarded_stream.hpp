#pragma once

#include <mutex>
#include <ostream>

#include "text/log_commands.hpp"

namespace grader {

// For as long as this lives, nothing that is written to a stream is a command to a CI service. A student
// chooses what a program prints, its lines, and the names of its files, and any command may quote those.
class GuardedStream : public std::streambuf {
 public:
  explicit GuardedStream(std::ostream& stream) : stream_(stream), inner_(stream.rdbuf(this)) {}
  GuardedStream(const GuardedStream&) = delete;
  GuardedStream& operator=(const GuardedStream&) = delete;
  ~GuardedStream() override;

  // For text whose only commands are the grader's own. The stream need not be guarded.
  static void write_commands(std::ostream& stream, std::string_view text);

 protected:
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int_type overflow(int_type c) override;
  int sync() override { return inner_->pubsync(); }

 private:
  bool pass_on(std::string_view text) {
    return inner_->sputn(text.data(), std::ssize(text)) == std::ssize(text);
  }

  std::ostream& stream_;
  std::streambuf* inner_;
  std::mutex mutex_;
  Defuser defuser_;
};

}  // namespace grader
