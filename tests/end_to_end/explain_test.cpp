#include <algorithm>
#include <tuple>

#include "suite/document.hpp"
#include "support/workspace.hpp"

namespace grader::test {
namespace {

using Explain = Workspace;

std::string with_edits(const Node& fault) {
  std::string source = reference(fault.find("suite")->text);
  for (const Node& edit : fault.find("edits")->items)
    source = edited(source, edit.find("from")->text, edit.find("to")->text);
  return source;
}

Node faults_in(const std::string& file) {
  return parse_yaml(read_file(project() / "tests/data" / file), file);
}

TEST_F(Explain, EachLabelledFaultGetsItsCauseAndLineButTheKnownMisses) {
  const Node faults = faults_in("faults.yaml");
  // An endless loop costs the whole time limit in each case.
  must(
      "cp -r $PROJECT/{cases,reference} .; sed -i '/^limits:/d; /^format:/a limits: {time: 400ms}\\nhelp: "
      "none' "
      "cases/*/suite.yaml");
  Strings misses;
  for (const Node& fault : faults.items) {
    const std::string source = with_edits(fault);
    write("main.cpp", source);
    const Json result = check_both_ways("cases/" + fault.find("suite")->text + " main.cpp");
    ASSERT_FALSE(result["mistakes"].empty()) << fault.find("name")->text << " passes its suite";
    const Json& first = result["mistakes"][0];
    const auto example = std::ranges::find_if(
        result["cases"], [&](const Json& each) { return each["name"] == first["example"]; });
    const std::string cause = first["cause"] == "other" && (*example)["verdict"] != "wrong-output"
                                  ? (*example)["verdict"]
                                  : first["cause"];
    const auto is_the_line = [&](const std::string& text) {
      return !first["source"].is_null() && first["source"]["line"] == line_number(source, source.find(text));
    };
    const bool agrees = has(fault.find("cause")->as_strings(), cause) &&
                        std::ranges::any_of(fault.find("at")->as_strings(), is_the_line);
    if (!agrees) misses.push_back(fault.find("name")->text);
  }
  EXPECT_EQ(faults.items.size(), 99);
  EXPECT_THAT(misses, ElementsAre("seeded-after-drawing"));
}

TEST_F(Explain, TheHiloSuiteFailsEachLogicFault) {
  must("cp -r $PROJECT/{cases,reference} .; sed -i '/^format:/a help: none' cases/hilo/suite.yaml");
  const Node faults = faults_in("logic-faults.yaml");
  for (const Node& fault : faults.items) {
    write("hilo.cpp", with_edits(fault));
    const Json result = check_both_ways("cases/hilo hilo.cpp");
    EXPECT_EQ(result["build"]["ok"], true) << fault.find("name")->text;
    // The handout's "each with a different secret number" can be read as asking for this.
    if (fault.find("name")->text == "secret-redrawn-when-repeated") continue;
    EXPECT_LT(result["score"], result["max_score"]) << fault.find("name")->text;
  }
}

// From the two sample runs alone. The search is long enough that the machine's speed does not decide.
TEST_F(Explain, HuntFindsLogicFaultsFromTheSampleRuns) {
  must("mkdir -p cases/hilo; cp -r $PROJECT/reference .; cp $PROJECT/cases/hilo/suite.yaml cases/hilo");
  const Node faults = faults_in("logic-faults.yaml");
  for (std::size_t i = 0; i < faults.items.size(); i += 8) {
    write("main.cpp", with_edits(faults.items[i]));
    EXPECT_EQ(shell("grader hunt cases/hilo main.cpp --seconds 120").status, 1)
        << faults.items[i].find("name")->text;
  }
}

TEST_F(Explain, ThreeSlipsComeInOneReportOfFiftyLines) {
  write("hilo.cpp", edited(edited(edited(reference("hilo"), "games? \"", "games?\""), "Boom!", "BOOM!"),
                           "losses < fewest", "losses > fewest"));
  const std::string report = shell("grader check hilo hilo.cpp").out;
  EXPECT_LE(lines_of(report).size(), 50);
  for (const char* part : {"3 things to fix", "hilo.cpp:33:", "hilo.cpp:62:", "hilo.cpp:101:"})
    EXPECT_THAT(report, HasSubstr(part));
}

TEST_F(Explain, EachStatementWithTheSameSlipIsNamed) {
  const std::string report =
      shell("grader check hilo $PROJECT/docs/examples/class/gus-imaginary/hilo.cpp").out;
  for (const char* part : {"1 thing to fix", "hilo.cpp:46:", "hilo.cpp:48:"})
    EXPECT_THAT(report, HasSubstr(part));
}

TEST_F(Explain, OneMistakeIsOneThingAndDoesNotHideAnother) {
  const auto things = [&](const std::string& source) {
    write("hilo.cpp", source);
    return check("hilo hilo.cpp")["mistakes"];
  };
  const std::string hilo = reference("hilo");
  EXPECT_EQ(things(edited(hilo, "  srand(", "  cout << \"Welcome!\\n=====\\n\\n\";\n  srand(")).size(), 1);
  EXPECT_EQ(things(edited(hilo, "\"Game #", "\"\\nGame #")).size(), 1);
  const Json extra_read = things(edited(hilo, "  srand(", "  cin >> games;\n  srand("));
  EXPECT_EQ(extra_read[0]["cause"], "order");
  EXPECT_EQ(extra_read[0]["source"]["text"], "cin >> games;");
  EXPECT_EQ(things(edited(edited(hilo, "\"Game #\" << game", "\"Game #\" << game - 1"), "losses < fewest",
                          "losses == 0"))
                .size(),
            2);
}

TEST_F(Explain, ALeftoverEnterAndAnUncaughtErrorAreNamed) {
  one_case("transcript: \"N? <<1>>\\nAgain? <<y>>\\nGo on then\"");
  program(
      R"(int n; char c; cout << "N? "; cin >> n; cout << "Again? "; scanf("%c", &c); cout << (c == 'y' ? "Go on then" : "Bye");)");
  EXPECT_THAT(check()["mistakes"][0]["notes"].dump(), HasSubstr("Enter left over"));
  write("main.py", "print(input('N? ') + 1)");
  EXPECT_THAT(check("suite.yaml main.py")["mistakes"][0]["message"].get<std::string>(),
              HasSubstr("TypeError"));
}

TEST_F(Explain, SeedsAreNamed) {
  for (const auto& [from, to, words] :
       {std::tuple{"srand(players * games);", "srand(time(0));", "seeded with 1700000000, expected 4"},
        std::tuple{"srand(players * games);", "", "never seeded"},
        std::tuple{"    loser = playGame", "srand(players * games); loser = playGame", "seeded again"}}) {
    write("hilo.cpp", edited(reference("hilo"), from, to));
    const Json divergence = check("hilo hilo.cpp --case two-players")["cases"][0]["divergence"];
    EXPECT_EQ(divergence["cause"], "random-seed");
    EXPECT_THAT(divergence["message"].get<std::string>(), HasSubstr(words));
  }
}

TEST_F(Explain, UndefinedBehaviourIsPutInWordsWithItsLine) {
  one_case("stdout: '0'");
  program("int* p = new int[2];\np[2] = 1;\nint* q = 0;\ncout << *q;");
  const Json crash = check()["mistakes"][0];
  EXPECT_EQ(crash["source"]["line"], 8);
  EXPECT_THAT(crash["notes"].dump(), HasSubstr("outside an array"));
  program("int total;\nfor (int i = 1; i < argc; ++i) total += i;\ncout << total;");
  EXPECT_THAT(check()["mistakes"][0]["notes"].dump(), HasSubstr("'total'"));
}

TEST_F(Explain, RangeGuessTakesAnyLineThatHoldsTheWord) {
  write("main.cpp", R"(#include <iostream>
using namespace std;
int main() {
  int low, high, guess;
  cout << "Please Enter the Lower Limit="; cin >> low;
  cout << "Please Enter the Upper Limit="; cin >> high;
  srand(time(0));
  int secret = low + rand() % (high - low + 1);
  cout << "Done!\n\nPlease guess the secret Number"; cin >> guess;
  cout << (guess == secret ? "Correct!" : guess < secret ? "Low" : "HIGH\n");
})");
  EXPECT_EQ(check("range-guess main.cpp")["score"], 10);
}

TEST_F(Explain, TheHandoutsOwnFaultsFailWithAHint) {
  write("main.cpp",
        edited(reference("range-guess"), "lower + rand() % (upper - lower + 1)", "rand() % upper + lower"));
  EXPECT_THAT(shell("grader check range-guess main.cpp").out,
              HasSubstr("Hint: rand() % upper + lower can be greater than the upper limit."));
  for (const auto& [from, to] :
       {std::pair{"rand() % 1000 + 1", "rand() % 10 + 60"},
        std::pair{"while (reply == 'y')", "for (int i = 0; i < 2 && reply == 'y'; ++i)"},
        std::pair{"while (guess < 1 ||", "if (guess < 1 ||"}}) {
    write("main.cpp", edited(reference("guess-1000"), from, to));
    EXPECT_EQ(shell("grader check guess-1000 main.cpp").status, 1) << to;
  }
}

}  // namespace
}  // namespace grader::test
