#include "text/log_commands.hpp"

#include <gtest/gtest.h>

#include <random>

#include "text/regex.hpp"

namespace grader::test {
namespace {

TEST(LogCommands, OneCharacterOfEachIsEscaped) {
  EXPECT_EQ(defused("::error::a\n \t::stop-commands::b\r\xe3\x80\x80::Notice::c"),
            "\\u003a:error::a\n \t\\u003a:stop-commands::b\r\xe3\x80\x80\\u003a:Notice::c");
  EXPECT_EQ(defused("x ###[error]a ##vso[.task.complete]b #a##[group]"),
            "x ###\\u005berror]a ##vso\\u005b.task.complete]b #a##\\u005bgroup]");
  EXPECT_EQ(defused("::error::##[error]", Defuser::Escape::entity), "&#58;:error::##&#91;error]");
}

TEST(LogCommands, OtherTextStaysAsItIs) {
  for (const char* text :
       {"::::::\n:: Menu ::\n:", "std::sort(a);", "  actual ::error::", "###[50%] #[a] ##[", "::"})
    EXPECT_EQ(defused(text), text);
}

TEST(LogCommands, NoneIsLeftHoweverTheTextIsCut) {
  const RE2 command(R"((?:^|[\r\n])\s*::[a-z]|##\[[a-z]|##vso\[)");
  const std::vector<std::string> parts{":", "::", "#", "##", "[", "vso", "error", " ", "\n", "\r", "]"};
  std::mt19937 random(1);
  for (int round = 0; round < 20'000; ++round) {
    Defuser defuser;
    std::string text;
    std::string written;
    for (int i = 0; i < 8; ++i) {
      const std::string& part = parts[random() % parts.size()];
      text += part;
      written += defuser.add(part);
    }
    written += defuser.finish();
    ASSERT_FALSE(RE2::PartialMatch(written, command)) << text;
    ASSERT_EQ(written, defused(text));
  }
}

}  // namespace
}  // namespace grader::test
