#include "explain/mistakes.hpp"

#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "judge/rows.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

std::string expected_row(const CaseStory& result, const Fault& fault) {
  return std::string(
      trim(Rows(result.wanted.expected.output, result.wanted.expected.typed).row(fault.at.expected)));
}

// A statement that prints the wrong thing altogether looks different each time.
bool is_sweeping(const Fault& fault) {
  return fault.kind == Fault::Kind::output && !is_slip(fault.cause) && fault.cause != Cause::number;
}

bool took_a_branch(const Fault& fault) {
  return fault.kind == Fault::Kind::output && fault.likeness.family == Likeness::Family::other_row;
}

bool left_a_row_out(const Fault& fault) {
  return fault.kind == Fault::Kind::output && fault.cause == Cause::missing_output &&
         !fault.likeness.shapes.empty();
}

// The rows that the suite expects anywhere, by shape.
class Vocabulary {
 public:
  explicit Vocabulary(const std::vector<CaseStory>& cases) : case_count_(cases.size()) {
    constexpr std::size_t most_read = 64 * kilobyte;
    for (const CaseStory& result : cases) {
      const auto& faults = result.faults;
      const auto is_serious = [](const Fault& fault) { return !is_slip(fault.cause); };
      for (const Fault& fault : faults) {
        ++reach_[fault.likeness].cases;
        if (std::ranges::count_if(faults, is_serious) == 1) ++reach_[fault.likeness].alone;
      }
      if (const auto first = std::ranges::find_if(faults, is_serious);
          first != faults.end() && took_a_branch(*first))
        forks_.insert(first->likeness.shapes.front());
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
  [[nodiscard]] bool derails(const CaseStory& result, const Fault& fault) const {
    if (fault.kind == Fault::Kind::order || fault.kind == Fault::Kind::result) return true;
    if (fault.kind != Fault::Kind::output || is_slip(fault.cause)) return false;
    if (!fault.recovered || (left_a_row_out(fault) && forks_.contains(fault.likeness.shapes.front())))
      return true;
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
  [[nodiscard]] bool is_harmless(const CaseStory& result, const Fault& fault) const {
    const Rows rows(result.wanted.expected.output, result.wanted.expected.typed);
    const Reach& reach = reach_.at(fault.likeness);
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
  std::map<Likeness, Reach> reach_;
  // Rows in whose place some case took a wrong branch. Where one is merely missing, that branch happened to
  // print what was due next.
  std::set<std::string> forks_;
};

bool are_counted_apart(const Fault& a, const Fault& b, bool counted) { return counted && a.slip != b.slip; }

// A wrong branch shows as several pairs of rows, which share the one that was due or the one that came.
bool are_alike(const Fault& a, const Fault& b) {
  if (a.likeness == b.likeness || (!a.slip.empty() && a.slip == b.slip)) return true;
  if (a.likeness.within != b.likeness.within) return false;
  if ((took_a_branch(a) && left_a_row_out(b)) || (left_a_row_out(a) && took_a_branch(b)))
    return a.likeness.shapes.front() == b.likeness.shapes.front();
  return took_a_branch(a) && took_a_branch(b) &&
         (has(b.likeness.shapes, a.likeness.shapes.front()) ||
          has(b.likeness.shapes, a.likeness.shapes.back()));
}

// What a fault is an instance of, wherever it stands: a missing space, say, or extra lines.
auto sort_of(const Fault& fault) {
  const auto* difference = std::get_if<Difference>(&fault.what);
  const bool is_spacing = difference != nullptr && fault.cause == Cause::whitespace;
  return std::tuple(fault.what.index(), fault.cause, difference != nullptr && difference->whole_rows,
                    is_spacing ? difference->wanted.substr(0, 1) : "",
                    is_spacing ? difference->got.substr(0, 1) : "",
                    fault.kind == Fault::Kind::ending ? fault.likeness : Likeness{});
}

auto plainness(const std::vector<CaseStory>& cases, const Mistake& mistake) {
  const Case& wanted = cases[mistake.example].wanted;
  return std::tuple(wanted.hidden, !has(mistake.leads, mistake.example), wanted.input.size(),
                    mistake.example);
}

void absorb(Mistake& mistake, Mistake other, const std::vector<CaseStory>& cases) {
  if (plainness(cases, other) < plainness(cases, mistake)) std::swap(mistake, other);
  for (const auto list : {&Mistake::cases, &Mistake::leads}) {
    std::vector<std::size_t> both;
    std::ranges::set_union(mistake.*list, other.*list, std::back_inserter(both));
    mistake.*list = std::move(both);
  }
}

template <typename Same>
void add(std::vector<Mistake>& mistakes, Mistake mistake, const std::vector<CaseStory>& cases, Same same) {
  const auto found =
      std::ranges::find_if(mistakes, [&](const Mistake& known) { return same(known, mistake); });
  if (found == mistakes.end()) {
    mistakes.push_back(std::move(mistake));
  } else {
    absorb(*found, std::move(mistake), cases);
  }
}

void put_in_order(std::vector<Mistake>& mistakes, const std::vector<CaseStory>& cases) {
  std::ranges::stable_sort(mistakes, {}, [&](const Mistake& mistake) {
    // A function that is wrong may be why the program is.
    const Case& example = cases[mistake.example].wanted;
    return std::tuple(example.hidden, mistake.fault.kind != Fault::Kind::build, !example.snippet,
                      example.snippet ? mistake.example : 0, cases.size() - mistake.leads.size(),
                      cases.size() - mistake.cases.size());
  });
}

}  // namespace

std::string Mistake::id() const {
  if (!fault.slip.empty()) return fault.slip;
  if (fault.unasked_at && fault.cause == Cause::extra_output) {
    // The rows of a drawing or a list differ from case to case.
    const bool has_words = std::ranges::any_of(*fault.unasked_at, is_letter);
    return digest_of("unasked", has_words ? *fault.unasked_at : "", fault.likeness.within).substr(0, 12);
  }
  // A price goes by this, so a wrong number is not the same as no row at all, or as no output.
  const auto* cut_short = std::get_if<CutShort>(&fault.what);
  return digest_of(fault.likeness, fault.cause, fault.what.index(),
                   cut_short != nullptr && cut_short->printed_nothing)
      .substr(0, 12);
}

std::vector<Mistake> group_faults(const std::vector<CaseStory>& cases, bool counted) {
  std::vector<Mistake> mistakes;
  if (std::ranges::all_of(cases, &CaseStory::passed)) return mistakes;
  const Vocabulary vocabulary(cases);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto& faults = cases[index].faults;
    bool derailed = false;
    std::set<std::string> garbled_rows;
    for (std::size_t i = 0; i < faults.size(); ++i) {
      // A loop that floods, or an exception that ends the program, is one mistake with the text that it
      // leaves.
      const bool last_before_ending = i + 1 < faults.size() && faults[i + 1].kind == Fault::Kind::ending &&
                                      !faults[i].recovered &&
                                      faults[i].at.expected == cases[index].wanted.expected.output.size();
      if (last_before_ending ||
          (derailed && !(faults[i].kind == Fault::Kind::output && is_slip(faults[i].cause))))
        continue;
      const std::string row = shape_of(expected_row(cases[index], faults[i]));
      if (faults[i].kind == Fault::Kind::output && garbled_rows.contains(row)) continue;
      if (is_sweeping(faults[i]) && faults[i].cause == Cause::other) garbled_rows.insert(row);
      Mistake mistake{.fault = faults[i], .example = index, .cases = {index}};
      if (i == 0 || (i == 1 && faults[i].kind == Fault::Kind::ending && !faults[0].recovered))
        mistake.leads = {index};
      add(mistakes, std::move(mistake), cases, [&](const Mistake& a, const Mistake& b) {
        return !are_counted_apart(a.fault, b.fault, counted) && are_alike(a.fault, b.fault);
      });
      derailed = derailed || vocabulary.derails(cases[index], faults[i]);
    }
  }
  put_in_order(mistakes, cases);
  return mistakes;
}

void join_by_source(std::vector<Mistake>& mistakes, const std::vector<CaseStory>& cases, bool counted) {
  const auto same = [&](const Mistake& a, const Mistake& b) {
    if (a.id() == b.id()) return true;
    // A label and a wrong answer are two things, though one statement prints both.
    const auto labels = [](const Fault& label, const Fault& answer) {
      return label.unasked_at && answer.cause != Cause::extra_output && !is_slip(answer.cause);
    };
    if (are_counted_apart(a.fault, b.fault, counted) || labels(a.fault, b.fault) || labels(b.fault, a.fault))
      return false;
    if (a.fault.cause == Cause::random_seed || b.fault.cause == Cause::random_seed)
      return a.fault.likeness == b.fault.likeness;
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
    return sort_of(a.fault) == sort_of(b.fault) && (!same_row || column(a) == column(b));
  };
  std::vector<Mistake> joined;
  for (Mistake& mistake : mistakes) add(joined, std::move(mistake), cases, same);
  mistakes = std::move(joined);
  put_in_order(mistakes, cases);
}

}  // namespace grader
