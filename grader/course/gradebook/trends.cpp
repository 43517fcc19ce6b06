#include "gradebook/trends.hpp"

#include <unordered_map>

namespace grader {
namespace {

constexpr std::size_t recent = 2;
// In points of a percentage.
constexpr double steep = 15;

std::vector<Lapse> lapses_in(const Gradebook& book) {
  std::vector<Lapse> lapses;
  for (std::size_t student = 0; student < book.students.size(); ++student) {
    // Their other work may be under another name.
    if (!book.students[student].may_be.empty()) continue;
    std::size_t missed = 0;
    for (std::size_t i = 0; i < book.assignments.size(); ++i) {
      const TermCell::State state = book.students[student].cells[i].state;
      if (state == TermCell::State::marked || state == TermCell::State::waiting) missed = 0;
      if (state == TermCell::State::missing && book.assignments[i].planned.weight > 0) ++missed;
    }
    if (missed >= recent) lapses.push_back({student, missed});
  }
  std::ranges::stable_sort(lapses, std::greater(), &Lapse::missed);
  return lapses;
}

std::optional<double> percent_for_work(const TermCell& cell) {
  return cell.state == TermCell::State::marked ? cell.percent : std::nullopt;
}

double median_in(std::size_t assignment, const Gradebook& book) {
  std::vector<double> all;
  for (const TermStudent& student : book.students) {
    if (const auto percent = percent_for_work(student.cells[assignment])) all.push_back(*percent);
  }
  std::ranges::sort(all);
  return all.empty() ? 0 : (all[all.size() / 2] + all[(all.size() - 1) / 2]) / 2;
}

double mean_between(const std::vector<double>& series, std::size_t from, std::size_t to) {
  double sum = 0;
  for (std::size_t i = from; i < to; ++i) sum += series[i];
  return sum / static_cast<double>(to - from);
}

bool has_fallen(const std::vector<double>& series) {
  if (series.size() <= recent) return false;
  const double before = mean_between(series, 0, series.size() - recent);
  return std::all_of(series.end() - recent, series.end(),
                     [&](double each) { return each <= before - steep; });
}

std::vector<Decline> declines_in(const Gradebook& book) {
  std::vector<double> medians;
  for (std::size_t i = 0; i < book.assignments.size(); ++i) medians.push_back(median_in(i, book));
  std::vector<Decline> declines;
  for (std::size_t student = 0; student < book.students.size(); ++student) {
    std::vector<double> own;
    std::vector<double> against_the_class;
    for (std::size_t i = 0; i < medians.size(); ++i) {
      const auto percent = percent_for_work(book.students[student].cells[i]);
      if (!percent) continue;
      own.push_back(*percent);
      against_the_class.push_back(*percent - medians[i]);
    }
    if (!has_fallen(own) || !has_fallen(against_the_class)) continue;
    const std::size_t turn = own.size() - recent;
    declines.push_back({student, mean_between(own, 0, turn), mean_between(own, turn, own.size())});
  }
  std::ranges::stable_sort(declines, {}, [](const Decline& each) { return each.lately - each.before; });
  return declines;
}

std::vector<LastingMistake> lasting_mistakes_in(const Gradebook& book) {
  std::map<std::string, LastingMistake> by_kind;
  for (std::size_t student = 0; student < book.students.size(); ++student) {
    std::map<std::string, std::size_t> times;
    const DatedMark* latest = nullptr;
    for (std::size_t i = 0; i < book.assignments.size(); ++i) {
      const DatedMark* mark = book.students[student].cells[i].mark();
      if (mark == nullptr || !mark->has_program) continue;
      latest = mark;
      for (const std::string& kind : mark->kinds_of_mistake) {
        ++times[kind];
        by_kind[kind].counts.resize(book.assignments.size());
        ++by_kind[kind].counts[i];
      }
    }
    for (const auto& [kind, count] : times) {
      if (count > 1 && has(latest->kinds_of_mistake, kind)) by_kind[kind].students.push_back(student);
    }
  }
  std::vector<LastingMistake> lasting;
  for (auto& [kind, mistake] : by_kind) {
    const auto is_made = [](std::size_t count) { return count > 0; };
    if (std::ranges::count_if(mistake.counts, is_made) > 1)
      lasting.emplace_back(std::move(mistake)).kind = kind;
  }
  std::ranges::stable_sort(lasting, std::greater(),
                           [](const LastingMistake& each) { return each.students.size(); });
  return lasting;
}

std::vector<LastingPair> lasting_pairs_in(const Gradebook& book) {
  std::unordered_map<const HandedWork*, std::size_t> owners;
  for (std::size_t student = 0; student < book.students.size(); ++student) {
    for (const TermCell& cell : book.students[student].cells) {
      for (const HandedWork* work : cell.works) owners[work] = student;
    }
  }
  std::map<std::pair<std::size_t, std::size_t>, std::map<std::size_t, AlikeWorks>> by_students;
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    const std::vector<HandedWork>& works = book.assignments[i].works;
    for (const AlikeWorks& pair : book.assignments[i].alike) {
      const std::size_t a = owners.at(&works.at(pair.a));
      const std::size_t b = owners.at(&works.at(pair.b));
      if (a != b) by_students[{std::min(a, b), std::max(a, b)}].emplace(i, pair);
    }
  }
  std::vector<LastingPair> pairs;
  for (auto& [students, alike] : by_students) {
    if (alike.size() > 1) pairs.push_back({students.first, students.second, std::move(alike)});
  }
  std::ranges::stable_sort(pairs, std::greater(), [](const LastingPair& pair) {
    double sum = 0;
    for (const auto& [assignment, works] : pair.alike) sum += works.score;
    return std::pair(pair.alike.size(), sum);
  });
  return pairs;
}

}  // namespace

Trends trends_in(const Gradebook& book) {
  return {lapses_in(book), declines_in(book), lasting_mistakes_in(book), lasting_pairs_in(book)};
}

}  // namespace grader
