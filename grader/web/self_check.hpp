#pragma once

#include "examine/examiner.hpp"
#include "report/json.hpp"
#include "web/browser_launcher.hpp"

namespace grader {

// All that the page can ask. web/src/messages.ts has the form of each answer.
class SelfCheck {
 public:
  SelfCheck(const std::string& sealed_suite, Host host);

  // Takes the files to check. The answer says which of them are the program, and what it needs to run.
  Json take(const FileSet& files);
  Json check(std::optional<std::size_t> stuck_run,
             const std::function<void(std::size_t, std::size_t)>& on_progress);
  // Runs the program under a case's conditions, with these lines typed.
  Json play(const std::string& case_name, const Strings& lines, std::optional<std::size_t> stuck_run);
  // A name for code that was pasted.
  [[nodiscard]] std::string name_for(const std::string& text) const;
  [[nodiscard]] std::size_t runs() const { return launcher_->runs(); }

 private:
  [[nodiscard]] Subject& subject() const;

  BrowserLauncher* launcher_ = nullptr;
  std::unique_ptr<Examiner> examiner_;
  std::unique_ptr<Subject> subject_;
};

}  // namespace grader
