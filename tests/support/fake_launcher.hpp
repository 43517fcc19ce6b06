#pragma once

#include <atomic>
#include <functional>

#include "os/files.hpp"
#include "run/launcher.hpp"

namespace grader::test {

// Starts nothing: a function stands for the program, and every build succeeds.
class FakeLauncher final : public Launcher {
 public:
  using Behaviour = std::function<Transcript(const RunRequest&)>;

  explicit FakeLauncher(Behaviour behaviour, std::string identity = "fake")
      : behaviour_(std::move(behaviour)), identity_(std::move(identity)) {}

  Transcript run(const Program& program, const RunRequest& request) override {
    return program.role == Role::compiler ? Transcript{.files = request.conditions.files}
                                          : behaviour_(request);
  }

  fs::path make_folder() override {
    fs::path folder = session_.path() / std::to_string(folders_++);
    fs::create_directory(folder);
    return folder;
  }

  [[nodiscard]] std::string identity() const override { return identity_; }

 private:
  Behaviour behaviour_;
  std::string identity_;
  TempFolder session_;
  std::atomic<int> folders_ = 0;
};

}  // namespace grader::test
