#pragma once

#include "mark/trails.hpp"
#include "store/saved.hpp"

namespace grader {

// Which program each decision was made for. That is kept too for those that an undo could bring back.
class Staleness {
 public:
  // Of the manifests that are not null, the later is believed.
  Staleness(const std::vector<Adjustment>& rows, std::vector<const Manifest*> known);

  // Those that hold, and were decided for another program than `now`. A new row was written by someone who
  // had `seen` before them.
  Strings stale_items(const std::string& student, const std::string& seen, const std::string& now);

  // Of the students who were asked about.
  [[nodiscard]] const std::map<std::string, DecidedFor>& decided_for() const { return decided_for_; }

 private:
  [[nodiscard]] std::optional<std::string> known_program(const Decided& decided) const;

  std::map<std::pair<std::string, std::string>, Trail> trails_;
  std::vector<const Manifest*> known_;
  std::map<std::string, DecidedFor> decided_for_;
};

}  // namespace grader
