#include <unistd.h>

#include "cli/class_options.hpp"
#include "os/installation.hpp"
#include "os/system_error.hpp"

namespace grader {
namespace {

int run_review(const Invocation& call) {
  const std::string server = helper_folder() / "grader-review";
  const std::string port = std::to_string(call.number("port", 0, 0, 65'535));
  const auto points = out_of_from(call);
  const std::string out_of = points ? fmt::to_string(*points) : "";
  if (!fs::exists(server)) fail("this copy of grader has no review server; install grader itself");
  ::execl(server.c_str(), server.c_str(), call.operands[0].c_str(), port.c_str(), call.text("roster").c_str(),
          call.text("column").c_str(), out_of.c_str(), call.text("items").c_str(), nullptr);
  fail_system("start " + server);
}

}  // namespace

Command review_command() {
  return {"review",
          "look through a class's results in a browser, and decide marks",
          {"DIR                   (the --out folder of `grader batch`)"},
          "marks",
          1,
          1,
          {{"port", "N", "the port on 127.0.0.1 (default: any free one)"},
           {"items", "DIR", "start with the reusable items of an earlier assignment's results"},
           roster_option,
           column_option,
           out_of_option},
          run_review};
}

}  // namespace grader
