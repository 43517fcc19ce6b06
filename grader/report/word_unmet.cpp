#include <fmt/format.h>

#include "report/word_fault.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string times(std::size_t count) {
  return count == 1 ? "once" : count == 2 ? "twice" : plural(count, "time");
}

}  // namespace

Words word(const Unmet& unmet, const std::string& program) {
  const std::string text = in_quotes(unmet.text, 100);
  const auto says = [&](std::string title, const std::string& rest) {
    return Words{std::move(title), fmt::format("{} {}.", program, rest)};
  };
  const std::string counts = fmt::format("prints the line {} {}; it should be there {}", text,
                                         times(unmet.got), times(unmet.wanted));
  switch (unmet.how) {
    case Unmet::How::missing_text:
      return says(
          "missing text",
          fmt::format("never prints {}{}", text,
                      unmet.nearest.empty() ? "" : "; the nearest is " + in_quotes(unmet.nearest, 100)));
    case Unmet::How::misplaced_text:
      if (unmet.after == unmet.text)
        return says("missing text", fmt::format("prints {} too few times", text));
      return says("text in the wrong order", fmt::format("prints {}, but not after {}, where it is due", text,
                                                         in_quotes(unmet.after, 100)));
    case Unmet::How::missing_line:
      return says("a missing line",
                  unmet.got > 0 && unmet.got < unmet.wanted
                      ? counts
                      : fmt::format("is missing the line {}, which may come in any place", text));
    default:
      return says("an extra line", unmet.wanted > 0 && unmet.got > unmet.wanted
                                       ? counts
                                       : fmt::format("prints an extra line, {}", text));
  }
}

}  // namespace grader
