#include <fmt/format.h>

#include "classroom/intake.hpp"
#include "cli/class_options.hpp"
#include "report/json.hpp"
#include "source/similarity.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

int run_similarity(const Invocation& call) {
  const bool json = call.choice("format", {"text", "json"}) == "json";
  Suite any_task;
  any_task.languages = bundled_languages();
  const Intake intake = take_in(call.operands[0], any_task, intake_options_from(call));
  std::vector<Fingerprints> programs;
  for (const Attempts& work : intake.handed) {
    const auto submission = intake.submission_of(work.back(), any_task);
    const Listing listing = submission ? listing_of(*submission) : Listing{};
    programs.push_back(fingerprints_of(listing.text, listing.syntax));
  }
  const auto pairs = rank_pairs(programs, fingerprints_of(starter_from(call, any_task), {}));
  const auto student = [&](std::size_t index) { return intake.roll.handins[index].student; };
  if (json) {
    Json list = Json::array();
    for (const SimilarPair& pair : pairs)
      list.push_back(
          {{"a", json_text(student(pair.a))}, {"b", json_text(student(pair.b))}, {"score", pair.score}});
    call.out << dump({{"pairs", list}});
    return exit_well;
  }
  constexpr std::size_t most_shown = 20;
  for (std::size_t i = 0; i < std::min(pairs.size(), most_shown); ++i) {
    call.out << fmt::format("{:3.0f}%  {}  {}\n", 100 * pairs[i].score, visible(student(pairs[i].a)),
                            visible(student(pairs[i].b)));
  }
  call.out << (pairs.empty() ? "No two programs have anything in common.\n"
                             : "A score is a reason to look, not proof. The page of `grader batch` shows the "
                               "pairs side by side.\n");
  return exit_well;
}

}  // namespace

Command similarity_command() {
  return {"similarity",
          "rank pairs of submissions by how alike they are",
          {"SUBMISSIONS"},
          "download.zip --starter skeleton.cpp",
          1,
          1,
          {{"format", "FORMAT", "text (default) or json"}, starter_option, charset_option, from_option()},
          run_similarity};
}

}  // namespace grader
