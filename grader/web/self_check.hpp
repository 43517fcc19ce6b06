#pragma once

#include "examine/examiner.hpp"
#include "report/json.hpp"
#include "web/browser_launcher.hpp"

namespace grader {

// All that the page can ask. web/src/messages.ts has the form of each answer.
class SelfCheck {
 public:
  SelfCheck(const std::string& sealed_suite, Host host);

  // The text of those of the files that may be source.
  [[nodiscard]] Json read(const FileSet& files) const;
  // Takes the files to check. The answer says what they need to run.
  Json take(const FileSet& files);
  Json check(std::optional<std::size_t> stuck_run,
             const std::function<void(std::size_t, std::size_t)>& on_progress);
  // Runs the program under a case's conditions, with these lines typed. A `secret` other than 0 chooses other
  // random numbers.
  Json play(const std::string& case_name, const Strings& lines, unsigned secret,
            std::optional<std::size_t> stuck_run);
  // A name for code that was pasted.
  [[nodiscard]] std::string name_for(const std::string& text) const;
  [[nodiscard]] std::size_t runs() const { return launcher_->runs(); }

 private:
  [[nodiscard]] Subject& subject() const;
  [[nodiscard]] std::map<std::string, std::string> doubts_about(const Suite& suite,
                                                                const Evidence& evidence) const;

  // Those that natively are built with some of the reference.
  Strings mixed_groups_;
  bool has_hidden_cases_ = false;
  BrowserLauncher* launcher_ = nullptr;
  std::unique_ptr<Examiner> examiner_;
  std::unique_ptr<Subject> subject_;
};

}  // namespace grader
