#pragma once

// A CI service takes some lines of its log for commands: "::error" at the start of one for GitHub, and
// anywhere in one "##[error" for GitHub and Azure, "##vso[" for Azure and "##teamcity[" for TeamCity.
// GitLab's markers need control characters, which visible() has dealt with.

#include <string>
#include <string_view>

namespace grader {

// Writes one character of each such command as an escape. The text may come in pieces.
class Defuser {
 public:
  // The first leaves JSON meaning what it did, and the second XML.
  enum class Escape { backslash, entity };

  explicit Defuser(Escape escape = Escape::backslash) : escape_(escape) {}

  // What may be the start of a command is kept back until the next piece tells.
  std::string add(std::string_view piece);
  std::string finish();

 private:
  [[nodiscard]] std::string escaped(char c) const;

  Escape escape_;
  std::string kept_back_;
  bool line_is_blank_ = true;
  // The text so far ends with this many "#", and then perhaps letters.
  int hashes_ = 0;
  bool has_letters_ = false;
};

std::string defused(std::string_view text, Defuser::Escape escape = Defuser::Escape::backslash);

}  // namespace grader
