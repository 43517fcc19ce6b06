#include "support/workspace.hpp"

namespace grader::test {
namespace {

constexpr auto adder = "while True:\n    print('Sum:', int(input('A? ')) + 1)\n";
constexpr auto raw_player = R"py(import json, sys
def hear(): return json.loads(sys.stdin.readline())
def say(**answer): print(json.dumps(answer))
opening = hear()
)py";

class Played : public Workspace {
 protected:
  void SetUp() override {
    write("suite/suite.yaml",
          "player: player.py\nwith: {rounds: 2}\ncases: [{name: adds, points: 4, with: {first: '7'}}]");
    write("suite/player.py", R"py(from grader_player import Fail, play
def player(program, rounds, first):
    for number in range(int(first), int(first) + rounds):
        if f"Sum: {number + 1}" not in program.type(number):
            raise Fail(f"One more than {number} is {number + 1}.", credit=0.25, about="Sum")
play(player)
)py");
    write("right.py", adder);
    write("wrong.py", edited(adder, "+ 1", "+ 2"));
  }

  [[nodiscard]] Finished with_player(const std::string& rest, const std::string& program = "right.py") const {
    write("suite/player.py", raw_player + rest);
    return shell("grader check suite " + program);
  }
};

TEST_F(Played, ThePlayerGivesTheVerdictAndTheReportShowsWhereItStopped) {
  EXPECT_EQ(verdict("suite right.py"), "pass");
  EXPECT_EQ(shell("grader check suite wrong.py").report(), R"(wrong.py: 0 of 1 cases pass. Score: 1/4.
1 thing to fix: wrong behaviour at line 2 (1 case).

One more than 7 is 8.
  In case adds, with typed input <<like this>>:
              A? <<7>>
              Sum: 9
              A? 
    stopped   One more than 7 is 8.
  Printed by wrong.py:2:  print('Sum:', int(input('A? ')) + 2)
  Run this case again: grader check suite wrong.py --case adds
)");
}

TEST_F(Played, ItIsToldWhatTheProtocolSays) {
  write("ends.py", "print('Hi', input('A? '))\nraise SystemExit(3)");
  const Finished ran = with_player(
      "first = hear(); say(type='é'); say(verdict='fail', message=json.dumps([opening, first, hear()]))",
      "ends.py --format json");
  EXPECT_EQ(Json::parse(ran.json()["cases"][0]["message"].get<std::string>()),
            Json::parse(
                R"([{"case": "adds", "with": {"first": "7", "rounds": 2}}, {"output": "A? ", "ended": false},
                            {"output": "Hi é\n", "ended": true, "exit": 3}])"));
}

TEST_F(Played, ABrokenPlayerIsTheSuitesFaultAndACrashIsTheStudents) {
  for (const auto& [code, words] : {std::pair{"hear(); 1 / 0", "ZeroDivisionError"},
                                    {"hear(); print('hello')", "answered \"hello\""},
                                    {"hear(); hear()", "without a whole line of answer"},
                                    {"hear()", "ended without a verdict"},
                                    {"hear(); say(verdict='fail', credit=2)", "credit is a share"},
                                    {"if", "does not build: player.py:5"}}) {
    const Finished ran = with_player(code);
    EXPECT_EQ(ran.status, 2) << code;
    EXPECT_THAT(ran.errors, HasSubstr(words));
  }
  EXPECT_THAT(with_player("hear(); say(type='x'); hear(); say(verdict='pass')").out, HasSubstr("ValueError"));
}

TEST_F(Played, ItsTimeIsNotTheStudentsAndItsFilesAreClosed) {
  write("suite/suite.yaml", "player: ../player.py\nlimits: {time: 300ms, wall: 500ms}\ncases: [{name: a}]");
  write("player.py", std::string(raw_player) +
                         "import time\nseen = hear()['output']\nwhile time.process_time() < 0.8: "
                         "pass\nsay(type='');hear();say(verdict='pass' if 'closed' in seen else 'fail')");
  write("pry.py",
        fmt::format("try: open('{}')\nexcept OSError: input('closed')", path("player.py").native()));
  EXPECT_EQ(verdict("suite pry.py"), "pass");
}

TEST_F(Played, ItMayBeInAnyLanguage) {
  write("suite/player.c", R"(#include <stdio.h>
#include <string.h>
int main(void) { char line[999]; fgets(line, 999, stdin); fgets(line, 999, stdin); puts("{\"type\": \"1\"}");
  fgets(line, 999, stdin); printf("{\"verdict\": \"%s\"}\n", strstr(line, "Sum: 2") ? "pass" : "fail"); })");
  write("suite/Player.java", R"(public class Player { public static void main(String[] a) {
  java.util.Scanner in = new java.util.Scanner(System.in); in.nextLine(); in.nextLine(); System.out.println("{\"type\": \"1\"}");
  System.out.println(in.nextLine().contains("Sum: 2") ? "{\"verdict\": \"pass\"}" : "{\"verdict\": \"fail\"}"); } })");
  write("suite/suite.yaml",
        "groups: [{name: g, player: player.c, cases: [{name: c}, {name: java, player: Player.java}]}]");
  EXPECT_EQ(check("suite right.py")["score"], 2);
  EXPECT_EQ(check("suite wrong.py")["score"], 0);
}

