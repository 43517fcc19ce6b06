#include "grade/sanitizer.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>

#include "support/error.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

struct Meaning {
  std::string_view sign;
  std::string_view words;
};

constexpr std::array meanings{
    Meaning{"division by zero", "divides by zero"},
    Meaning{"out of bounds for type", "uses an index outside an array"},
    Meaning{"null pointer", "follows a null pointer"},
    Meaning{"signed integer overflow", "works out a number too large for its type"},
    Meaning{"without returning a value", "reaches the end of a function without returning a value"},
    Meaning{"not a valid value for type", "reads a variable that was never given a value"},
    Meaning{"insufficient space", "reads or writes outside an array"},
    Meaning{"shift exponent", "shifts by more bits than the number has"},
    Meaning{"runtime error: ", "does something that the language leaves undefined"},
    Meaning{"buffer-overflow", "reads or writes outside an array"},
    Meaning{"buffer-underflow", "reads or writes before the start of an array"},
    Meaning{"heap-use-after-free", "uses memory after it was freed"},
    Meaning{"stack-use-after", "uses a local variable after its function or block has ended"},
    Meaning{"double-free", "frees the same memory twice"},
    Meaning{"attempting free", "frees memory that did not come from new or malloc"},
    Meaning{"alloc-dealloc-mismatch", "frees memory the wrong way (new[] needs delete[])"},
    Meaning{"stack-overflow",
            "runs out of stack, through a function that calls itself without end or a huge local array"},
    Meaning{"size()' failed", "uses an index outside a vector or string"},
    Meaning{"empty()' failed", "takes an element from an empty container"},
    Meaning{"SEGV on unknown address",
            "follows a pointer that points at nothing (in scanf, check for a missing &)"},
};

}  // namespace

std::string sanitizer_report(Subject& sanitized, const Case& wanted) {
  RunRequest request = request_for(wanted);
  Limits& limits = request.conditions.limits;
  limits.time = 3 * limits.time + milliseconds(1000);
  limits.memory = 2 * limits.memory + 512 * megabyte;
  try {
    return sanitized.build_for(wanted).ok ? sanitized.run(wanted, request).errors : "";
  } catch (const Error&) {
    return "";
  }
}

std::optional<SanitizerFinding> read_sanitizer_report(const std::string& errors, const DebugInfo& debug,
                                                      const Submission& submission) {
  const auto* const meaning =
      std::ranges::find_if(meanings, [&](const Meaning& each) { return contains(errors, each.sign); });
  if (meaning == meanings.end()) return std::nullopt;
  SanitizerFinding finding{fmt::format("Under a memory checker, your program {}.", meaning->words),
                           std::nullopt};
  static const RE2 undefined(R"((?m)^(.+):(\d+):\d+: runtime error: (.*)$)", RE2::Latin1);
  static const RE2 frame(R"(#\d+ 0x[0-9a-f]+ +\(\S*program\+0x([0-9a-f]+)\))", RE2::Latin1);
  std::string file;
  std::string detail;
  int line = 0;
  if (RE2::PartialMatch(errors, undefined, &file, &line, &detail)) {
    if (const auto own = own_file(submission, file)) finding.place = Place{*own, line};
    if (!contains(detail, "0x") && detail != "division by zero")
      finding.sentence.insert(finding.sentence.size() - 1, " (" + shorten(detail, 100) + ")");
  }
  std::uint64_t address = 0;
  for (re2::StringPiece rest(errors);
       !finding.place && RE2::FindAndConsume(&rest, frame, RE2::Hex(&address));)
    finding.place = debug.place_of(address);
  return finding;
}

}  // namespace grader
