#include "explore/explorer.hpp"

#include "explore/calls.hpp"
#include "model/value.hpp"

#include <functional>
#include <iterator>
#include <set>

#include "examine/probes.hpp"
#include "judge/judge.hpp"
#include "os/parallel.hpp"
#include "source/tokens.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

constexpr std::size_t careful_dialogues = 24;
constexpr std::size_t modest_dialogues = 60;
// They are built into one program.
constexpr std::size_t most_calls = 300;

std::uint64_t mixed(std::uint64_t seed, std::size_t index) { return seed * 0x9E3779B97F4A7C15ULL + index; }

std::set<long long> constants_in(const Submission* source) {
  std::set<long long> constants;
  for (const std::string& unit : source == nullptr ? Strings{} : source->units) {
    const std::string text = source->text_of(unit);
    for (const Token& token : code_of(tokenize(text, source->language.syntax))) {
      if (const auto value = token.kind == Token::Kind::number
                                 ? parse_number<int>(token.text.substr(0, token.text.find('.')))
                                 : std::nullopt)
        constants.insert(*value);
    }
  }
  return constants;
}

}  // namespace

Explorer::Explorer(Examiner& examiner, std::uint64_t seed)
    : reference_(examiner.reference()),
      seed_(seed),
      sanitized_(reference_.variant(BuildOptions::Purpose::sanitize)) {
  if (!examiner.suite().cases.empty() &&
      std::ranges::all_of(examiner.suite().cases, [](const Case& each) { return each.test_set.has_value(); }))
    fail("{}: no new case can be made from a course's own tests; add a `call` or a dialogue to start from",
         examiner.suite().files.front());
  // A new case must not give away what a hidden one types.
  std::ranges::copy_if(examiner.suite().cases, std::back_inserter(models_),
                       [](const Case& each) { return !each.hidden && !each.is_bulk(); });
  if (models_.empty())
    std::ranges::copy_if(examiner.suite().cases, std::back_inserter(models_), std::not_fn(&Case::is_bulk));
  // A player's case leaves the words open, so the reference's are nothing to go by.
  const bool has_players = std::erase_if(models_, std::mem_fn(&Case::is_played)) > 0;
  const bool has_snippets =
      std::ranges::any_of(models_, [](const Case& each) { return each.snippet.has_value(); });
  std::vector<Case> calls;
  std::ranges::copy_if(models_, std::back_inserter(calls),
                       [](const Case& each) { return each.is_call() && each.input.empty(); });
  std::erase_if(models_, [](const Case& each) { return each.snippet && each.input.empty(); });
  if (const Submission* source = reference_.candidate().submission())
    calls_ = new_calls(calls, *source, constants_in(source), seed, most_calls);
  reference_.prepare(calls_);
  std::vector<Transcript> examples(models_.size());
  parallel_for(models_.size(), examiner.jobs(),
               [&](std::size_t i) { examples[i] = examiner.play_reference(models_[i]); });
  for (std::size_t i = 0; i < models_.size(); ++i) append(holes_, holes_of(models_[i], &examples[i]));
  if (models_.empty() && !has_snippets && !has_players) models_.push_back(examiner.suite().defaults);
  knowledge_ = std::make_unique<Knowledge>(examples, examiner.suite().answers,
                                           constants_in(reference_.candidate().submission()));

  std::vector<std::optional<Exploration>> careful(models_.empty() ? 0 : careful_dialogues);
  parallel_for(careful.size(), examiner.jobs(), [&](std::size_t i) {
    careful[i] =
        play(models_[i % models_.size()], {}, Improviser(*knowledge_, mixed(~seed, i), Boldness::careful));
  });
  for (const auto& found : careful) {
    if (found) knowledge_->observe(found->dialogue);
  }
}

