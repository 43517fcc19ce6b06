#include <random>

#include "explain/build_errors.hpp"
#include "os/files.hpp"
#include "repair/fix.hpp"
#include "repair/proposals.hpp"
#include "repair/search.hpp"
#include "repair/switchboard.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

Strings tweaked(const std::string& name, const std::string& source, const std::vector<Step>& steps = {}) {
  Strings versions;
  for (const Proposal& each : proposals_for(submission_from({{name, source}}), {}, steps, 5000))
    versions.push_back(each.tweak.applied_to(source));
  return versions;
}

TEST(Proposals, KnowTheHabitsOfPython) {
  const std::string head = "def f(items, x):\n    ";
  for (const auto& [wrong, right] : std::vector<std::pair<std::string, std::string>>{
           {"items = items.sort()", "items.sort()"},
           {"return items.sort()", "items.sort()\n    return items"},
           {"items += x", "items += [x]"},
           {"f(items[1:], x)", "return f(items[1:], x)"},
           {"return items == ()", "return len(items) == 0"},
           {"return wanted in items", "return x in items"},
           {"count += x", "count = 0\n    count += x"},
           {"return items[0]", "if len(items) == 0:\n        return 0\n    return items[0]"},
           {"for y in items: items.remove(y)", "for y in items[:]: items.remove(y)"},
           {"for i, y in enumerate(items): return y", "for i, y in enumerate(items): return i"},
           {"for y in items: g(y)", "for y in items: g(y)\n    return len(items)"}})
    EXPECT_TRUE(has(tweaked("main.py", head + wrong + "\n"), head + right + "\n")) << right;
}

TEST(Proposals, HoldWhatBeginnersMostOftenNeed) {
  const auto in_main = [](const std::string& body) {
    return "int main() {\n  int a = 0, b = 0;\n" + body + "\n}\n";
  };
  for (const auto& [wrong, right] : std::vector<std::pair<std::string, std::string>>{
           {"if (a = b) f();", "if (a == b) f();"},
           {"if (1 < a < 9) f();", "if (1 < a && a < 9) f();"},
           {"if (a == 1 || 2) f();", "if (a == 1 || a == 2) f();"},
           {"if (a < b); f();", "if (a < b) f();"},
           {"if (a == 1 || 2 || 3) f();", "if (a == 1 || a == 2 || a == 3) f();"},
           {"a = b++;", "a = b + 1;"},
           {"a = b - 1;", "b = a - 1;"},
           {"a =+ b;", "a += b;"},
           {"a = a + b / 2;", "a = (a + b) / 2;"},
           {"a = rand() % 6;", "a = rand() % 6 + 1;"},
           {R"(scanf("%d,%d", &a, &b);)", R"(scanf("%d%d", &a, &b);)"},
           {"  while (a < 3) {\n    f();\n  }\n  a++;", "  while (a < 3) {\n    f();\n    a++;\n  }\n"}})
    EXPECT_THAT(tweaked("main.cpp", in_main(wrong)), testing::Contains(in_main(right))) << wrong;
  EXPECT_THAT(tweaked("main.py", "for i in range(3):\n    a = i\n    print(a)\n"),
              testing::Contains("for i in range(3):\n    a = i\n\nprint(a)\n"));
}

TEST(Proposals, KnowAMissingGlobalAndAnUnsetArray) {
  EXPECT_THAT(tweaked("main.py", "n = 0\ndef f():\n    n = 1\n"),
              testing::Contains("n = 0\ndef f():\n    global n\n    n = 1\n"));
  const std::string source = "int main() { int seen[4]; seen[1]++; }";
  EXPECT_EQ(doubtful_declarations(submission_from({{"main.c", source}}), {}).at(0).applied_to(source),
            "int main() { int seen[4] = {0}; seen[1]++; }");
}

TEST(Proposals, LeaveAloneTheLinesThatDidNotRun) {
  const std::string source = "int f(int a) {\n  return a + 1;\n}\nint g(int a) {\n  return a + 2;\n}\n";
  const Strings versions = tweaked("main.c", source, {{{"main.c", 5}}});
  EXPECT_THAT(versions,
              testing::AllOf(Not(IsEmpty()), testing::Each(HasSubstr("{\n  return a + 1;\n}\nint g"))));
}

TEST(Fix, IsWholeLines) {
  const Fix fix = fix_from({.place = {"a.c", 2}, .patches = {{9, 1, "<="}}}, "one\n  if < x\nthree\n");
  EXPECT_EQ(std::tie(fix.place.line, fix.before, fix.after), std::tuple(2, "  if < x", "  if <= x"));
}

TEST(Search, PrefersTheTweakThatMendsEveryCaseToOneThatFitsTheExample) {
  const Suite suite =
      suite_from("cases: [{name: a, input: [2], stdout: '4'}, {name: b, input: [5], stdout: '10'}]");
  const std::string source = "int f(int n) {\n  int twice = n + 0;\n  return twice * 1;\n}\n";
  std::vector<Proposal>* loaded = nullptr;
  const auto load = [&](std::vector<Proposal>& proposals) { return (loaded = &proposals) != nullptr; };
  const auto run = [&](const std::vector<Round>& rounds) {
    std::vector<Trials> results;
    for (const Round& round : rounds) {
      const int n = std::stoi(round.wanted->input.front());
      Trials& trials = results.emplace_back(Trials{Transcript{.output = std::to_string(n)}});
      for (const std::size_t index : round.proposals) {
        const std::string text = (*loaded)[index].tweak.applied_to(source);
        trials.changed[index].output = std::to_string(contains(text, "n + 2;")       ? n + 2
                                                      : contains(text, "twice * 2;") ? 2 * n
                                                                                     : 0);
      }
    }
    return results;
  };
  const auto tried = search(submission_from({{"main.c", source}}), {.failing = {{"a"}, {"b"}}}, suite,
                            {.screened = 900, .kept = 16, .cases = 4}, {load, run})
                         .tried;
  ASSERT_EQ(tried.size(), 2);
  EXPECT_EQ(std::tuple(tried[0].tweak.place.line, tried[0].is_flawless()), std::tuple(3, true));
  EXPECT_EQ(std::tuple(tried[1].tweak.place.line, tried[1].mended, tried[1].failing), std::tuple(2, 1, 2));
}

TEST(Proposals, StayInsideAnySourceHoweverDamaged) {
  std::mt19937 random(1);
  for (const std::string name : {"hilo.c", "hilo.py", "Hilo.java"}) {
    const std::string whole = read_file(project_folder() + "/tests/programs/" + name);
    for (int round = 0; round < 30; ++round) {
      std::string source = whole;
      for (int cut = 0; cut < 4; ++cut) source.erase(random() % source.size(), random() % 30);
      Submission submission = submission_from({{name, whole}});
      submission.files.at(name) = read_source(source);
      const auto proposals = proposals_for(submission, {}, {}, 100);
      for (const Proposal& each : proposals)
        ASSERT_LE(each.tweak.patches.back().offset + each.tweak.patches.back().size, source.size());
      const Diagnostic error{.place = Place{name, 1 + static_cast<int>(random() % 50)},
                             .text = "expected ';' before 'else'"};
      EXPECT_EQ(build_errors_of({.diagnostics = {error}}, submission).size(), 1);
    }
  }
}

}  // namespace
}  // namespace grader::test
