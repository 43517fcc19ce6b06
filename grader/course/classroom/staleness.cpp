#include "classroom/staleness.hpp"

#include "mark/items.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

// Saved manifests hold these names, so the way that they are made must not change. One that holds has no
// ordinal in its name, and so is still known once earlier rows have been cleared out.
std::string saved_name(const Decided& decided, bool holds) {
  const Adjustment& row = decided.row;
  const std::string name = digest_of(row.student, row.item, row.number);
  return holds ? name : digest_of(name, decided.ordinal);
}

}  // namespace

Staleness::Staleness(const std::vector<Adjustment>& rows, std::vector<const Manifest*> known)
    : trails_(trails_of(rows)), known_(std::move(known)) {
  std::erase(known_, nullptr);
}

std::optional<std::string> Staleness::known_program(const Decided& decided) const {
  std::optional<std::string> program;
  for (const Manifest* each : known_) {
    for (const bool held : {true, false}) {
      const auto found = each->decided_for.find(saved_name(decided, held));
      if (found != each->decided_for.end() && found->second.rows >= decided.ordinal)
        program = found->second.program;
    }
  }
  return program;
}

Strings Staleness::stale_items(const std::string& student, const std::string& seen, const std::string& now) {
  Strings stale;
  for (auto at = trails_.lower_bound({student, ""}); at != trails_.end() && at->first.first == student;
       ++at) {
    for (const Decided& each : at->second) {
      if (each.row.withdraws || !is_about_the_program(each.row.item)) continue;
      const bool holds = &each == &at->second.back();
      const std::string program = known_program(each).value_or(seen);
      decided_for_[saved_name(each, holds)] = {program, each.ordinal};
      if (holds && program != now) stale.push_back(each.row.item);
    }
  }
  return stale;
}

}  // namespace grader