TEST_F(Played, ItWorksInABatchAndInAPack) {
  must("mkdir class; cp right.py wrong.py class; grader batch suite class --out marks");
  EXPECT_THAT(read("marks/feedback/wrong.html"), HasSubstr("One more than 7 is 8."));
  EXPECT_THAT(shell("grader batch suite class --out marks").errors, HasSubstr(" 0 runs made"));
  write("suite/player.py", edited(read("suite/player.py"), "0.25", "0.5"));
  EXPECT_THAT(shell("grader batch suite class --out marks").out, HasSubstr("wrong: 1 -> 2"));
  must(
      "grader export student suite --out pack.zip; unzip -q pack.zip -d pack; grader export gradescope suite "
      "--out gs.zip; unzip -q gs.zip -d gs");
  EXPECT_THAT(shell("sh pack/check wrong.py").out, HasSubstr("Score: 2/4"));
  EXPECT_THAT(read("gs/setup.sh"), HasSubstr("python3"));
  EXPECT_EQ(verdict("gs/suite right.py"), "pass");
}

TEST_F(Played, ADialogueThatItCannotJudgeWaitsForAPerson) {
  EXPECT_EQ(with_player("hear(); say(verdict='review', message='What is A?')").status, 2);
  must("mkdir class; cp right.py class; grader batch suite class --out marks");
  EXPECT_THAT(read("marks/grades.csv"), HasSubstr(R"("right","",,4,0,needs-review)"));
  EXPECT_THAT(read("marks/index.html"), HasSubstr("What is A?"));
  write("marks/adjustments.csv", "student,item,value\nright,case:adds,3");
  must("grader batch suite class --out marks");
  EXPECT_THAT(read("marks/grades.csv"), HasSubstr(R"("right","",3,4,0,graded)"));
}

constexpr auto free_game = R"py(import random
print("Welcome!", input("Your name? "))
while True:
    secret = random.randint(1, 1000)
    while (guess := int(input("Guess: "))) != secret:
        print("Go higher" if guess < secret else "Not correct, go lower")
    print("You got it")
    if input("Again? 1 = yes, 2 = no: ") == "2":
        break
)py";

