#pragma once

#include <memory>

#include "serve/review.hpp"

namespace httplib {
class Server;
}

namespace grader {

// A review over HTTP, on 127.0.0.1, for those who have its address.
class ReviewServer {
 public:
  // Port 0 is any that is free.
  ReviewServer(Review& review, int port);
  ReviewServer(const ReviewServer&) = delete;
  ReviewServer& operator=(const ReviewServer&) = delete;
  ~ReviewServer();

  [[nodiscard]] std::string address() const;
  // Until another thread calls stop().
  void serve();
  void stop();

 private:
  void guard();
  void route(Review& review);

  std::unique_ptr<httplib::Server> http_;
  std::string token_;
  int port_;
};

}  // namespace grader
