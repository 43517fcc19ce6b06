#include "examine/test_session.hpp"

#include <random>

#include "source/source_file.hpp"
#include "source/test_files.hpp"
#include "text/digest.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// For a framework to start, and for what it imports, on top of a test's own time.
constexpr Milliseconds time_to_start = 4000;
constexpr Milliseconds longest_launch = 3'600'000;
// After this many, tests that have their results are no longer run for the sake of those that follow.
constexpr int most_replays = 10;

// An object's address differs from run to run.
std::string steady_message(std::string message) {
  static const RE2 address(R"( at 0x[0-9a-f]+|/[^\s'"]*/grader-\w{6}/\d{7}/)", RE2::Latin1);
  RE2::GlobalReplace(&message, address, "");
  // pytest marks the lines that explain an assertion, and on one line the mark would read as a sum.
  static const RE2 explanation(R"(\n \+ +(where|and) +)", RE2::Latin1);
  RE2::GlobalReplace(&message, explanation, ", \\1 ");
  return shorten(trim(message), 2000);
}

Transcript failed_with(const std::string& message) { return {.failed_check = FailedCheck{message}}; }

}  // namespace

TestSession::TestSession(const TestSet& set, const Build& build, RunRequest request,
                         std::map<std::string, Limits> limits, Strings passed_over)
    : set_(set),
      build_(build),
      request_(std::move(request)),
      limits_(std::move(limits)),
      passed_over_(std::move(passed_over)),
      seen_(set.listed.value_or(std::vector<ListedTest>{})) {
  std::random_device random;
  password_ = digest_of(random(), random(), random()).substr(0, 20);
}

Limits TestSession::limits_of(const std::string& name) const {
  return limits_.contains(name) ? limits_.at(name) : request_.conditions.limits;
}

Lap TestSession::lap_in(std::string_view output) const {
  // Not at a failed assertion, which may be in an endless loop. One more than npos is 0.
  std::size_t after = 0;
  for (const char* kind : {"end", "start", "enter", "about"}) {
    const std::size_t found = output.substr(after).rfind(fmt::format("\n{}\t{}\t", password_, kind));
    after += found + 1;
  }
  const std::size_t at = after == 0 ? output.size() : after - 1;
  const auto events = events_in(output.substr(at, 8 * kilobyte), password_);
  const bool is_a_test = !events.empty() && events.front().kind() == "start";
  Limits limits = limits_of(is_a_test ? events.front().name() : "");
  const Milliseconds more = !set_.command.empty() ? compiler_limits.time + limits.time * std::ssize(limits_)
                            : is_a_test           ? build_.warm_up
                                                  : time_to_start;
  std::tie(limits.wall, limits.time) = std::pair(limits.wall_time() + more, limits.time + more);
  return {events.empty() ? 0 : at, limits};
}

std::string TestSession::code_of(const std::string& name, const TestEvent& failure) const {
  const auto test = std::ranges::find(seen_, name, &ListedTest::name);
  if (test == seen_.end()) return "";
  int line = 0;
  for (std::size_t i = 4; i + 1 < failure.fields.size(); i += 2) {
    if (base_name(failure.fields[i]) == base_name(test->place.file))
      line = parse_number<int>(failure.fields[i + 1]).value_or(0);
  }
  if (!set_.files.contains(test->place.file)) return "";
  const std::string text = read_source(set_.files.at(test->place.file), "").text;
  return code_of_test(*test, set_.runs_skipped ? without_skip_marks(text, framework_of(set_)) : text, line);
}

