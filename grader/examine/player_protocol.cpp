#include "examine/player_protocol.hpp"

#include "report/json.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string line_of(const Json& message) {
  return message.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Ruling ruling_in(const Json& message) {
  const Strings verdicts{"pass", "fail", "review"};
  const auto found = std::ranges::find(verdicts, message.at("verdict").get<std::string>());
  if (found == verdicts.end()) fail("a verdict is pass, fail or review");
  Ruling ruling{static_cast<Ruling::Kind>(found - verdicts.begin()), message.value("message", ""),
                message.value("credit", 0.0), message.value("title", ""), message.value("about", "")};
  if (!(ruling.credit >= 0 && ruling.credit <= 1)) fail("credit is a share from 0 to 1");
  return ruling;
}

Conditions changed_by(const Json& changes, Conditions conditions) {
  constexpr std::size_t longest_script = 8000;
  constexpr long long latest_clock = 9'000'000'000;
  if (changes.contains("rand")) {
    const auto values = changes.at("rand").get<std::vector<long long>>();
    if (values.size() > longest_script ||
        std::ranges::any_of(values, [](long long each) { return each < 0 || each > INT_MAX; }))
      fail("rand is a list of up to {} numbers from 0 to {}", longest_script, INT_MAX);
    conditions.rand.script.assign(values.begin(), values.end());
  }
  if (changes.contains("clock")) conditions.clock = changes.at("clock").get<long long>();
  if (conditions.clock.value_or(0) < 0 || conditions.clock > latest_clock)
    fail("clock is seconds since 1970");
  return conditions;
}

Answer answer_of(const Json& message, const Conditions& of_the_case) {
  if (message.contains("verdict")) return ruling_in(message);
  if (message.contains("restart")) return Restart{changed_by(message.at("restart"), of_the_case)};
  if (!message.contains("type"))
    fail(R"(an answer is one line of JSON with "type" or "verdict"; write anything else to stderr)");
  const Json& typed = message.at("type");
  std::string line = typed.is_number() ? typed.dump() : typed.get<std::string>();
  if (line.ends_with('\n')) line.pop_back();
  if (contains(line, "\n")) fail("it may type only one line at a time");
  return Typing{line};
}

}  // namespace

std::string opening_for(const Case& wanted) {
  return line_of({{"case", wanted.name}, {"with", Json::parse(wanted.with)}});
}

std::string news_of_a_wait(std::string_view output) {
  return line_of({{"output", output}, {"ended", false}});
}

// A shell's numbers: 128 and the signal, which for a limit is the one that kills.
std::string news_of_the_end(std::string_view output, const Transcript& run) {
  const auto* exited = std::get_if<Exited>(&run.ending);
  const auto* signalled = std::get_if<Signalled>(&run.ending);
  Json news{
      {"output", output},
      {"ended", true},
      {"exit", exited != nullptr ? exited->code : 128 + (signalled != nullptr ? signalled->signal : 9)}};
  if (exited == nullptr || run.uncaught) news["crashed"] = true;
  return line_of(news);
}

Answer answer_in(const std::string& line, const Conditions& of_the_case) {
  try {
    return answer_of(Json::parse(line, nullptr, false), of_the_case);
  } catch (const Json::exception&) {
    fail("answered {}, which has a value of the wrong type", in_quotes(line, 200));
  } catch (const Error& error) {
    fail("answered {}, but {}", in_quotes(line, 200), error.what());
  }
}

}  // namespace grader
