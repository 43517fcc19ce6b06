#include "term/mistake_kinds.hpp"

namespace grader {

Json MistakeKinds::mistakes_in(std::size_t student, std::size_t attempt) const {
  PackedJson result = book_.writeup(student, attempt).writings.result;
  if (result.cbor.empty())
    result =
        folder_.load_writeup(slot_of(book_.handins()[student], attempt)).value_or(Writeup{}).writings.result;
  return result.cbor.empty() ? Json::array() : unpacked(result).value("mistakes", Json::array());
}

Strings MistakeKinds::made_by(std::size_t student, const MarkedStudent& marked) {
  const StudentRow& row = marked.row;
  std::set<std::string> kinds;
  if (row.has_program && !row.standing.built && !one_of(row.status, {"no-source", "grader-error"}) &&
      row.trouble.empty())
    kinds.insert("a build error");
  for (const std::string& rule : row.standing.broken_rules) kinds.insert("breaking the rule " + rule);
  // A settled mark's mistakes have no ids.
  if (!book_.manifest().has_evidence()) {
    for (const Json& each : mistakes_in(student, 0)) kinds.insert(each.value("title", ""));
  }
  for (const auto& [item, words] : row.mistakes) {
    if (!item.starts_with("mistake:")) continue;
    if (!by_item_.contains(item)) {
      for (const Json& each : mistakes_in(student, marked.mark.attempt))
        by_item_.try_emplace("mistake:" + each.value("id", ""), each.value("title", ""));
    }
    kinds.insert(by_item_[item]);
  }
  kinds.erase("");
  return {kinds.begin(), kinds.end()};
}

}  // namespace grader
