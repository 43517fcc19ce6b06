#include "pack/secrets.hpp"

#include "os/files.hpp"
#include "text/error.hpp"

namespace grader {

void require_secrets_apart(const Suite& suite) {
  Strings given = suite.starter;
  append(given, suite.provided);
  for (const Case& each : suite.cases) {
    if (!each.hidden) append(given, each.player);
  }
  // A header may be both provided and part of the reference, so this goes by the first of its files.
  Strings secrets = suite.has_hidden_cases() ? suite.files : Strings{};
  for (const Case& each : suite.cases) {
    if (each.hidden && !each.output_file.empty()) secrets.push_back(each.output_file);
  }
  if (!suite.reference.empty()) secrets.push_back(suite.reference.front());
  for (const std::string& folder : given) {
    for (const std::string& secret : secrets) {
      if (fs::is_directory(folder) && is_within(fs::weakly_canonical(secret), fs::weakly_canonical(folder)))
        fail("{}: students would be given all of {}, and that holds {}; name only the files that they get",
             suite.files.front(), folder, secret);
    }
  }
}

}  // namespace grader
