#include "term/namesakes.hpp"

#include <set>

#include "classroom/lms/matching.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// What is the same however a name is punctuated, ordered or padded with zeros.
Strings plain_forms(const std::string& name) {
  std::string letters = letters_and_digits(name);
  letters.erase(0, letters.find_first_not_of('0'));
  return {letters, join(words_of_name(name), "")};
}

// "ada" for "ada-2", "lab1-ada" or "ada@example.edu", and a long name less any one letter.
Strings shorter_forms(const std::string& name) {
  constexpr std::size_t long_name = 6;
  Strings forms;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool begins_a_number = at > 0 && is_letter(name[at - 1]) && is_digit(name[at]);
    if (begins_a_number) forms.push_back(letters_and_digits(name.substr(0, at)));
    if (is_ascii(name[at]) && !is_alphanumeric(name[at]))
      append(forms, Strings{letters_and_digits(name.substr(0, at)), letters_and_digits(name.substr(at))});
    if (is_letter(name[at]) && name.size() >= long_name)
      forms.push_back(letters_and_digits(name.substr(0, at) + name.substr(at + 1)));
  }
  return forms;
}

// Two people mostly hand in side by side. One who changes names may overlap, and leaves each a gap.
bool act_as_two(const TermStudent& a, const TermStudent& b) {
  const auto has_a_program = [](const TermCell& cell) {
    return std::ranges::any_of(cell.works,
                               [](const HandedWork* work) { return work->by_late_days.front().has_program; });
  };
  std::map<std::pair<bool, bool>, int> counts;
  for (std::size_t i = 0; i < a.cells.size(); ++i)
    ++counts[{has_a_program(a.cells[i]), has_a_program(b.cells[i])}];
  const int both = counts[{true, true}];
  const int first = counts[{true, false}];
  const int second = counts[{false, true}];
  return both > 0 && (first == 0 || second == 0 || both >= first + second);
}

bool says_is_not(const TermStudent& one, const TermStudent& other, const TermPlan& plan) {
  return std::ranges::any_of(plan.arrangement_for(one.student).is_not, [&](const std::string& name) {
    return plan.student_called(name) == other.student;
  });
}

}  // namespace

void find_namesakes(Gradebook& book) {
  std::vector<TermStudent>& students = book.students;
  std::vector<Strings> forms(students.size());
  std::map<std::string, std::set<std::size_t>> by_form;
  for (std::size_t i = 0; i < students.size(); ++i) {
    Strings ids = book.plan.arrangement_for(students[i].student).also;
    ids.push_back(students[i].student);
    for (const Strings* names : {&ids, &students[i].full_names}) {
      for (const std::string& name : *names) append(forms[i], plain_forms(name));
    }
    for (const std::string& form : forms[i]) by_form[form].insert(i);
    for (const std::string& id : ids) append(forms[i], shorter_forms(id));
  }
  by_form.erase("");

  std::set<std::pair<std::size_t, std::size_t>> alike;
  for (std::size_t i = 0; i < students.size(); ++i) {
    for (const std::string& form : forms[i]) {
      const auto found = by_form.find(form);
      if (found == by_form.end()) continue;
      for (const std::size_t other : found->second) {
        if (other != i) alike.emplace(std::min(i, other), std::max(i, other));
      }
    }
  }
  for (const auto& [first, second] : alike) {
    TermStudent& a = students[first];
    TermStudent& b = students[second];
    if (says_is_not(a, b, book.plan) || says_is_not(b, a, book.plan)) continue;
    if (act_as_two(a, b) && folded(a.student) != folded(b.student)) continue;
    a.may_be.push_back(b.student);
    b.may_be.push_back(a.student);
  }
}

}  // namespace grader
