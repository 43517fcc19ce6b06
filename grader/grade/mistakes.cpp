#include "grade/mistakes.hpp"

#include <set>

#include "judge/rows.hpp"

namespace grader {
namespace {

std::string expected_row(const CaseResult& result, const Fault& fault) {
  return std::string(
      trim(Rows(result.wanted.expected.output, result.wanted.expected.typed).row(fault.at.expected)));
}

// A statement that prints the wrong thing altogether looks different each time.
bool is_sweeping(const Fault& fault) {
  return fault.kind == Fault::Kind::output && !is_cosmetic(fault.cause) && fault.cause != Cause::number;
}

// The rows that the suite expects anywhere, by shape.
class Vocabulary {
 public:
  explicit Vocabulary(const std::vector<CaseResult>& cases) : case_count_(cases.size()) {
    constexpr std::size_t most_read = 64 * kilobyte;
    for (const CaseResult& result : cases) {
      const auto& faults = result.judgement.faults;
      const auto is_serious = [](const Fault& fault) { return !is_cosmetic(fault.cause); };
      for (const Fault& fault : faults) {
        ++reach_[fault.signature].cases;
        if (std::ranges::count_if(faults, is_serious) == 1) ++reach_[fault.signature].alone;
      }
      const Rows rows(result.wanted.expected.output, result.wanted.expected.typed);
      for (std::size_t at = 0; at < std::min(rows.text().size(), most_read); at = rows.end(at)) {
        const std::string_view row = trim(rows.between(at, rows.end(at)));
        Seen& seen = shapes_.try_emplace(shape_of(row), Seen{row}).first->second;
        seen.varies = seen.varies || seen.first != row;
        ++seen.count;
      }
    }
  }

  // Whether the program's own state has gone wrong here, so that later differences may only be consequences.
  [[nodiscard]] bool derails(const CaseResult& result, const Fault& fault) const {
    if (fault.kind == Fault::Kind::order) return true;
    if (fault.kind != Fault::Kind::output || is_cosmetic(fault.cause)) return false;
    if (!fault.recovered) return true;
    if (fault.cause == Cause::other)
      return shapes_.contains(
          shape_of(trim(Rows(result.actual.output, result.actual.typed).row(fault.at.actual))));
    const auto found = shapes_.find(shape_of(expected_row(result, fault)));
    return fault.cause == Cause::number && !is_harmless(result, fault) &&
           (found == shapes_.end() || found->second.varies || found->second.count < 2);
  }

 private:
  // A number that is wrong in every case, mostly with nothing after it, is only shown wrongly. One in a
  // prompt may still decide what is accepted.
  [[nodiscard]] bool is_harmless(const CaseResult& result, const Fault& fault) const {
    const Rows rows(result.wanted.expected.output, result.wanted.expected.typed);
    const Reach& reach = reach_.at(fault.signature);
    return reach.cases >= case_count_ && 2 * reach.alone > case_count_ &&
           !rows.waits_at(rows.end(fault.at.expected));
  }