Transcript TestSession::outcome_of(const TestEvent& event) const {
  const std::string type = event.field(2);
  const std::string message = steady_message(event.field(3));
  std::optional<Place> place;
  for (std::size_t i = 4; i + 1 < event.fields.size() && !place; i += 2) {
    for (const auto& [name, own] : build_.own_names) {
      if (base_name(name) == base_name(event.fields[i]))
        place = Place{own, parse_number<int>(event.fields[i + 1]).value_or(1)};
    }
  }
  Transcript outcome;
  if (event.kind().ends_with("unfit")) {
    outcome.unfit = {type, message};
  } else if (event.kind().ends_with("skip")) {
    outcome = failed_with("It was skipped" + (message.empty() ? "" : ": " + message));
  } else if (event.kind().ends_with("fail")) {
    // An example's place is in the instructor's file, which has the name of the student's.
    outcome.failed_check = {message, set_.framework == "doctest" ? std::nullopt : place};
  } else if (type == "SystemExit") {
    outcome.cut_short = true;
  } else {
    outcome.uncaught = {type, message, place};
    outcome.ending =
        one_of(type, {"MemoryError", "java.lang.OutOfMemoryError"}) ? Ending(Stopped::memory) : Exited{1};
  }
  outcome.test_code = code_of(event.name(), event);
  return outcome;
}

void TestSession::note(const TestEvent& about) {
  if (set_.listed || std::ranges::count(seen_, about.name(), &ListedTest::name) > 0) return;
  const auto number = [&](std::size_t index) { return parse_number<int>(about.field(index)).value_or(0); };
  ListedTest& test = seen_.emplace_back(ListedTest{about.name(),
                                                   {about.field(2), number(3)},
                                                   number(4),
                                                   parse_number<double>(about.field(6)),
                                                   about.field(8),
                                                   !one_of(about.field(7), {"", "visible"})});
  const std::string function = about.field(5);
  for (const auto& [name, text] : set_.files) {
    if (base_name(name) != base_name(about.field(2))) continue;
    test.place.file = name;
    std::vector<BracedFunction> found =
        number(4) > 0 ? std::vector<BracedFunction>{} : braced_functions_in(decode(text).text);
    std::erase_if(found, [&](const BracedFunction& each) {
      return function.empty() ? number(3) < each.first_line || number(3) > each.last_line
                              : each.name != function;
    });
    if (found.size() == 1)
      std::tie(test.place.line, test.last_line) = std::pair(found[0].first_line, found[0].last_line);
  }
}

void TestSession::take(const TestEvent& event) {
  const std::string kind = event.kind();
  entered_ = kind == "enter" ? std::optional(event.name()) : std::nullopt;
  if (running_ && !failure_ && event.printed.size() > limits_of(*running_).output)
    failure_ = Transcript{.ending = Stopped::output};
  if (kind == "about") note(event);
  if (kind == "done" && !running_) is_over_ = true;
  if (kind == "start") std::tie(running_, failure_) = std::pair(event.name(), std::nullopt);
  if (kind == "start") note({{"about", event.name()}});
  if (kind == "start" && !started_.insert(event.name()).second) shared_name_ = event.name();
  if (kind == "skip") skipped_.insert(event.name());
  if (kind == "all-skip") skipped_prefixes_.push_back(event.name());
  if (kind.starts_with("all-") && kind != "all-skip")
    breakdowns_.emplace_back(event.name(), outcome_of(event));
  if (one_of(kind, {"fail", "raise", "skip", "unfit"}) && (!failure_ || kind == "unfit"))
    failure_ = outcome_of(event);
  if (kind != "end") return;
  Transcript result = failure_.value_or(Transcript{});
  if (const auto share = parse_number<double>(event.field(2));
      share && *share < 1 && (!failure_ || result.failed_check)) {
    if (!result.failed_check)
      result = failed_with(fmt::format("It gave {:.0f}% of its points", 100 * *share));
    result.failed_check.value().credit = std::max(*share, 0.0);
  }
  results_.emplace(event.name(), std::move(result));
  std::tie(running_, failure_) = std::pair(std::nullopt, std::nullopt);
}

