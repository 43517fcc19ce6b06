#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "support/values.hpp"

namespace grader::test {

using Json = nlohmann::json;
inline fs::path project() { return project_folder(); }

struct Finished {
  int status = 0;
  std::string out;
  std::string errors;

  [[nodiscard]] Json json() const { return Json::parse(out); }
  // A text report less its last line, which names this machine's compiler.
  [[nodiscard]] std::string report() const { return out.substr(0, out.rfind("Checked with ")); }
};

// The text with its one occurrence of `from` replaced.
std::string edited(const std::string& text, const std::string& from, const std::string& to);
std::string reference(const std::string& task);

// A folder in which the real `grader` is run through the shell.
class Workspace : public testing::Test {
 protected:
  [[nodiscard]] fs::path path(const std::string& name = ".") const {
    return (folder_.path() / name).lexically_normal();
  }
  void write(const std::string& name, const std::string& text) const { write_file(path(name), text); }
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }
  [[nodiscard]] Finished shell(const std::string& command) const;
  // For steps that only set the scene.
  void must(const std::string& command) const;

  // Writes main.cpp with the usual includes, and a suite with one case that has these keys.
  void program(const std::string& body, const std::string& declarations = "") const;
  void one_case(const std::string& keys) const;
  // With GRADER_ALSO_PLAIN set, this too checks both ways.
  [[nodiscard]] Json check(const std::string& arguments = "suite.yaml main.cpp") const;
  // With --plain the result must be the same.
  [[nodiscard]] Json check_both_ways(const std::string& arguments) const;
  [[nodiscard]] std::string verdict(const std::string& arguments = "suite.yaml main.cpp") const {
    return check(arguments)["cases"][0]["verdict"];
  }

 private:
  [[nodiscard]] Json check_once(const std::string& arguments) const;

  TempFolder folder_;
};

}  // namespace grader::test
