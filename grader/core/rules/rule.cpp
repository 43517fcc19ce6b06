#include "rules/rule.hpp"

#include "source/given_lines.hpp"
#include "source/source_file.hpp"

namespace grader {

Code::Code(const Rule& rule, const Suite& its_suite, const Evidence& all_seen, const Submission& handed_in)
    : suite(its_suite), evidence(all_seen), submission(handed_in), built(all_seen.inspected()) {
  if (rule.within.empty()) return;
  std::vector<std::size_t> named;
  for (const std::string& name : rule.within) append(named, functions_called(name));
  scope_ = reached_from(named, &Function::uses);
}

bool Code::is_from_starter(const Place& place) const {
  if (suite.starter_files.empty()) return false;
  if (!starter_lines_.contains(place.file)) {
    const auto is_its_own = [&](const auto& file) {
      return lower(base_name(file.first)) == lower(base_name(place.file));
    };
    const bool has_its_own = std::ranges::any_of(suite.starter_files, is_its_own);
    std::string given;
    for (const auto& file : suite.starter_files) {
      if (!has_its_own || is_its_own(file)) given += read_source(file.second, suite.encoding).text + "\n";
    }
    starter_lines_[place.file] =
        lines_from(given, submission.text_of(place.file), submission.language.syntax);
  }
  return starter_lines_.at(place.file).contains(place.line);
}

bool Code::is_in_scope(const Place& place) const {
  return !scope_ || std::ranges::any_of(*scope_, [&](std::size_t index) {
    return built.facts.functions[index].holds(place);
  });
}

std::optional<Place> Code::find_token(const std::function<bool(const Token&)>& wanted) const {
  for (const std::string& file : built.used) {
    for (const Token& token : tokens(file)) {
      if (token.disabled || !wanted(token)) continue;
      if (Place place{file, token.line}; is_in_scope(place) && !is_from_starter(place)) return place;
    }
  }
  return std::nullopt;
}

std::optional<Usage> Code::first_charged(std::vector<Usage> usages) const {
  std::erase_if(usages,
                [&](const Usage& each) { return !is_in_scope(each.place) || is_from_starter(each.place); });
  if (usages.empty()) return std::nullopt;
  return *std::ranges::min_element(usages, {}, &Usage::place);
}

std::vector<std::size_t> Code::functions_called(const std::string& name) const {
  const std::string ending = "::" + replace_all(name.substr(0, name.find("()")), ".", "::");
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < built.facts.functions.size(); ++i) {
    if (("::" + built.facts.functions[i].name).ends_with(ending)) found.push_back(i);
  }
  return found;
}

std::vector<std::size_t> Code::reached_from(std::vector<std::size_t> starts,
                                            std::vector<std::size_t> Function::*edges) const {
  for (std::size_t i = 0; i < starts.size(); ++i) {
    for (const std::size_t next : built.facts.functions[starts[i]].*edges) {
      if (!has(starts, next)) starts.push_back(next);
    }
  }
  return starts;
}

}  // namespace grader
