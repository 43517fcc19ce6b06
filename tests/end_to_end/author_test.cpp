#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Author : public Workspace {
 protected:
  void sample_runs_only() const {
    must("mkdir -p cases/hilo; cp -r $PROJECT/reference .; cp $PROJECT/cases/hilo/suite.yaml cases/hilo");
  }
};

TEST_F(Author, RecordedCasesReadBackInAnyStyleOfFile) {
  write(
      "model.py",
      R"(import sys; x = input("  <<a>> {{ "); sys.stdout.buffer.write(b"\xff\r\n \n" + x.encode() + b"\n\n"))");
  for (const char* suite :
       {"reference: model.py\n", "cases: []  # none\nreference: model.py\n",
        "{reference: model.py, cases: [{name: a, input: ['x]']}]}",
        "cases:\r\n- name: a\r\n  input: [x]\r\n\r\n# about the model\r\nreference: model.py\r\n"}) {
    write("suite.yaml", suite);
    must("echo '>> 010 #' | grader record suite.yaml --name 'new: one'");
    EXPECT_EQ(verdict("suite.yaml model.py --case 'new: one'"), "pass") << read("suite.yaml");
    EXPECT_EQ(shell("echo x | grader record suite.yaml --name 'new: one'").status, 2);
  }
}

TEST_F(Author, UpdateKeepsCommentsOrderAndPatterns) {
  const std::string suite = R"(reference: model.py  # the model
cases:
  # the first
  - name: a
    transcript: |  # as played
      Name? <<Ada>>
      Hello Ada
      Took {{\d+}} ms
    points: 2

  - {name: b, input: [Bo], stdout: "Name? Hello Bo\nTook 5 ms\n"}  # flow
)";
  write("suite.yaml", suite);
  write("model.py", "print('Hi', input('Name? ')); print('Took 5 msec')");
  EXPECT_EQ(shell("grader update suite.yaml --check").status, 1);
  EXPECT_EQ(read("suite.yaml"), suite);
  EXPECT_THAT(shell("grader update suite.yaml").out, HasSubstr("  - Hello Ada\n"));
  EXPECT_EQ(read("suite.yaml"), replace_all(replace_all(suite, "Hello", "Hi"), " ms", " msec"));
  EXPECT_EQ(shell("grader update suite.yaml --check").status, 0);
}

TEST_F(Author, ImportWritesASuiteThatCanBeRun) {
  write("problem/data/sample/1.in", "1\n");
  write("problem/data/sample/1.ans", "Yes 1.0\n");
  must("grader import problem --out out");
  EXPECT_EQ(verdict("out -- echo YES 1.0"), "pass");
}

TEST_F(Author, InitTypesWhatThePromptsAskFor) {
  write("model.c", R"(#include <stdio.h>
int main(void) {
  const char* prompts[] = {"Rock, paper or scissors? ", "(C)elsius or (F)ahrenheit? ", "Sum (e.g. 3 + 4): ", "Time (HH:MM): "};
  char line[99];
  for (int i = 0; i < 4; ++i) { printf("%s", prompts[i]); fgets(line, 99, stdin); }
})");
  must("grader init model.c --out suite");
  EXPECT_THAT(read("suite/suite.yaml"),
              testing::ContainsRegex("<<(Rock|paper|scissors)>>.*<<[CF]>>.*<<3 . 4>>.*<<09:30>>"));
}

TEST_F(Author, HuntVariesFormsAndTextWithinWhatTheCasesShow) {
  const std::string model = R"(#include <stdio.h>
#include <string.h>
int main(void) {
  int hour, minute, n;
  char word[99];
  unsigned long long factorial = 1;
  printf("Time: "); scanf("%d:%d", &hour, &minute); puts(hour < 12 ? "am" : "pm");
  printf("Password: "); scanf("%98s", word); puts(strlen(word) < 8 ? "short" : "fine");
  printf("N (even or odd): "); scanf("%d", &n);
  while (n > 1) factorial *= n--;
  printf("%llu\n", factorial);
})";
  write("model.c", model);
  write("suite.yaml",
        "reference: model.c\ncases: [{name: a, input: ['09:30', abc, 3]}, {name: b, input: ['15:45', "
        "longpassword, 10]}]");
  for (const auto& [from, to] : {std::pair{"hour < 12", "hour <= 12"}, std::pair{"< 8", "<= 8"}}) {
    write("main.c", edited(model, from, to));
    EXPECT_EQ(shell("grader hunt suite.yaml main.c --seconds 120").status, 1) << to;
  }
  write("main.c", edited(edited(edited(model, "unsigned long long", "int"), "%llu", "%d"), "hour < 12",
                         "hour < 12 || hour > 23 || minute > 59"));
  const Finished correct = shell("grader hunt suite.yaml main.c --seconds 2");
  EXPECT_EQ(correct.status, 0) << correct.out;
}

