#pragma once

#include <map>

#include "explore/prompts.hpp"
#include "explore/reads.hpp"

namespace grader {

// What has been found out about one of a program's questions.
struct Lesson {
  // Which of its possible forms is typed, and how that has gone.
  std::size_t form = 0;
  int failures = 0;
  bool form_works = false;
  // For one that is asked until it is told to stop, which of the possible ways to say so.
  std::optional<std::size_t> stop;
  bool stop_works = false;
};

struct Lessons {
  std::vector<Read> reads;
  // What the source compares anything with. The words are only those that belong to no read.
  Strings words;
  std::vector<long long> edges;
  std::map<std::string, Lesson> questions;
};

Lessons lessons_from(const Submission* source);

// Plays one dialogue with a program of which there is no example.
class Newcomer {
 public:
  Newcomer(Lessons& lessons, std::uint64_t seed);

  std::optional<std::string> answer(const Transcript& so_far);
  // Learns from how the dialogue went, and says whether it is fit to be a case.
  bool conclude(const Transcript& dialogue);

 private:
  struct Turn {
    std::string question;
    std::size_t read = 0;
    bool is_a_stop = false;
    bool ends_input = false;
  };

  [[nodiscard]] std::size_t next_read(const Transcript& so_far) const;
  [[nodiscard]] Turn turn_at(const Prompt& prompt, const Transcript& so_far) const;
  long long whole_for(const Blank& blank, const Prompt& prompt);
  std::string value_for(const Blank& blank, const Prompt& prompt);
  std::string line_for(const LineForm& form, const Prompt& prompt);
  void note_failure(const std::string& question);
  void note_endless_round();

  Lessons& lessons_;
  Guesser guess_;
  int edge_percent_;
  std::size_t patience_;
  std::vector<Turn> turns_;
  Strings said_;
  std::map<std::string, std::size_t> asked_;
  // The last number of items that was promised.
  std::size_t count_ = 0;
  bool gave_up_ = false;
};

}  // namespace grader
