#include <fmt/format.h>

#include <system_error>

#include "cli/command.hpp"
#include "explore/explorer.hpp"
#include "os/files.hpp"
#include "suite/writer.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::string_view heading = "# Made by `grader generate`";

int run_generate(const Invocation& call) {
  const fs::path out = call.required("out");
  const std::size_t count = call.number("count", 20, 1, 5000);
  const std::size_t seed = call.number("seed", 1, 0, UINT32_MAX);
  if (const auto old = read_if_present(out); old && !old->empty() && !old->starts_with(heading)) {
    fail("{}: this file was not made by `grader generate`, so it was left alone; choose another --out",
         out.string());
  }
  Suite suite = load_suite_even_if_empty(call, call.operands[0]);
  // What an earlier run put in this file is replaced, so it must not steer this one.
  std::erase_if(suite.cases, [&](const Case& each) {
    std::error_code ignored;
    return fs::equivalent(each.file, out, ignored);
  });
  if (std::ranges::any_of(
          suite.cases, [&](const Case& each) { return each.name == fmt::format("generated-{}-1", seed); })) {
    fail("the suite already has the cases of seed {}; choose another --seed, or give their file as --out",
         seed);
  }
  const auto examiner = open_examiner(call, std::move(suite), Whose::own_work);
  examiner->complete_cases();
  const std::vector<Case> cases = generate_cases(*examiner, count, seed);
  if (cases.empty())
    fail(
        "no new dialogue ended properly and repeated exactly; record more cases, with answers of other "
        "kinds, or add `answers:` to the suite");
  write_atomically(out, fmt::format("{} with --count {} --seed {}.\n{}", heading, count, seed,
                                    cases_yaml(cases, examiner->suite().defaults)));
  call.out << fmt::format("Wrote {} to {}.\n", plural(cases.size(), "case"), visible(out.native()));
  if (cases.size() < count) call.errors << "grader: no more distinct dialogues were found\n";
  return exit_well;
}

}  // namespace

Command generate_command() {
  return {"generate",
          "play the reference to make new cases",
          {"SUITE --count N --seed S --out FILE"},
          "lab1 --count 20 --seed 1 --out lab1/generated.yaml",
          1,
          1,
          with_running_options({{"count", "N", "how many cases (default 20)"},
                                {"seed", "S", "the same seed gives the same file (default 1)"},
                                {"out", "FILE", "where to write them"}}),
          run_generate};
}

}  // namespace grader
