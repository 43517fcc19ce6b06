#pragma once

#include "run/sandbox.hpp"
#include "run/server.hpp"

namespace grader {

// A warden with its scratch folder, and the ruleset or the view of the program that it ran last.
struct Sandbox::Cell {
  Cell(const fs::path& session, fs::path folder) : scratch(std::move(folder)), warden(session, scratch) {}

  fs::path scratch;
  Warden warden;
  bool is_fenced = false;
  Fd ruleset;
  Strings view;
  std::vector<fs::path> readable;
  std::vector<fs::path> listable;
  Errand last;
  std::unique_ptr<Server> server;
};

}  // namespace grader
