#include "languages/c/fitting.hpp"

#include <numeric>

#include "source/mentions.hpp"
#include "source/names.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

// Gives false if there is nothing left to try.
bool correct(Fitting& fitting, const Diagnostic& error, const Strings& to_be_own, std::size_t ways) {
  static const RE2 ambiguous(R"((?:reference to|call of overloaded|call to) '(\w+).*' is ambiguous)",
                             RE2::Latin1);
  static const RE2 undeclared(R"('(?:::)?(\w+)' (?:has not been declared|in the global namespace))",
                              RE2::Latin1);
  std::string name;
  if (RE2::PartialMatch(error.text, ambiguous, &name) && fitting.globals.emplace(name, true).second)
    return true;
  if (RE2::PartialMatch(error.text, undeclared, &name) && !has(to_be_own, name) &&
      fitting.globals.emplace(name, false).second)
    return true;
  if (fitting.way + 1 == ways) return false;
  fitting = {fitting.way + 1};
  return true;
}

}  // namespace

void add_words(HostUnit& host, const Submission& source, const std::string& file) {
  const Tokens code = code_of(tokenize(source.text_of(file)));
  host.has_main = host.has_main || has_entry(code, source.language);
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at].kind != Token::Kind::word) continue;
    const std::string word(code[at].text);
    const std::string_view before = text_at(code, at - 1);
    host.words.insert(word);
    if (before == "define" && source.files.at(file).is_students() && !word.starts_with('_'))
      host.macros.insert(word);
    const bool follows_a_type = at > 0 && code[at - 1].kind == Token::Kind::word
                                    ? !one_of(before, {"return", "else", "new", "throw", "define"})
                                    : one_of(before, {"*", "&", ">"});
    if (one_of(before, {"class", "struct", "union", "enum"}) ||
        (follows_a_type && !takes_brackets(word) && body_after(code, at)))
      host.declared.insert(word);
  }
}

std::vector<HostUnit> hosts_in(const Submission& source, const Strings& units) {
  std::vector<HostUnit> hosts;
  for (const std::string& unit : units) {
    HostUnit& host = hosts.emplace_back(HostUnit{unit, with_included_files(source, {unit})});
    for (const std::string& file : host.files) add_words(host, source, file);
  }
  return hosts;
}

// variable.
std::vector<Joining> ways_for(const Snippet& snippet, const std::vector<HostUnit>& hosts) {
  const Strings names = names_in(snippet.text, {});
  const auto count_in = [&](const std::set<std::string>& words) {
    return std::ranges::count_if(names, [&](const std::string& name) { return words.contains(name); });
  };
  std::vector<std::size_t> order(hosts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
    return std::tuple(count_in(hosts[i].declared), !hosts[i].has_main, count_in(hosts[i].words));
  });
  constexpr std::size_t most_hosts = 3;
  std::vector<Joining> ways;
  for (const std::size_t i : std::span(order).first(std::min(order.size(), most_hosts))) {
    if (!ways.empty() && count_in(hosts[i].words) == 0) continue;
    ways.push_back({i, false});
    if (count_in(hosts[i].macros) > 0) ways.push_back({i, true});
  }
  return ways;
}

Fitting fitting_of(const Snippet& snippet, const BuildOptions& options) {
  const auto found = options.fittings.find(snippet.id());
  return found == options.fittings.end() ? Fitting{} : found->second;
}

bool refit(BuildOptions& options, const Submission& source, const Strings& units, const Built& failed) {
  const std::vector<HostUnit> hosts = hosts_in(source, units);
  const auto before = options.fittings;
  for (const Snippet& snippet : options.snippets) {
    const auto error = std::ranges::find_if(failed.diagnostics, [&](const Diagnostic& each) {
      return each.is_error() && each.snippet == snippet.id();
    });
    Fitting fitting = fitting_of(snippet, options);
    if (error == failed.diagnostics.end() || fitting.is_hopeless) continue;
    if (correct(fitting, *error, names_to_be_own(snippet, {}, options.functions),
                ways_for(snippet, hosts).size())) {
      options.fittings[snippet.id()] = fitting;
    } else if (fitting.way > 0) {
      // The error of the likeliest way is the one to report.
      options.fittings[snippet.id()] = {.is_hopeless = true};
    }
  }
  return options.fittings != before;
}

}  // namespace grader
