#include "examine/players.hpp"

#include "examine/player_protocol.hpp"
#include "judge/judge.hpp"
#include "report/word_fault.hpp"
#include "run/correspondent.hpp"
#include "source/assemble.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"
#include "toolchain/driver.hpp"

namespace grader {
namespace {

constexpr int most_restarts = 500;
constexpr std::size_t most_turns = 20'000;
constexpr Limits players_limits{
    .time = 10'000, .wall = 10'000, .memory = 1024 * megabyte, .output = 64 * megabyte};

[[noreturn]] void blame_player(const Case& wanted, const std::string& what) {
  fail("{}:{}: on case {} the player {} {}. That is the suite's fault; mend the player", wanted.file,
       wanted.line, in_quotes(wanted.name), wanted.player.empty() ? "" : base_name(wanted.player.front()),
       what);
}

// One case, from the player's start to its verdict.
class Sitting {
 public:
  Sitting(const Case& wanted, const Build& build, Launcher& launcher)
      : wanted_(wanted),
        build_(build),
        player_(launcher, build.program, {.limits = players_limits, .files = wanted.player_files}) {
    player_.type(opening_for(wanted));
  }

  // The answer is the one that ended the run.
  std::pair<Transcript, Answer> run(RunRequest request, const RunOnce& run_once) {
    std::size_t told = 0;
    std::optional<Answer> last;
    std::exception_ptr failure;
    request.player = [&](const Transcript& so_far) -> std::optional<std::string> {
      try {
        // Either of the two may be the one that never stops.
        if (so_far.typed.size() >= most_turns) {
          last = Ruling{Ruling::Kind::review,
                        fmt::format("The dialogue had not ended after {} typed lines.", most_turns)};
          return std::nullopt;
        }
        Answer answer = ask(news_of_a_wait(
            std::string_view(so_far.output).substr(std::exchange(told, so_far.output.size()))));
        if (auto* typing = std::get_if<Typing>(&answer)) return std::move(typing->line);
        last = std::move(answer);
      } catch (...) {
        failure = std::current_exception();
      }
      return std::nullopt;
    };
    Transcript dialogue = run_once(request);
    if (failure) std::rethrow_exception(failure);
    Answer answer = last ? *last : ask_after(dialogue, std::min(told, dialogue.output.size()));
    return {std::move(dialogue), std::move(answer)};
  }

 private:
  Answer ask(std::string news) {
    player_.type(std::move(news));
    const auto line = player_.take_line();
    if (!line) blame_player(wanted_, why_it_is_silent());
    try {
      return answer_in(*line, wanted_.conditions);
    } catch (const Error& error) {
      blame_player(wanted_, error.what());
    }
  }

  // A crash is the student's whatever the player makes of it, and few players are written with one in mind.
  Answer ask_after(const Transcript& dialogue, std::size_t told) {
    try {
      Answer answer = ask(news_of_the_end(std::string_view(dialogue.output).substr(told), dialogue));
      if (std::holds_alternative<Typing>(answer))
        blame_player(wanted_, "typed a line after the program had ended, where it must give a verdict");
      return answer;
    } catch (const Error&) {
      if (!ended_badly(wanted_, dialogue)) throw;
      return Ruling{};
    }
  }

  [[nodiscard]] std::string why_it_is_silent() const {
    const auto& ending = player_.ending();
    if (!ending) return "waited for more, without a whole line of answer";
    Transcript run = *ending;
    if (!run.exited_with(0) && build_.toolchain->read_ending != nullptr)
      build_.toolchain->read_ending(run, build_);
    if (run.exited_with(0)) return "ended without a verdict";
    const auto place = run.uncaught ? run.uncaught->place : std::nullopt;
    return word_ending(run, players_limits) +
           (place ? fmt::format(", at {}:{}", place->file, place->line) : "");
  }

  const Case& wanted_;
  const Build& build_;
  Correspondent player_;
};

}  // namespace

const Build& Players::build_for(const Case& wanted) {
  const std::scoped_lock lock(mutex_);
  const std::pair key(wanted.player_main, wanted.player_files);
  if (const auto known = builds_.find(key); known != builds_.end()) return known->second;
  // The suite's flags and tools are for its students.
  Languages languages = bundled_languages();
  std::ranges::copy_if(suite_.languages, std::back_inserter(languages), [&](const Language& each) {
    return std::ranges::count(bundled_languages(), each.name, &Language::name) == 0;
  });
  auto source = assemble({.submission = {wanted.player_main}, .languages = languages}, wanted.player_files);
  if (!source) blame_player(wanted, "is not source in a known language");
  if (const std::string library = toolchain_for(source->language).player_library; !library.empty())
    source->files.try_emplace(joined_path(folder_of(source->main()), base_name(library)),
                              generated_file(toolchain_file(library)));
  Build build = build_source(*source, {}, workshop_);
  if (!build.built.ok) {
    const auto& all = build.built.diagnostics;
    const auto error = std::ranges::find_if(all, &Diagnostic::is_error);
    const Place place = (error == all.end() ? std::nullopt : error->place).value_or(Place{source->main(), 1});
    blame_player(wanted,
                 fmt::format("does not build: {}:{}: {}", place.file, place.line,
                             visible(error == all.end() ? shorten(build.built.log, 300) : error->text)));
  }
  return builds_.emplace(key, std::move(build)).first->second;
}

Transcript Players::play(const Case& wanted, const RunRequest& request, const RunOnce& run_once) {
  Sitting sitting(wanted, build_for(wanted), workshop_.launcher());
  RunRequest each{.conditions = request.conditions,
                  .input = request.input,
                  .leaves_it_waiting = true,
                  .wanted_files = request.wanted_files,
                  .uninitialised_byte = request.uninitialised_byte};
  bool drew_by_chance = false;
  for (int restarts = 0; restarts <= most_restarts; ++restarts) {
    auto [dialogue, answer] = sitting.run(each, run_once);
    drew_by_chance = drew_by_chance || dialogue.drew_by_chance;
    if (const auto* ruling = std::get_if<Ruling>(&answer)) {
      Ruling& kept = dialogue.ruling.emplace(*ruling);
      std::tie(kept.rand, kept.clock) = std::tie(each.conditions.rand, each.conditions.clock);
      dialogue.drew_by_chance = drew_by_chance;
      return std::move(dialogue);
    }
    const Conditions& chosen = std::get<Restart>(answer).conditions;
    std::tie(each.conditions.rand, each.conditions.clock) = std::tie(chosen.rand, chosen.clock);
  }
  blame_player(wanted, fmt::format("started the program again over {} times", most_restarts));
}

Case as_it_was_played(Case wanted, const Transcript& run) {
  if (!run.ruling) return wanted;
  wanted.form = Case::Form::transcript;
  wanted.ends = Case::Ends::either;
  wanted.input = input_of(run.typed);
  wanted.expected = expectation_from(run);
  std::tie(wanted.conditions.rand, wanted.conditions.clock) = std::tie(run.ruling->rand, run.ruling->clock);
  return wanted;
}

}  // namespace grader