  struct Reach {
    std::size_t cases = 0;
    std::size_t alone = 0;
  };
  struct Seen {
    std::string_view first;
    bool varies = false;
    std::size_t count = 0;
  };
  std::size_t case_count_;
  std::map<std::string, Seen> shapes_;
  std::map<std::string, Reach> reach_;
};

// A wrong branch shows as several pairs of rows, which share the one that was due or the one that came.
bool are_alike(const Fault& a, const Fault& b) {
  if (a.signature == b.signature) return true;
  const auto took_a_branch = [](const Fault& fault) {
    return fault.kind == Fault::Kind::output && fault.cause == Cause::other;
  };
  if (!took_a_branch(a) || !took_a_branch(b)) return false;
  const auto ours = split(a.signature, '|');
  const auto theirs = split(b.signature, '|');
  return has(theirs, ours.front()) || has(theirs, ours.back());
}

auto plainness(const std::vector<CaseResult>& cases, const Mistake& mistake) {
  const Case& wanted = cases[mistake.example].wanted;
  return std::tuple(wanted.hidden, !has(mistake.leads, mistake.example), wanted.input.size(),
                    mistake.example);
}

void absorb(Mistake& mistake, Mistake other, const std::vector<CaseResult>& cases) {
  if (plainness(cases, other) < plainness(cases, mistake)) std::swap(mistake, other);
  for (const auto list : {&Mistake::cases, &Mistake::leads}) {
    std::vector<std::size_t> both;
    std::ranges::set_union(mistake.*list, other.*list, std::back_inserter(both));
    mistake.*list = std::move(both);
  }
}

template <typename Same>
void add(std::vector<Mistake>& mistakes, Mistake mistake, const std::vector<CaseResult>& cases, Same same) {
  const auto found =
      std::ranges::find_if(mistakes, [&](const Mistake& known) { return same(known, mistake); });
  if (found == mistakes.end()) {
    mistakes.push_back(std::move(mistake));
  } else {
    absorb(*found, std::move(mistake), cases);
  }
}

void put_in_order(std::vector<Mistake>& mistakes, const std::vector<CaseResult>& cases) {
  std::ranges::stable_sort(mistakes, {}, [&](const Mistake& mistake) {
    return std::tuple(cases[mistake.example].wanted.hidden, cases.size() - mistake.leads.size(),
                      cases.size() - mistake.cases.size());
  });
}

}  // namespace

std::vector<Mistake> group_faults(const std::vector<CaseResult>& cases) {
  std::vector<Mistake> mistakes;
  if (std::ranges::all_of(cases, &CaseResult::passed)) return mistakes;
  const Vocabulary vocabulary(cases);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto& faults = cases[index].judgement.faults;
    bool derailed = false;
    std::set<std::string> garbled_rows;
    for (std::size_t i = 0; i < faults.size(); ++i) {
      // A loop that floods, or an exception that ends the program, is one mistake with the text that it
      // leaves.
      const bool last_before_ending = i + 1 < faults.size() && faults[i + 1].kind == Fault::Kind::ending &&
                                      !faults[i].recovered &&
                                      faults[i].at.expected == cases[index].wanted.expected.output.size();
      if (last_before_ending ||
          (derailed && !(faults[i].kind == Fault::Kind::output && is_cosmetic(faults[i].cause))))
        continue;
      const std::string row = shape_of(expected_row(cases[index], faults[i]));
      if (faults[i].kind == Fault::Kind::output && garbled_rows.contains(row)) continue;
      if (is_sweeping(faults[i]) && faults[i].cause == Cause::other) garbled_rows.insert(row);
      Mistake mistake{
          .fault = faults[i], .example = index, .cases = {index}, .leads = {}, .pointers = {}, .notes = {}};
      if (i == 0 || (i == 1 && faults[i].kind == Fault::Kind::ending && !faults[0].recovered))
        mistake.leads = {index};
      add(mistakes, std::move(mistake), cases,
          [](const Mistake& a, const Mistake& b) { return are_alike(a.fault, b.fault); });
      derailed = derailed || vocabulary.derails(cases[index], faults[i]);
    }
  }
  put_in_order(mistakes, cases);
  return mistakes;
}

void join_by_source(std::vector<Mistake>& mistakes, const std::vector<CaseResult>& cases) {
  const auto same = [&](const Mistake& a, const Mistake& b) {
    if (a.fault.cause == Cause::random_seed || b.fault.cause == Cause::random_seed)
      return a.fault.cause == b.fault.cause && a.fault.title == b.fault.title;
    const auto lines = [](const Mistake& mistake) {
      return std::pair(mistake.pointers.front().source, mistake.pointers.back().source);
    };
    if (a.pointers.empty() || b.pointers.empty()) return false;
    if (a.fault.kind == Fault::Kind::order && b.fault.kind == Fault::Kind::order)
      return a.pointers.back().source == b.pointers.back().source;
    if (lines(a) != lines(b)) return false;
    const bool same_row = shape_of(expected_row(cases[a.example], a.fault)) ==
                          shape_of(expected_row(cases[b.example], b.fault));
    // Two slips in one row are two things to fix.
    const auto column = [&](const Mistake& mistake) {
      const Expectation& expected = cases[mistake.example].wanted.expected;
      return mistake.fault.at.expected -
             Rows(expected.output, expected.typed).start(mistake.fault.at.expected);
    };
    if (same_row && (is_sweeping(a.fault) || is_sweeping(b.fault))) return true;
    return a.fault.title == b.fault.title && (!same_row || column(a) == column(b));
  };
  std::vector<Mistake> joined;
  for (Mistake& mistake : mistakes) add(joined, std::move(mistake), cases, same);
  mistakes = std::move(joined);
  put_in_order(mistakes, cases);
}

Result without_hidden(Result result) {
  const auto is_hidden = [&](std::size_t index) { return result.cases[index].wanted.hidden; };
  std::erase_if(result.mistakes, [&](const Mistake& mistake) { return is_hidden(mistake.example); });
  for (Mistake& mistake : result.mistakes) {
    std::erase_if(mistake.cases, is_hidden);
    std::erase_if(mistake.leads, is_hidden);
  }
  for (CaseResult& each : result.cases) {
    if (!each.wanted.hidden) continue;
    CaseResult bare;
    bare.wanted.name = each.wanted.name;
    bare.wanted.points = each.wanted.points;
    bare.wanted.hidden = true;
    bare.judgement.verdict = each.judgement.verdict;
    bare.score = each.score;
    each = std::move(bare);
  }
  return result;
}

}  // namespace grader