std::optional<Exploration> Explorer::play(const Case& like, Strings input,
                                          std::optional<Improviser> improviser) {
  RunRequest request = patient_request_for(like);
  request.input = std::move(input);
  request.pour = request.ends_open = request.leaves_it_waiting = false;

  // Many references print for ever once input ends, and such a dialogue is thrown away anyway.
  Limits& limits = request.conditions.limits;
  limits.output = std::min(limits.output, 64 * kilobyte + 4 * like.expected.output.size());
  if (improviser) request.player = *improviser;
  request.player_is_a_value = true;
  Exploration found{like, reference_.run(like, request)};
  if (!knowledge_->admits(found.dialogue)) return std::nullopt;
  Case& wanted = found.wanted;
  wanted.comparison.order =
      like.comparison.order && like.form != Case::Form::literal && like.form != Case::Form::texts;
  wanted.form = Case::Form::transcript;
  wanted.input = input_of(found.dialogue.typed);
  wanted.expected = with_known_holes(found.dialogue, holes_);
  wanted.expected_files = found.dialogue.files;
  if (!like.accepts_status_of(found.dialogue))
    wanted.exit_code = std::get<Exited>(found.dialogue.ending).code;
  wanted.may_raise = wanted.may_raise || found.dialogue.uncaught.has_value();
  wanted.exact_input.reset();
  wanted.ends = Case::Ends::by_itself;
  if (like.returns) wanted.returns = found.dialogue.returned;
  wanted.hint.clear();
  wanted.points = 1;
  return found;
}

// The reference may refuse arguments that the task rules out. That is expected only where a model expects it.
std::optional<Exploration> Explorer::play_call(const Case& call) {
  if (!reference_.build_for(call).built.ok) return std::nullopt;
  Exploration found{call, reference_.run(call, patient_request_for(call))};
  const Transcript& run = found.dialogue;
  Case& wanted = found.wanted;
  wanted.returns = run.returned == "void" ? std::nullopt : run.returned;
  if (!run.uncaught) wanted.raises.clear();
  wanted.form = run.output.empty() ? Case::Form::from_reference : Case::Form::literal;
  wanted.expected = expectation_from(run);
  wanted.expected_files = run.files;
  wanted.hint.clear();
  wanted.points = 1;
  const bool is_sound = !wanted.returns || (parse_value(*wanted.returns).can_be_shown() &&
                                            !one_of(*wanted.returns, {"nan", "inf", "-inf"}));
  return is_sound && (run.uncaught || run.exited_with(0)) && passes(wanted, run) ? std::optional(found)
                                                                                 : std::nullopt;
}

std::optional<Exploration> Explorer::explore(std::size_t index) {
  if (models_.empty()) return index < calls_.size() ? play_call(calls_[index]) : std::nullopt;
  if (index % 2 == 0 && index / 2 < calls_.size()) return play_call(calls_[index / 2]);
  const Boldness boldness = index < modest_dialogues || index % 4 == 0 ? Boldness::modest : Boldness::bold;
  return play(models_[mixed(seed_, index) % models_.size()], {},
              Improviser(*knowledge_, mixed(seed_, index), boldness));
}

std::optional<Exploration> Explorer::replay(const Case& like, Strings input,
                                            std::optional<std::uint64_t> improvise) {
  if (!improvise) return play(like, std::move(input), std::nullopt);
  return play(like, std::move(input), Improviser(*knowledge_, *improvise, Boldness::modest));
}

bool Explorer::repeats(const Case& wanted) {
  RunRequest request = request_for(wanted);
  request.uninitialised_byte = 0;
  return passes(wanted, reference_.run(wanted, request));
}

bool Explorer::is_well_defined(const Case& wanted) {
  if (!reference_.build_for(wanted).built.can.lines) return true;
  if (wanted.is_call()) sanitized_->prepare(calls_);
  return !find_misuse(*sanitized_, wanted);
}

std::vector<Case> without_misuse(Examiner& examiner, std::vector<Case> cases) {
  if (cases.empty()) return cases;
  Subject& reference = examiner.reference(cases.front());
  const Submission* source = reference.candidate().submission();
  if (source == nullptr || !source->language.is_linked()) return cases;
  const auto sanitized = reference.variant(BuildOptions::Purpose::sanitize);
  std::vector<char> is_sound(cases.size());
  parallel_for(cases.size(), examiner.jobs(),
               [&](std::size_t i) { is_sound[i] = find_misuse(*sanitized, cases[i]) ? 0 : 1; });
  std::vector<Case> sound;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (is_sound[i] != 0) sound.push_back(std::move(cases[i]));
  }
  return sound;
}

std::string what_is_tried(const Case& wanted) {
  const std::string input = join(wanted.input, ", ");
  if (wanted.is_call())
    return wanted.snippet.value_or(Snippet{}).text + (input.empty() ? "" : " with " + input);
  return input.empty() && wanted.snippet ? "the code of case " + wanted.name : input;
}

}  // namespace grader