// An end between two tests may be the last one's clearing up, so it is charged only if it comes first.
void TestSession::blame_for_the_end(bool has_ended_a_test) {
  Transcript death{.errors = last_run_.errors, .ending = last_run_.ending, .uncaught = last_run_.uncaught};
  death.cut_short = last_run_.exited() && !last_run_.uncaught;
  if (failure_ && (failure_->unfit || death.ending == Ending(Stopped::output))) death = *failure_;
  // A command cannot be told to pass over a test.
  if (!set_.command.empty()) entered_ = "";
  const auto next = std::ranges::find_if(seen_, [&](const ListedTest& each) {
    return !has(passed_over_, each.name) && !known_result(each.name);
  });
  if (running_) {
    death.test_code = code_of(*running_, {});
    results_.emplace(*running_, death);
    is_over_ = has(passed_over_, *running_);
    passed_over_.push_back(*running_);
  } else if (has_ended_a_test && set_.command.empty()) {
    replays_ = false;
  } else if (entered_ &&
             std::ranges::count(breakdowns_, *entered_, &std::pair<std::string, Transcript>::first) == 0) {
    breakdowns_.emplace_back(*entered_, death);
    passed_over_.push_back(*entered_);
    is_over_ = entered_->empty();
  } else if (next != seen_.end()) {
    results_.emplace(next->name, death);
    passed_over_.push_back(next->name);
  } else {
    is_over_ = true;
  }
}

void TestSession::run_once(const Launch& launch) {
  replays_ = replays_ && ++launches_ <= most_replays;
  Strings passed_over = passed_over_;
  for (const auto& [name, result] : replays_ ? std::map<std::string, Transcript>{} : results_)
    passed_over.push_back(name);
  RunRequest request = request_;
  request.conditions.files[plan_file] = plan_for(password_, passed_over);
  Limits& limits = request.conditions.limits;
  limits = {.time = longest_launch,
            .memory = std::max(limits.memory, set_.command.empty() ? 0 : compiler_limits.memory),
            .output = limits.output + 64 * megabyte,
            .file_size = limits.file_size,
            .processes = limits.processes};
  request.lap = [this](std::string_view output) { return lap_in(output); };
  last_run_ = launch(request);
  std::vector<TestEvent> events = events_in(last_run_.output, password_);
  if (const auto amend = framework_of(set_).amend) amend(events, last_run_, build_);

  std::tie(entered_, running_, failure_) = std::tuple("", std::nullopt, std::nullopt);
  started_.clear();
  const std::size_t before = results_.size();
  bool has_ended_a_test = false;
  for (const TestEvent& event : events) {
    take(event);
    has_ended_a_test = has_ended_a_test || event.kind() == "end";
  }
  if (!is_over_) blame_for_the_end(has_ended_a_test && (replays_ || results_.size() > before));
  last_run_.output.clear();
}

std::optional<Transcript> TestSession::known_result(const std::string& name) const {
  if (results_.contains(name)) return results_.at(name);
  const auto test = std::ranges::find(seen_, name, &ListedTest::name);
  if (test != seen_.end() && build_.unfit_files.contains(test->place.file))
    return Transcript{.unfit = build_.unfit_files.at(test->place.file)};
  for (const auto& [prefix, result] : breakdowns_) {
    if (name.starts_with(prefix)) return result;
  }
  return std::nullopt;
}

Transcript TestSession::result_of(const std::string& name, const Launch& launch) {
  while (!known_result(name) && !is_over_) run_once(launch);
  Transcript result = known_result(name).value_or(failed_with("It did not report a result"));
  result.drew_by_chance = last_run_.drew_by_chance;
  result.unmet = last_run_.unmet;
  // A framework catches the exception, and so the run as a whole does not show it.
  if (result.uncaught && result.uncaught->type == "java.awt.HeadlessException") result.unmet.window = true;
  return result;
}

bool TestSession::was_skipped(const std::string& name) const {
  return skipped_.contains(name) || std::ranges::any_of(skipped_prefixes_, [&](const std::string& prefix) {
           return name.starts_with(prefix);
         });
}

void TestSession::run_all(const Launch& launch) {
  while (!is_over_) run_once(launch);
}

}  // namespace grader
