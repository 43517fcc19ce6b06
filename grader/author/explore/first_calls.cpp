#include <set>

#include "explore/arguments.hpp"
#include "explore/explorer.hpp"
#include "explore/first_cases.hpp"
#include "explore/knowledge.hpp"
#include "judge/judge.hpp"
#include "model/value.hpp"
#include "os/parallel.hpp"

namespace grader {
namespace {

constexpr std::size_t probes_of_each = 4;
constexpr std::size_t most_combinations = 16;
constexpr std::size_t example_calls = 2;
constexpr std::size_t fewest_calls = 6;
constexpr std::size_t most_hung_calls = 2;

// How a function is to be called, as its probes have shown.
struct Calling {
  std::vector<ArgumentSort> sorts;
  // The probes that ran to their end and showed something.
  std::size_t worked = 0;
  bool shows_result = false;
  std::vector<std::size_t> shown;
};

// A sort for each slot, the likeliest choices first.
std::vector<std::vector<ArgumentSort>> combinations_for(const Signature& function) {
  std::vector<std::pair<std::size_t, std::vector<ArgumentSort>>> ranked(1);
  for (const Slot& slot : function.slots) {
    auto shorter = std::exchange(ranked, {});
    for (const auto& [rank, sorts] : shorter) {
      for (std::size_t i = 0; i < slot.sorts.size(); ++i) {
        // Parameters are often alike, as two words to compare are.
        const bool is_alike = !sorts.empty() && sorts.back().type == slot.sorts[i].type;
        ranked.emplace_back(rank + (is_alike ? i : 2 * i), sorts).second.push_back(slot.sorts[i]);
      }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
    ranked.resize(std::min(ranked.size(), most_combinations));
  }
  std::vector<std::vector<ArgumentSort>> combinations;
  for (auto& [rank, sorts] : ranked) combinations.push_back(std::move(sorts));
  return combinations;
}

bool ran_to_its_end(const Transcript& run) {
  return run.exited_with(0) && !run.cut_short && !run.uncaught && !run.unfit && !run.met_end_of_input() &&
         run.loading != Loading::ambiguous;
}

void learn_from_probe(Calling& calling, const Signature& function, const std::vector<std::size_t>& open,
                      const Transcript& run) {
  Strings parts(1);
  for (const std::string& line : lines_of(run.output)) {
    // What the function prints need not end its line.
    const std::size_t end = line.find(Arguments::divider);
    parts.back() += line.substr(0, end);
    if (end != std::string::npos) parts.emplace_back();
  }
  if (!ran_to_its_end(run) || parts.size() != 2 * open.size() + 2) return;
  const std::string result = replace_all(parts[open.size()], "\"", "");
  const bool has_result = !function.is_void && !result.ends_with("None") && result != "?";
  calling.shows_result = calling.shows_result || has_result;
  bool shows_something = !one_of(result, {"", "None", "?"});
  for (std::size_t i = 0; i < open.size(); ++i) {
    if (parts[i] == parts[open.size() + 1 + i]) continue;
    shows_something = true;
    // A median may sort what it is given, and another right one may not.
    const bool is_incidental =
        has_result && calling.sorts[open[i]].is_container() &&
        (result.starts_with('[') || speaks_of(function.name, "median|kth|largest|smallest|top|mode"));
    if (!is_incidental && !has(calling.shown, open[i])) calling.shown.push_back(open[i]);
  }
  std::ranges::sort(calling.shown);
  calling.worked += shows_something ? 1 : 0;
}

class CallFinder {
 public:
  CallFinder(const OpenWith& open, const Submission& reference)
      : open_(open),
        dialect_(reference.language.dialect),
        functions_(signatures_of(reference)),
        callings_(functions_.size()) {
    defaults_ = open({})->suite().defaults;
  }

  FirstCalls find(const Effort& effort) {
    for (std::size_t round = 0; round < most_combinations && probe(round);) ++round;
    const auto usable = static_cast<std::size_t>(std::ranges::count_if(callings_, &Calling::worked));
    const std::size_t count =
        std::clamp(effort.calls / std::max<std::size_t>(usable, 1), fewest_calls, effort.calls_of_each);
    Batches batches(functions_.size());
    for (std::size_t i = 0; i < functions_.size(); ++i) {
      std::set<std::string> known;
      for (std::size_t seed = 0; callings_[i].worked > 0 && seed < 2 * count && batches[i].size() < count;
           ++seed) {
        const Snippet snippet =
            arguments(i, callings_[i].sorts, seed).snippet(callings_[i].shows_result, callings_[i].shown);
        if (known.insert(snippet.text).second) batches[i].emplace_back(defaults_).snippet = snippet;
      }
    }
    const auto runs = run_all(batches);
    FirstCalls first;
    for (std::size_t i = 0; i < functions_.size(); ++i) {
      std::vector<Case> cases;
      for (std::size_t at = 0; at < batches[i].size(); ++at) {
        batches[i][at].name = functions_[i].name.substr(functions_[i].name.find_last_of(":.") + 1);
        if (complete(batches[i][at], runs[i][at])) cases.push_back(std::move(batches[i][at]));
      }
      if (!cases.empty()) cases = without_misuse(*examiner_, std::move(cases));
      if (!add_examples(first, std::move(cases))) first.left_out.push_back(functions_[i].name);
    }
    return first;
  }

 private:
  // Cases for each function.
  using Batches = std::vector<std::vector<Case>>;

  [[nodiscard]] Arguments arguments(std::size_t function, const std::vector<ArgumentSort>& sorts,
                                    std::size_t seed) const {
    return {functions_[function], sorts, dialect_, seed};
  }

  // In one build. A case that does not fit the reference has no run.
  std::vector<std::vector<std::optional<Transcript>>> run_all(const Batches& batches) {
    std::vector<Case> all;
    for (const auto& batch : batches) append(all, batch);
    std::vector<std::vector<std::optional<Transcript>>> runs(batches.size());
    if (all.empty()) return runs;
    examiner_ = open_(all);
    const auto reference = examiner_->subject(load_reference(examiner_->suite()));
    // Reports a reference that does not build.
    if (const Built& built = reference->build_for(all.front()).built; !built.ok && !built.unfit)
      examiner_->reference(all.front());
    parallel_for(batches.size(), examiner_->jobs(), [&](std::size_t i) {
      std::size_t hangs = 0;
      for (const Case& wanted : batches[i]) {
        auto& run = runs[i].emplace_back();
        if (hangs >= most_hung_calls || !reference->build_for(wanted).built.ok) continue;
        RunRequest request = patient_request_for(wanted);
        request.conditions.limits.output = 8 * kilobyte;
        run = reference->run(wanted, request);
        hangs +=
            run->ending == Ending(Stopped::cpu_time) || run->ending == Ending(Stopped::wall_time) ? 1 : 0;
      }
    });
    return runs;
  }

  // Tries the next choice of sorts for each function that needs one. False if none does.
  bool probe(std::size_t round) {
    Batches batches(functions_.size());
    std::vector<Calling> tried(functions_.size());
    for (std::size_t i = 0; i < functions_.size(); ++i) {
      if (!functions_[i].is_callable || 2 * callings_[i].worked > probes_of_each) continue;
      const auto combinations = combinations_for(functions_[i]);
      if (round >= combinations.size()) continue;
      tried[i].sorts = combinations[round];
      // There is nothing to find out about one with declared types that can change nothing.
      if (dialect_ != Dialect::python && arguments(i, tried[i].sorts, 0).open_slots().empty()) {
        callings_[i] = {tried[i].sorts, probes_of_each, !functions_[i].is_void};
        continue;
      }
      for (std::size_t seed = 0; seed < probes_of_each; ++seed)
        batches[i].emplace_back(defaults_).snippet = arguments(i, tried[i].sorts, seed).probe();
    }
    const auto runs = run_all(batches);
    for (std::size_t i = 0; i < functions_.size(); ++i) {
      for (const auto& run : runs[i]) {
        if (run)
          learn_from_probe(tried[i], functions_[i], arguments(i, tried[i].sorts, 0).open_slots(), *run);
      }
      if (batches[i].empty()) continue;
      // These few may have happened to change nothing, or to be refused.
      if (dialect_ != Dialect::python) {
        if (functions_[i].is_void && tried[i].worked == 0)
          tried[i].shown = arguments(i, tried[i].sorts, 0).open_slots();
        tried[i].shows_result = tried[i].shows_result || (!functions_[i].is_void && tried[i].worked == 0);
        tried[i].worked = probes_of_each;
      }
      if (tried[i].worked > callings_[i].worked) callings_[i] = tried[i];
    }
    return std::ranges::any_of(batches, [](const auto& batch) { return !batch.empty(); });
  }

  // The arguments are guesses, and one that the reference chokes on tests nothing.
  static bool complete(Case& wanted, const std::optional<Transcript>& run) {
    if (!run) return false;
    const bool refuses = run->uncaught && run->uncaught->is_deliberate;
    if ((!refuses && !ran_to_its_end(*run)) || shows_no_number(*run) || has(lines_of(run->output), "?"))
      return false;
    if (const std::string returned = run->returned.value_or("void"); returned != "void") {
      if (!parse_value(returned).can_be_shown() || shows_no_number({.output = returned})) return false;
    }
    take_result_from(*run, wanted);
    wanted.form = run->output.empty() ? Case::Form::from_reference : Case::Form::literal;
    wanted.expected = expectation_from(*run);
    // show() prints every digit, and the last depend on the order of the arithmetic.
    if (!wanted.is_call() && Hints(run->output).say(R"(\d\.\d)"))
      wanted.comparison.tolerance = {.absolute = 1e-6, .relative = 1e-6};
    return passes(wanted, *run);
  }

  // The first that give something, each another thing. False if none does.
  static bool add_examples(FirstCases& first, std::vector<Case> cases) {
    std::set<std::string> results;
    const auto rest = std::stable_partition(cases.begin(), cases.end(), [&](const Case& each) {
      const bool has_a_value = each.returns && parse_value(*each.returns).kind != Value::Kind::null;
      return results.size() < example_calls && each.raises.empty() &&
             (has_a_value || !each.expected.output.empty()) &&
             results.insert(each.returns.value_or("") + each.expected.output).second;
    });
    if (results.empty()) return false;
    first.examples.insert(first.examples.end(), cases.begin(), rest);
    first.spares.insert(first.spares.end(), rest, cases.end());
    return true;
  }

  const OpenWith& open_;
  Dialect dialect_;
  std::vector<Signature> functions_;
  std::vector<Calling> callings_;
  Case defaults_;
  std::unique_ptr<Examiner> examiner_;
};

}  // namespace

FirstCalls first_calls(const OpenWith& open, const Submission& reference, const Effort& effort) {
  return CallFinder(open, reference).find(effort);
}

}  // namespace grader