TEST_F(Played, TheBundledGameIsJudgedByWhatItDoes) {
  write("game.py", free_game);
  EXPECT_EQ(shell("grader check guess-1000-free game.py").status, 0);
  for (const auto& [from, to, title] : std::vector<std::array<std::string, 3>>{
           {"randint(1, 1000)", "randrange(1, 1000)", "a secret that is never a limit"},
           {"randint(1, 1000)", "randint(0, 1000)", "a secret below the range"},
           {"random.randint(1, 1000)", "500", "a secret that never changes"},
           {"guess < secret", "guess > secret", "false advice"},
           {"print(\"You got it\")", "print(\"Not correct\")", "a win that is not announced"},
           {"    secret =", "    random.seed(4); secret =", "the same secret in every game"},
           {"\"Guess: \"", "f\"Guess ({secret}): \"", "a secret that is given away"},
           {"go lower\")", "go lower\"); secret = random.randint(1, 1000)", "false advice"},
           {"== \"2\"", "== 2", "a game that cannot be left"},
           {"== \"2\"", "", "no second game"}}) {
    write("game.py", edited(free_game, from, to));
    EXPECT_THAT(check("guess-1000-free game.py")["mistakes"].dump(), HasSubstr(title)) << to;
  }
  write("game.py", edited(free_game, "random.randint(1, 1000)", "1000 - random.randrange(1000)"));
  EXPECT_EQ(shell("grader check guess-1000-free game.py").status, 0);
  write("game.py", edited(edited(free_game, "Go higher", "Zim"), "Not correct, go lower", "Zam"));
  EXPECT_EQ(shell("grader check guess-1000-free game.py").status, 2);
}

TEST_F(Played, TheBundledGameMayListItsEarlierAdvice) {
  write("game.py", R"(import random
again = "y"
while again == "y":
    secret, tried = random.randint(1, 1000), []
    while (guess := int(input("Your guess: "))) != secret:
        tried.append(guess)
        print(", ".join(f"{each} was too {'low' if each < secret else 'high'}" for each in tried))
    again = input("Correct! Play again (y/n)? ")
)");
  const Finished ran = shell("grader check guess-1000-free game.py");
  EXPECT_EQ(ran.status, 0) << ran.out;
}

TEST_F(Played, TheBundledRangeGameKnowsTheHandoutsOwnFault) {
  const std::string model = reference("range-guess");
  write("a.cpp", model);
  EXPECT_EQ(shell("grader check range-guess-free a.cpp").status, 0);
  for (const auto& [from, to, title] :
       {std::array<std::string, 3>{"lower + rand() % (upper - lower + 1)", "rand() % upper + lower",
                                   "a secret above the range"},
        {"srand(time(NULL));", "", "the same secret in every game"}}) {
    write("a.cpp", edited(model, from, to));
    EXPECT_EQ(check("range-guess-free a.cpp")["mistakes"][0]["title"], title);
  }
}

TEST_F(Played, TheBundledPlayersReadManyWordings) {
  const Finished ran =
      shell("PYTHONPATH=$PROJECT/players:$PROJECT/tests/players python3 -B -m unittest wording_test");
  EXPECT_EQ(ran.status, 0) << ran.errors;
}

class KattisJudges : public Workspace {};

TEST_F(KattisJudges, AnInteractiveProblemIsPlayedByItsOwnValidator) {
  const FileSet validators{{"judge.py", R"(import sys
secret = open(sys.argv[1], encoding="utf-8").read().strip()
print(secret)
if input() == secret + sys.argv[4]: sys.exit(42)
open(sys.argv[3] + "teammessage.txt", "w").write('Say it "again".')
sys.exit(43)
)"},
                           {"judge.cc", R"(#include <fstream>
#include <iostream>
int main(int, char** argv) {
  std::string secret, reply;
  std::ifstream(argv[1]) >> secret;
  std::cout << secret << std::endl;
  if (std::cin >> reply && reply == secret + argv[4]) return 42;
  std::ofstream(std::string(argv[3]) + "teammessage.txt") << "Say it \"again\".";
  return 43;
}
)"}};
  write("right.py", "print(input() + '!')\n");
  write("wrong.py", "print(input())\n");
  for (const auto& [name, source] : validators) {
    must("rm -rf package suite");
    write("package/problem.yaml", "validation: custom interactive\nvalidator_flags: '!'\n");
    write("package/data/sample/1.in", "é\\\"🎲\n");
    write("package/output_validators/own/" + name, source);
    must("grader import package --out suite");
    EXPECT_EQ(verdict("suite right.py"), "pass") << name;
    EXPECT_THAT(shell("grader check suite wrong.py").out, HasSubstr("Say it \"again\".")) << name;
  }
}

}  // namespace
}  // namespace grader::test