TEST_F(Author, HuntShrinksACountTogetherWithItsItems) {
  const std::string model = R"(#include <stdio.h>
int main(void) {
  int count, score;
  printf("How many? "); scanf("%d", &count);
  while (count-- > 0) { printf("Score: "); scanf("%d", &score); puts(score >= 80 ? "A" : "B"); }
})";
  write("model.c", model);
  write("main.c", edited(model, ">=", ">"));
  write("suite.yaml", "reference: model.c\ncases: [{name: a, input: [4, 10, 20, 80, 30]}]");
  EXPECT_EQ(shell("grader hunt suite.yaml main.c --format json").json()["input"], Json({"1", "80"}));
}

TEST_F(Author, GenerateGivesTheSameFileForTheSameSeed) {
  for (const std::string task : {"hilo", "range-guess", "guess-1000"}) {
    must("grader generate " + task + " --count 6 --seed 3 --out a.yaml -j 1; grader generate " + task +
         " --count 6 --seed 3 --out b.yaml -j 4");
    EXPECT_EQ(read("a.yaml"), read("b.yaml"));
    EXPECT_EQ(check("a.yaml $PROJECT/reference/" + task + ".cpp")["score"], 6);
  }
}

TEST_F(Author, AnswerRulesSteerGenerate) {
  write("model.py", "print(input('Code? '))");
  write("suite.yaml", "reference: model.py\nanswers: [{prompt: Code, choices: [red, green]}]\n");
  must("grader generate suite.yaml --count 5 --out new.yaml");
  EXPECT_EQ(shell("grep -o '<<.*>>' new.yaml | sort").out, "<<green>>\n<<red>>\n");
}

TEST_F(Author, HuntShrinksWhatItFindsAndSavesIt) {
  sample_runs_only();
  write("hilo.cpp", edited(reference("hilo"), "guess >= low &&", "guess > low &&"));
  const Json found = shell("grader hunt cases/hilo hilo.cpp --format json --save --seconds 120").json();
  EXPECT_EQ(found["found"], true);
  EXPECT_LE(found["input"].size(), 7);
  EXPECT_EQ(verdict("cases/hilo hilo.cpp --case found-1"), "wrong-output");
  EXPECT_EQ(verdict("cases/hilo reference/hilo.cpp --case found-1"), "pass");
}

