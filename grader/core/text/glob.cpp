#include "text/glob.hpp"

#include "text/regex.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string regex_for_glob(std::string_view pattern, std::string_view any) {
  std::string regex = RE2::QuoteMeta({pattern.data(), pattern.size()});
  regex = replace_all(replace_all(regex, R"(\*\*\/)", "(?:.*/)?"), R"(\*\*)", ".*");
  return replace_all(replace_all(regex, R"(\*)", any), R"(\?)", ".");
}

}  // namespace

bool names_test(std::string_view pattern, std::string_view name) {
  return RE2::FullMatch({name.data(), name.size()},
                        R"((?:.*(?:::|\.))?)" + regex_for_glob(pattern, ".*") + R"((?:\[.*\])?)");
}

bool names_path(std::string_view pattern, std::string_view path) {
  if (pattern.starts_with("./")) pattern.remove_prefix(2);
  if (pattern.ends_with('/')) pattern.remove_suffix(1);
  return RE2::FullMatch({path.data(), path.size()},
                        "(?:.*/)?" + regex_for_glob(pattern, "[^/]*") + "(?:/.*)?");
}

}  // namespace grader
