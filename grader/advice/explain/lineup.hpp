#pragma once

#include "explain/proofs.hpp"

namespace grader {

// The lines that are suspected of one mistake, as the grounds come in.
class Lineup {
 public:
  Lineup(const Mistake& mistake, const Inquiry& inquiry);

  // Null for a line that is not the student's.
  Suspect* add(const Place& place, double weight, Suspect::Ground ground);
  void add_sure(const Place& place, double weight, Suspect::Ground ground);
  void add_proof(const Proof& proof);

  // What the run and the compiler showed, with no tweak tried.
  void add_pointers();
  void add_remarks();
  // With steps, a warning about a line that ran counts for more.
  void add_warnings(const std::vector<Step>& steps);
  void add_steps(const std::vector<Step>& steps);

  // True if the function that the example calls has not been written yet.
  bool add_stub();

  // Those that are sure, or else one guess at a line that the example's `steps` reached.
  [[nodiscard]] std::vector<Suspect> likeliest(const std::vector<Step>& steps) const;

 private:
  void add_warning(const Diagnostic& warning, double weight);
  void add_last_set(const std::vector<Step>& steps);
  void add_end_of_function(const std::vector<Step>& steps);
  void add_no_branch(const std::vector<Step>& steps);
  void add_last_test(const std::vector<Step>& steps);

  const Mistake& mistake_;
  const Inquiry& inquiry_;
  const CaseStory& example_;
  std::vector<Suspect> suspects_;
};

}  // namespace grader
