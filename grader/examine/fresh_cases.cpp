#include "examine/fresh_cases.hpp"

#include <atomic>

#include "judge/judge.hpp"
#include "judge/prompts.hpp"
#include "model/value.hpp"
#include "os/parallel.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

enum class Agrees { yes, no, unknown };

std::string key_of(const Case& wanted) {
  return digest_of(wanted.input, wanted.exact_input, wanted.snippet, wanted.conditions, wanted.group);
}

// The case, expecting what the reference did.
Case restated(Case wanted, const Transcript& model) {
  wanted.form = Case::Form::from_reference;
  wanted.texts.clear();
  wanted.expected = expectation_from(model);
  if (wanted.exact_input) wanted.expected.typed.clear();
  if (wanted.returns) wanted.returns = model.returned;
  learn_prompts(model, wanted);
  return wanted;
}

// Otherwise the input is probably not one that the task has.
bool is_as_ordinary(const Transcript& model, const Transcript& on_base) {
  return model.exited() && model.ending == on_base.ending && !model.uncaught && !model.unfit &&
         !model.cut_short && !model.drew_by_chance && model.typed.size() == on_base.typed.size() &&
         model.met_end_of_input() == on_base.met_end_of_input() &&
         (!model.returned || *model.returned == "void" || parse_value(*model.returned).can_be_shown());
}

Strings numbers_in_answer(const Transcript& run) {
  Strings numbers;
  std::string_view rest = run.output;
  rest.remove_prefix(std::min(rest.size(), run.typed.empty() ? 0 : run.typed.back().offset));
  while (!rest.empty()) {
    const std::size_t length = number_length(rest);
    if (length > 0) numbers.emplace_back(rest.substr(0, length));
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return numbers;
}

Agrees compare(Subject& mended, const Variation& variation, const Transcript& model,
               const Transcript& model_on_base) {
  const Case wanted = restated(variation.varied, model);
  if (!mended.build_for(wanted).built.ok) return Agrees::unknown;
  const Transcript run = mended.run(wanted);
  if (passes(wanted, run)) return Agrees::yes;
  const Transcript on_base = mended.run(*variation.base);
  if (passes(restated(*variation.base, model_on_base), on_base)) return Agrees::no;
  // The suite lets it use words of its own, so only the numbers can be compared.
  const Strings numbers = numbers_in_answer(on_base);
  if (numbers.empty() || numbers != numbers_in_answer(model_on_base)) return Agrees::unknown;
  return numbers_in_answer(run) == numbers_in_answer(model) ? Agrees::yes : Agrees::no;
}

}  // namespace

// They are the same for every student, so they are cached.
const FreshCases::Answers& FreshCases::answers_to(const std::vector<Case>& cases, Subject& reference) {
  const std::string identity = reference.identity_for(cases.front());
  Digest digest;
  digest.add("fresh", identity);
  for (const Case& each : cases) digest.add(key_of(each), each.expected.output.size());
  const std::string key = digest.hex();
  if (answers_.contains(key)) return answers_.at(key);
  const bool is_cached = workshop_.caches_builds() && !identity.empty();
  // Another student's may be at it.
  const auto turn = is_cached ? workshop_.turn_at(key) : std::unique_lock<std::mutex>();
  if (auto saved = is_cached ? workshop_.cache().load<Answers>(key) : std::nullopt)
    return answers_[key] = std::move(*saved);
  reference.prepare(cases);
  std::vector<std::optional<Transcript>> runs(cases.size());
  // A reference that hangs on a few odd inputs is likely to on others, and each costs the whole time limit.
  constexpr int most_hangs = 3;
  const auto hung = [](const Transcript& run) {
    return run.ending == Ending(Stopped::cpu_time) || run.ending == Ending(Stopped::wall_time);
  };
  std::atomic<int> hangs = 0;
  std::size_t enough_output = 0;
  for (const Case& each : cases)
    enough_output = std::max(enough_output, patient_request_for(each).enough_output);
  parallel_for(cases.size(), jobs_, [&](std::size_t i) {
    if (hangs >= most_hangs || !reference.build_for(cases[i]).built.ok) return;
    RunRequest request = patient_request_for(cases[i]);
    request.is_a_trial = true;
    // A changed number may have been the one that ended the input, and many programs then print for ever.
    request.conditions.limits.output = std::min(request.conditions.limits.output, enough_output);
    if (hung(runs[i].emplace(reference.run(cases[i], request)))) ++hangs;
  });
  Answers answers;
  // Those after the last of them were run or not by the luck of the threads.
  hangs = 0;
  for (std::size_t i = 0; i < cases.size() && hangs < most_hangs; ++i) {
    auto& run = runs[i];
    if (run && hung(*run)) ++hangs;
    if (run && !hung(*run)) answers[key_of(cases[i])] = std::move(*run);
  }
  if (is_cached) workshop_.cache().store(key, answers);
  return answers_[key] = std::move(answers);
}

std::optional<std::size_t> FreshCases::agreements(Subject& mended, const std::vector<const Case*>& bases,
                                                  const Suite& suite) {
  // Each call has to be built.
  constexpr std::size_t most_calls = 16;
  constexpr std::size_t most_dialogues = 40;
  Subject* reference = reference_();
  if (reference == nullptr || bases.empty()) return 0;
  const auto variations = variations_of(bases, suite, bases.front()->snippet ? most_calls : most_dialogues);
  if (variations.empty()) return 0;
  std::vector<Case> cases;
  std::vector<const Case*> added;
  for (const Variation& each : variations) {
    if (!has(added, each.base)) cases.push_back(*added.emplace_back(each.base));
    cases.push_back(each.varied);
  }
  const Answers& answers = answers_to(cases, *reference);
  mended.prepare(cases);
  std::atomic<std::size_t> agreed = 0;
  std::atomic<bool> differs = false;
  parallel_for(variations.size(), jobs_, [&](std::size_t i) {
    const auto model = answers.find(key_of(variations[i].varied));
    const auto on_base = answers.find(key_of(*variations[i].base));
    if (differs || model == answers.end() || on_base == answers.end() ||
        !is_as_ordinary(model->second, on_base->second))
      return;
    const Agrees answer = compare(mended, variations[i], model->second, on_base->second);
    if (answer == Agrees::yes) ++agreed;
    if (answer == Agrees::no) differs = true;
  });
  return differs ? std::nullopt : std::optional(agreed.load());
}

}  // namespace grader
