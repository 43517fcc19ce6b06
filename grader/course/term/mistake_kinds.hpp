#pragma once

#include "classroom/markbook.hpp"

namespace grader {

// A mistake's id belongs to one assignment. Its kind, such as "a wrong number", can be followed through a
// term.
class MistakeKinds {
 public:
  MistakeKinds(const ResultsFolder& folder, const Markbook& book) : folder_(folder), book_(book) {}

  // Each once.
  Strings made_by(std::size_t student, const MarkedStudent& marked);

 private:
  [[nodiscard]] Json mistakes_in(std::size_t student, std::size_t attempt) const;

  const ResultsFolder& folder_;
  const Markbook& book_;
  // A whole write-up is slow to read, so that is done only for an item that is not here yet.
  std::map<std::string, std::string> by_item_;
};

}  // namespace grader
