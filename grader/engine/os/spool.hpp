#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "os/fd.hpp"

namespace grader {

// Holds bytes on disk, so that a class of any size takes little memory. Any number of threads may use it.
class Spool {
 public:
  struct Ticket {
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  Spool();
  Ticket put(std::string_view bytes);
  [[nodiscard]] std::string get(Ticket ticket) const;

 private:
  Fd file_;
  std::size_t size_ = 0;
  std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
};

}  // namespace grader
