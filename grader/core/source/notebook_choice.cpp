#include "source/notebook_choice.hpp"

#include "source/file_kinds.hpp"

namespace grader {

bool notebook_counts(const Suite& suite, const FileSet& files, const std::string& name) {
  const auto plain = [](const std::string& path) { return lower(base_name(path)); };
  const auto as_script = [&](const std::string& path) { return script_name(plain(path)); };
  const auto is_handed_in = [&](const std::string& asked) {
    return std::ranges::any_of(files,
                               [&](const auto& file) { return as_script(file.first) == as_script(asked); });
  };
  if (accepted_language_of(suite, name) == nullptr) return false;
  const auto asked = std::ranges::find(suite.submission, as_script(name), as_script);
  if (asked == suite.submission.end())
    return suite.submission.empty() || !std::ranges::all_of(suite.submission, is_handed_in);
  // The script that was asked for comes first, unless it is still the starter.
  return is_notebook(*asked) || std::ranges::none_of(files, [&](const auto& file) {
           const auto starter = suite.starter_files.find(*asked);
           return plain(file.first) == plain(*asked) &&
                  (starter == suite.starter_files.end() || starter->second != file.second);
         });
}

}  // namespace grader
