// What `grader review` becomes. It is a program of its own so that no other command loads the HTTP library.
// Its arguments are the folder, the port, the roster, the roster's column, what that is out of, and where to
// take items from.

#include <pwd.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <iostream>

#include "serve/server.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr timespec between_looks{0, 100'000'000};
constexpr timespec after_a_hindrance{1, 0};

std::string login_name() {
  const passwd* user = ::getpwuid(::getuid());
  return user == nullptr ? "" : user->pw_name;
}

sigset_t hold_signals_to_stop() {
  sigset_t signals;
  ::sigemptyset(&signals);
  for (const int each : {SIGINT, SIGTERM, SIGHUP}) ::sigaddset(&signals, each);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

void tell_of_new(const Strings& notices, Strings& told) {
  for (const std::string& notice : notices) {
    if (!has(told, notice)) std::cerr << "grader: " << visible_lines(notice) << "\n";
  }
  told = notices;
}

int review_until_stopped(const Strings& arguments) {
  Keeper keeper(arguments.at(0), {arguments.at(2), arguments.at(3), parse_number<double>(arguments.at(4))});
  Review review(keeper, login_name());
  if (!arguments.at(5).empty()) review.take_items_of(arguments.at(5));
  ReviewServer server(review, std::stoi(arguments.at(1)));
  const sigset_t signals = hold_signals_to_stop();
  auto serving = std::async(std::launch::async, [&] { server.serve(); });
  std::cout << server.address() << "\n" << std::flush;
  std::cerr
      << "Open that address in a browser. Whoever has it can see and change every mark. Ctrl-C stops.\n";

  Strings told;
  const auto keep_up = [&] {
    const bool is_up_to_date = !keeper.publish_changes();
    tell_of_new(keeper.holdings().notices, told);
    return is_up_to_date;
  };
  while (::sigtimedwait(&signals, nullptr, keep_up() ? &between_looks : &after_a_hindrance) < 0) {
  }
  // A server that has not begun to listen would miss it.
  while (serving.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) server.stop();
  return keep_up() ? 0 : 2;
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
  try {
    std::signal(SIGPIPE, SIG_IGN);
    return grader::review_until_stopped({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "grader: " << grader::visible_lines(error.what()) << "\n";
    return 2;
  }
}
