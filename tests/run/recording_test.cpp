#include "run/recording.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

std::string keys_from(Recording& recording, bool seen_waiting = true) {
  const auto keys = recording.next_line(seen_waiting);
  return keys ? keys->text + (keys->ends_line ? "\n" : "") : "nothing";
}

bool says_oops(const Transcript& run) { return contains(run.output, "oops"); }

TEST(Recording, TypesTheInputThenThePlayersLinesThenEndsIt) {
  const RunRequest request{.input = {"1"}, .player = [](const Transcript& run) {
                             return run.typed.size() < 2 ? std::optional(run.output) : std::nullopt;
                           }};
  Recording recording(request);
  EXPECT_EQ(keys_from(recording), "1\n");
  recording.transcript.output = "Say";
  EXPECT_EQ(keys_from(recording), "Say\n");
  EXPECT_EQ(keys_from(recording), "nothing");
  recording.transcript.output += " more";
  EXPECT_EQ(keys_from(recording), "nothing");
  EXPECT_EQ(recording.transcript.typed.at(1).offset, 3U);
  EXPECT_EQ(recording.transcript.end_of_input_at, 3U);
  EXPECT_FALSE(recording.is_players_turn());
}

TEST(Recording, LeavesOnlyTheLastLineOpen) {
  const RunRequest request{.input = {"1", "2"}, .ends_open = true};
  Recording typed(request);
  EXPECT_EQ(keys_from(typed), "1\n");
  EXPECT_EQ(keys_from(typed), "2");
  Recording poured(request);
  const Keystrokes all = poured.pour();
  EXPECT_EQ(all.text, "1\n2");
  EXPECT_FALSE(all.ends_line);
  EXPECT_EQ(keys_from(poured), "nothing");
}

TEST(Recording, LeavesAProgramWaitingOnlyIfItWasSeenToWait) {
  const RunRequest request{.leaves_it_waiting = true};
  Recording recording(request);
  EXPECT_EQ(keys_from(recording, false), "nothing");
  EXPECT_FALSE(recording.stopped());
  EXPECT_EQ(keys_from(recording), "nothing");
  EXPECT_EQ(recording.stopped(), Stopped::diverged);
  EXPECT_TRUE(recording.transcript.left_waiting);
}

TEST(Recording, CutsOutputAtTheSamePlaceHoweverItArrives) {
  const RunRequest request{
      .conditions = {.limits = {.output = 12}}, .is_hopeless = says_oops, .enough_output = 4};
  for (const std::size_t piece : {1U, 5U, 20U}) {
    for (const auto& [whole, kept, why] : {std::tuple{"fineoops and more", "fineoops ", Stopped::diverged},
                                           {"fine and then oops", "fine and the", Stopped::output}}) {
      Recording recording(request);
      while (!recording.stopped()) {
        recording.transcript.output += std::string(whole).substr(recording.transcript.output.size(), piece);
        recording.pass_checkpoints();
      }
      EXPECT_EQ(recording.transcript.output, kept);
      EXPECT_EQ(recording.stopped(), why);
    }
  }
}

TEST(Recording, GivesUpOnASlowProgramOnceItIsWrongOrComplete) {
  const auto stops = [](const RunRequest& request, const std::string& output, int waited,
                        bool is_last = false) {
    Recording recording(request);
    recording.transcript.output = output;
    recording.next_line(true);
    recording.check_patience(std::chrono::milliseconds(waited), is_last);
    return recording.stopped() == Stopped::diverged;
  };
  EXPECT_FALSE(stops({.is_hopeless = says_oops}, "fine", 9000));
  EXPECT_FALSE(stops({.is_hopeless = says_oops}, "oops", 300));
  EXPECT_TRUE(stops({.is_hopeless = says_oops}, "oops", 301));
  EXPECT_TRUE(stops({.is_hopeless = says_oops}, "oops", 1, true));
  EXPECT_FALSE(stops({.is_complete = says_oops}, "oops", 50));
  EXPECT_TRUE(stops({.is_complete = says_oops}, "oops", 51));
}

TEST(Recording, TakesWholeLinesThatAreNotBlank) {
  std::size_t taken = 0;
  EXPECT_EQ(take_line("\n \n one\r\ntw", taken), "one");
  EXPECT_EQ(take_line("\n \n one\r\ntw", taken), std::nullopt);
  EXPECT_EQ(take_line("\n \n one\r\ntwo\n", taken), "two");
}

}  // namespace
}  // namespace grader::test
