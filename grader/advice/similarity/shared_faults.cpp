#include "similarity/shared_faults.hpp"

#include <functional>

namespace grader {
namespace {

void for_each_pair_if_rare(const std::vector<std::size_t>& owners, std::size_t class_size,
                           const std::function<void(PairOfPrograms)>& visit) {
  // A thirtieth of a large class, and up to three of a small one.
  const std::size_t most =
      std::min(class_size / 2, std::clamp<std::size_t>(class_size / 30, class_size < 12 ? 2 : 3, 10));
  for (std::size_t i = 0; i < owners.size() && owners.size() <= most; ++i) {
    for (std::size_t j = 0; j < i; ++j) visit({owners[j], owners[i]});
  }
}

}  // namespace

SharedFaults rare_faults_shared(const std::vector<const Brief*>& students) {
  std::map<std::pair<std::size_t, std::uint64_t>, std::vector<std::size_t>> by_output;
  std::map<std::string, std::vector<std::size_t>> by_mistake;
  for (std::size_t student = 0; student < students.size(); ++student) {
    const Brief& brief = *students[student];
    for (std::size_t each = 0; each < brief.wrong_outputs.size(); ++each) {
      if (brief.wrong_outputs[each] != 0) by_output[{each, brief.wrong_outputs[each]}].push_back(student);
    }
    for (const Label& label : brief.labels) {
      if (label.item.starts_with("mistake:") && !has(by_mistake[label.item], student))
        by_mistake[label.item].push_back(student);
    }
  }
  SharedFaults shared;
  for (const auto& output : by_output) {
    for_each_pair_if_rare(output.second, students.size(), [&](PairOfPrograms pair) {
      shared[pair].resize(1);
      SharedFault& fault = shared[pair].front();
      fault.cases.push_back(output.first.first);
      fault.others = std::max(fault.others, output.second.size() - 2);
    });
  }
  for (const auto& mistake : by_mistake) {
    for_each_pair_if_rare(mistake.second, students.size(), [&](PairOfPrograms pair) {
      const Label& label = *std::ranges::find(students[pair.first]->labels, mistake.first, &Label::item);
      shared[pair].push_back({label.for_class, {}, mistake.second.size() - 2});
    });
  }
  return shared;
}

}  // namespace grader
