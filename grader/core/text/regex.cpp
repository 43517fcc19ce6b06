#include "text/regex.hpp"

#include <re2/re2.h>

#include <map>
#include <tuple>

namespace grader {

const RE2& regex_for(const std::string& pattern, RegexStyle style) {
  thread_local std::map<std::tuple<std::string, bool, bool, bool>, RE2> known;
  RE2::Options options(style.bytes ? RE2::Latin1 : RE2::DefaultOptions);
  options.set_log_errors(false);
  options.set_longest_match(style.longest);
  options.set_case_sensitive(!style.ignore_case);
  return known.try_emplace({pattern, style.ignore_case, style.bytes, style.longest}, pattern, options)
      .first->second;
}

}  // namespace grader