// By a count of dialogues, so that a slow machine does not make it an easy test.
TEST_F(Author, HuntNeverReportsACorrectProgram) {
  const auto expect_nothing = [&](const std::string& arguments, int tries) {
    const Json result =
        shell(fmt::format("grader hunt {} --tries {} --format json", arguments, tries)).json();
    EXPECT_EQ(result["found"], false) << arguments << result;
    EXPECT_GT(result["dialogues"], tries / 2) << arguments;
  };
  write("other-words.cpp",
        edited(edited(reference("range-guess"), "Your guess is less than the secret number.", "Too small!"),
               " || lower > upper", ""));
  expect_nothing("range-guess other-words.cpp", 200);
  expect_nothing("guess-1000 $PROJECT/reference/guess-1000.cpp", 200);
  sample_runs_only();
  expect_nothing("cases/hilo $PROJECT/tests/programs/hilo.c", 200);
  expect_nothing("cases/hilo $PROJECT/tests/programs/hilo.py", 40);
  for (const std::string student :
       {"ada-example", "bo-sample", "cy-madeup", "di-pretend", "ed-fictional", "jo-specimen"})
    expect_nothing("cases/hilo $PROJECT/docs/examples/class/" + student, 200);
}

TEST_F(Author, GenerateLeavesOutInputThatMakesNoNumber) {
  write("model.c",
        "#include <stdio.h>\nint main(void) { int n = 1; printf(\"N? \"); scanf(\"%d\", &n); printf(\"%f\", "
        "1.0 / n); }");
  write("suite.yaml", "reference: model.c\ncases: [{name: a, input: [1]}]\n");
  must("grader generate suite.yaml --count 30 --out new.yaml");
  EXPECT_THAT(read("new.yaml"), Not(HasSubstr("<<0>>")));
}

TEST_F(Author, AuditProvesAHoleAndFixClosesIt) {
  write("model.c",
        "#include <stdio.h>\nint main(void) {\n  int n = 0;\n  printf(\"Mark (0-9)? \");\n  scanf(\"%d\", "
        "&n);\n  if (n >= 5)\n    puts(\"pass\");\n  else\n    puts(\"fail\");\n}\n");
  write("suite.yaml", "reference: model.c\ncases: [{name: a, input: [8]}]\n");
  const Finished ran = shell("grader audit suite.yaml --format json");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.json()["survivors"].dump(), HasSubstr(R"("change":"`>=` became `>`")"));
  EXPECT_EQ(ran.json()["unreached"].at(0)["line"], 9);
  must("grader audit suite.yaml --fix");
  EXPECT_EQ(shell("grader audit suite.yaml").status, 0);
}

TEST_F(Author, AnAuditThatCatchesNothingBlessesNothing) {
  write("suite.yaml", "reference: model.c\ncases: [{name: a, call: same(1)}]\n");
  for (const auto& [body, said] : {std::pair{"return n;", "No mutant of the reference could be built"},
                                   {"int unused = 0; return n;", "catches 0 of 1 mutant. Nothing shows"}}) {
    write("model.c", std::string("int same(int n) { ") + body + " }\n");
    const Finished ran = shell("grader audit suite.yaml --fix");
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.out, HasSubstr(said));
    EXPECT_THAT(ran.out, Not(HasSubstr("No hole")));
  }
}

TEST_F(Author, AuditLeavesOutAMainThatNoCaseRuns) {
  write("model.c", "int next(int n) {\n  return n + 1;\n}\nint main(void) {\n  return next(4) - 5;\n}\n");
  write("suite.yaml", "reference: model.c\ncases: [{name: a, call: next(1)}]\n");
  EXPECT_EQ(shell("grader audit suite.yaml").out, "The suite catches 3 of 3 mutants. No hole was found.\n");
}

TEST_F(Author, AuditReportsAReferenceThatIsNotDeterministic) {
  write("model.py", "print(open('/dev/urandom', 'rb').read(8))");
  write("suite.yaml", "reference: model.py\ncases: [{name: a, input: []}]\n");
  EXPECT_THAT(shell("grader audit suite.yaml").out, HasSubstr("not deterministic"));
}

TEST_F(Author, TheBundledSuitesHaveNoProvenHole) {
  for (const std::string task : {"hilo", "range-guess", "guess-1000"}) {
    const Finished ran = shell("grader audit " + task);
    EXPECT_EQ(ran.status, 0) << ran.out;
  }
}

}  // namespace
}  // namespace grader::test
