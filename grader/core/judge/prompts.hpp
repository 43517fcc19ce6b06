#pragma once

#include "model/suite.hpp"

namespace grader {

// Stretches that are taken out of an output, and the way between offsets with and without them.
class Cuts {
 public:
  // In the order of the output.
  void add(std::size_t start, std::size_t end);

  [[nodiscard]] bool empty() const { return cuts_.empty(); }
  [[nodiscard]] std::size_t in_rest(std::size_t offset) const;
  // Past any stretch that was taken out just there.
  [[nodiscard]] std::size_t in_whole(std::size_t offset) const;

  [[nodiscard]] Transcript rest_of(Transcript run) const;
  [[nodiscard]] Expectation rest_of(Expectation expected) const;

 private:
  struct Cut {
    std::size_t start = 0;
    std::size_t end = 0;
    // Of all those before it.
    std::size_t taken = 0;
  };

  void take_out(std::string& output, std::vector<TypedLine>& typed) const;

  std::vector<Cut> cuts_;
};

// The unfinished line before each read. A reply that the case judges is no prompt.
Cuts prompts_in(const Transcript& run, const Case& wanted);
Cuts prompts_in(const Expectation& expected, bool ends_with_one);

// Literal output does not say where its prompts are, and no transcript marks the one that meets the end of
// input. If the case has the text of this run, they are taken out of it.
void learn_prompts(const Transcript& model, Case& wanted);

}  // namespace grader
