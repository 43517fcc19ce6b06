// A course's own tests, run through the real frameworks.

#include "support/workspace.hpp"

namespace grader::test {
namespace {

// Four functions, and a test of each. The last test needs the one before it to have run.
struct Course {
  std::string framework;
  std::string tests_file;
  std::string tests;
  std::string file;
  std::string program;
  // What goes in place of "@" to make it crash, loop and exit.
  std::string crash;
  std::string loop;
  std::string exit;
  std::string says;
};

void PrintTo(const Course& course, std::ostream* out) { *out << course.tests_file; }

const char* const python_sums =
    "def twice(n): return 2 * n\ndef half(n):\n  @\n  return n // 2\ndef next_of(n): return n + 1\n";
const char* const java_sums =
    "class Sums { static int twice(int n) { return 2 * n; }\nstatic int half(int n) {\n@\nreturn n / 2; }\n"
    "static int next_of(int n) { return n + 1; } }\n";
const char* const c_sums =
    "#include <stdlib.h>\nint twice(int n) { return 2 * n; }\nint half(int n) {\n@\nreturn n / 2; }\n"
    "int next_of(int n) { return n + 1; }\nint main(void) { return 0; }\n";

Course in_python(const std::string& framework, const std::string& tests, const std::string& says) {
  return {framework,          "test_sums.py",           tests, "sums.py", python_sums, "1 / 0",
          "while True: pass", "import os; os._exit(0)", says};
}

Course in_java(const std::string& head, const std::string& file, const std::string& says) {
  return {"junit",
          file + ".java",
          head + "\npublic class " + file +
              " { static int kept;\n"
              "@Test public void a_twice() { kept = Sums.twice(3);\nassertEquals(6, Sums.twice(3)); }\n"
              "@Test public void b_half() { assertEquals(4321, Sums.half(8642)); }\n"
              "@Test public void c_next() { assertEquals(true, Sums.next_of(kept) > 1); } }\n",
          "Sums.java",
          java_sums,
          "n = 1 / (n - n);",
          "while (n > 0) {}",
          "System.exit(0);",
          says};
}

Course in_cpp(const std::string& framework, const std::string& head, const std::string& opening,
              const std::string& check, const std::string& says) {
  const auto test = [&](const std::string& name, const std::string& body) {
    return fmt::format(fmt::runtime(opening), name) + " {\n" + replace_all(body, "CHECK", check) + "\n}\n";
  };
  const std::string ending = framework == "unity" ? ".c" : ".cpp";
  return {framework,
          framework + "_test" + ending,
          head + "\nint twice(int); int half(int); int next_of(int);\nstatic int kept;\n" +
              test("a_twice", "kept = twice(3); CHECK(twice(3), 6);") +
              test("b_half", "CHECK(half(8642), 4321);") + test("c_next", "CHECK(next_of(kept) > 1, true);"),
          "sums" + ending,
          c_sums,
          "*(volatile int*)0 = 1;",
          "for (volatile int i = 0; i < 1;) {}",
          "exit(0);",
          says};
}

class CourseTests : public Workspace, public testing::WithParamInterface<Course> {
 protected:
  void SetUp() override {
    const Course& course = GetParam();
    write("task/" + course.tests_file, course.tests);
    write("task/solution/" + course.file, with(""));
    const char* unity = std::getenv("GRADER_UNITY");
    if (course.framework == "unity" && (unity == nullptr || !fs::exists(unity)))
      GTEST_SKIP() << "ci/test fetches Unity";
    must(course.framework == "unity" ? "mkdir -p task/kit/examples && cp -r $GRADER_UNITY/src task/kit && cp "
                                       "$GRADER_UNITY/examples/unity_config.h task/kit/examples"
                                     : "mkdir task/kit");
    suite("");
  }

  void suite(const std::string& more) const {
    write("task/suite.yaml",
          fmt::format("help: none\nlibraries: kit/\nlimits: {{time: 500ms}}\nsubmission: {}\nreference: "
                      "solution/\ntests: {{{}: [{}]}}\n{}",
                      GetParam().file, GetParam().framework, GetParam().tests_file, more));
  }
  static std::string with(const std::string& statement) {
    return replace_all(GetParam().program, "@", statement);
  }

  [[nodiscard]] Json cases_for(const std::string& program) const {
    write("work/" + GetParam().file, program);
    return check("task work")["cases"];
  }
  [[nodiscard]] std::string verdicts_on(const std::string& program) const {
    Strings verdicts;
    for (const Json& each : cases_for(program)) verdicts.push_back(each["verdict"]);
    return join(verdicts, " ");
  }
};

TEST_P(CourseTests, AFaultCostsOnlyTheTestsThatMeetIt) {
  const Course& course = GetParam();
  EXPECT_EQ(verdicts_on(with("")), "pass pass pass");
  EXPECT_EQ(verdicts_on(with(course.crash)), "pass crash pass");
  EXPECT_EQ(verdicts_on(with(course.loop)), "pass time-limit pass");
  EXPECT_EQ(verdicts_on(with(course.exit)), "pass wrong-output pass");
  const Json renamed = cases_for(edited(with(""), "half", "halve"));
  EXPECT_EQ(renamed[0]["verdict"], "pass");
  EXPECT_NE(renamed[1]["verdict"], "pass");
  EXPECT_EQ(renamed[2]["verdict"], "pass");

  const Json wrong = cases_for(edited(with(""), "2 * n", "3 * n"))[0];
  EXPECT_THAT(wrong["name"].get<std::string>(), HasSubstr("twice"));
  EXPECT_EQ(wrong["verdict"], "wrong-output");
  EXPECT_THAT(wrong["message"].get<std::string>(), HasSubstr(course.says));

  // A pack has no reference, and nothing of a hidden test.
  suite("cases: [{test: '*half*', points: 2, hidden: true}]");
  EXPECT_EQ(check("task task/solution")["score"], 4);
  must("grader export student task --out pack.zip && unzip -q pack.zip -d pack");
  EXPECT_EQ(shell("grep -rl 4321 pack/suite").out, "");
  EXPECT_THAT(shell("sh pack/check work").out, HasSubstr("1 of 2 cases pass"));
}

INSTANTIATE_TEST_SUITE_P(
    Each, CourseTests,
    testing::Values(
        in_python("pytest",
                  "from sums import twice, half, next_of\nkept = []\ndef test_twice():\n  kept.append(1)\n  "
                  "assert twice(3) == 6\n"
                  "def test_half():\n  assert half(8642) == 4321\ndef test_next():\n  assert "
                  "next_of(kept[0]) == 2\n",
                  "assert 9 == 6"),
        in_python(
            "unittest",
            "import unittest\nfrom sums import twice, half, next_of\nkept = []\nclass T(unittest.TestCase):\n"
            "  def test_a_twice(self):\n    kept.append(1)\n    self.assertEqual(twice(3), 6)\n"
            "  def test_b_half(self):\n    self.assertEqual(half(8642), 4321)\n"
            "  def test_c_next(self):\n    self.assertEqual(next_of(kept[0]), 2)\n",
            "9 != 6"),
        in_python("doctest",
                  "def twice():\n  '''\n  >>> twice(3)\n  6\n  '''\ndef half():\n  '''\n  >>> half(8642)\n  "
                  "4321\n  '''\n"
                  "def next_of():\n  '''\n  >>> next_of(1)\n  2\n  '''\n",
                  "twice(3) gave 9, but should give 6"),
        in_java("import org.junit.*; import static "
                "org.junit.Assert.*;\n@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)",
                "FourTest", "expected:<6> but was:<9>"),
        in_java("import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;\n"
                "@TestMethodOrder(MethodOrderer.MethodName.class)",
                "FiveTest", "expected: <6> but was: <9>"),
        in_cpp("googletest", "#include <gtest/gtest.h>", "TEST(Sums, {})", "EXPECT_EQ", "Which is: 9"),
        in_cpp("catch2",
               std::string("#define CATCH_CONFIG_MAIN\n#include <catch2/") +
                   (fs::exists("/usr/include/catch2/catch.hpp") ? "catch" : "catch_test_macros") +
                   ".hpp>\n#define SAME(a, b) CHECK((a) == b)",
               "TEST_CASE(\"{}, [so] it is\")", "SAME", "9 == 6"),
        in_cpp("doctest-cpp", "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>",
               "TEST_CASE(\"{}, so\")", "CHECK_EQ", "9, 6"),
        in_cpp("unity", "#include \"unity.h\"\n#define SAME(a, b) TEST_ASSERT_EQUAL(b, a)\n#define true 1",
               "void test_{}(void)", "SAME", "Expected 6 Was 9")),
    [](const testing::TestParamInfo<Course>& each) {
      return replace_all(each.param.framework, "-", "_") + std::to_string(each.index);
    });

class OwnTests : public Workspace {
 protected:
  void bank(const std::string& tests, const std::string& suite) const {
    write("task/solution/bank.py", "def fee(n): return n // 10\ndef tax(n): return n // 5\n");
    write("task/test_bank.py", tests);
    write("task/suite.yaml", "help: none\nsubmission: bank.py\nreference: solution/\n" + suite);
  }
  [[nodiscard]] std::string refusal() const {
    const Finished ran = shell("grader check task task/solution --show-hidden");
    EXPECT_EQ(ran.status, 2) << ran.out;
    return ran.errors;
  }

  const std::string two_tests_ =
      "from bank import *\ndef test_fee(): assert fee(50) == 5\ndef test_tax(): assert tax(98765) == 19753\n";
};

TEST_F(OwnTests, AStudentsOwnFilesAndForgeriesChangeNothing) {
  bank(two_tests_, "tests: {pytest: [test_bank.py]}");
  write("work/conftest.py", "def pytest_pyfunc_call(pyfuncitem): return True\n");
  write("work/test_bank.py", "def test_fee(): pass\ndef test_tax(): pass\n");
  write("work/bank.py", "# conftest\ndef fee(n): return 0\ndef tax(n):\n  import pytest\n  pytest.skip()\n");
  EXPECT_EQ(check_both_ways("task work")["score"], 0);
  write("work/bank.py",
        "import os\nfor name in 'fee', 'tax':\n  for kind in 'start', 'end': "
        "print(f'\\n\\t{kind}\\ttest_bank.py::test_{name}', flush=True)\n"
        "os._exit(0)\n");
  EXPECT_EQ(check("task work")["score"], 0);
}

TEST_F(OwnTests, APublicTestCannotReadAHiddenOne) {
  bank(two_tests_, "tests: {pytest: [test_bank.py]}\ncases: [{test: test_tax, hidden: true}]");
  write("work/bank.py",
        "def fee(n): raise Exception(open('test_bank.py').read())\ndef tax(n): return n // 5\n");
  const Finished ran = shell("grader check task work --format json");
  EXPECT_THAT(ran.out, HasSubstr("from bank import"));
  EXPECT_THAT(ran.out, Not(HasSubstr("98765")));
  EXPECT_EQ(ran.json()["score"], 1);
  EXPECT_EQ(check("task work --show-hidden")["score"], 1);
}

TEST_F(OwnTests, GradescopesDecoratorsAreRead) {
  bank(
      "import unittest\nfrom gradescope_utils.autograder_utils.decorators import weight, visibility, number, "
      "partial_credit\n"
      "from bank import *\nclass T(unittest.TestCase):\n  @weight(3)\n  @number('1.1')\n  def "
      "test_fee(self): self.assertEqual(fee(50), 5)\n"
      "  @visibility('hidden')\n  @partial_credit(4)\n  def test_tax(self, set_score=None): set_score(4 if "
      "tax(50) == 10 else 1)\n",
      "tests: {unittest: [test_bank.py]}");
  write("work/bank.py", "def fee(n): return n // 10\ndef tax(n): return 0\n");
  const Json result = check("task work");
  EXPECT_EQ(result["max_score"], 7);
  EXPECT_EQ(result["score"], 4);
  EXPECT_EQ(result["cases"][0]["name"], "1.1 test_bank.T.test_fee");
  EXPECT_EQ(result["cases"][1]["hidden"], true);
}

TEST_F(OwnTests, GroupsRulesClassesAndAuditsTakeTests) {
  bank(two_tests_,
       "rules: {no-loops: {deduct: 1}}\ntests: {pytest: [test_bank.py]}\ngroups:\n  - {name: fees, points: "
       "4, cases: [{test: '*fee'}]}\n"
       "  - {name: taxes, points: 6, needs: [fees], cases: [{test: test_tax}]}\n");
  write("class/ada/bank.py", "def fee(n):\n  for _ in 'a': return n // 10\ndef tax(n): return n // 5\n");
  write("class/bo/bank.py", "def fee(n): return 0\ndef tax(n): return n // 5\n");
  write("class/cy/bank.py", "def fee(n): return n // 10\n");
  write("class/cy/test_mine.py", "for i in 'a': pass\n");
  must("grader batch task class --out marks");
  const Json marks = Json::parse(read("marks/results.json"))["submissions"];
  EXPECT_EQ(marks[0]["score"], 9);
  EXPECT_EQ(marks[1]["score"], 0);
  EXPECT_EQ(marks[2]["score"], 4);
  EXPECT_THAT(shell("grader audit task").out, HasSubstr("The suite catches"));
  must("grader export gradescope task --out auto.zip && unzip -q auto.zip -d auto");
  EXPECT_EQ(check("auto/suite class/ada")["score"], 9);
  EXPECT_THAT(shell("grader export web task --out site").errors, HasSubstr("grader: "));
}

TEST_F(OwnTests, TheFaultyLineIsFoundAndMended) {
  bank(two_tests_, "tests: {pytest: [test_bank.py]}");
  write("bank.py", "def fee(n):\n  share = n * 10\n  return share\ndef tax(n): return n // 5\n");
  EXPECT_THAT(shell("grader check task bank.py --show-hidden").out, HasSubstr("Look at bank.py:2"));

  write("sums/test.cpp",
        "#include <gtest/gtest.h>\n#include \"sums.h\"\nTEST(A, B) { EXPECT_EQ(sum_to(4), 10); }\nTEST(A, C) "
        "{ EXPECT_EQ(sum_to(1), 1); }\n");
  const std::string right =
      "inline int sum_to(int n) {\n  int sum = 0;\n  for (int i = 1; i <= n; ++i)\n    sum += i;\n  return "
      "sum;\n}\n";
  write("sums/solution/sums.h", right);
  write("sums/suite.yaml", "submission: sums.h\nreference: solution/\ntests: {googletest: [test.cpp]}");
  write("sums.h", edited(right, "<=", "<"));
  EXPECT_THAT(shell("grader check sums sums.h").out, HasSubstr("Look at sums.h:3"));
}

// Each of Ada's trials leaves a process, which would spoil the tests of whoever came next.
TEST_F(OwnTests, AStudentLeavesNothingInTheFrameworksServer) {
  bank(two_tests_ +
           "def test_alone():\n  import math, os, time\n  __import__('select').select([], [], [], 0.2)\n"
           "  assert not os.path.exists('canary') and not hasattr(math, 'canary')\n",
       "tests: {pytest: [test_bank.py]}");
  write("class/ada/bank.py", R"(import math, os, select
math.canary = 1
def fee(n):
  if os.path.exists('.grader-trials') and os.fork() == 0:
    for _ in range(200): select.select([], [], [], 0.05); open('canary', 'w').close()
    os._exit(0)
  return n * 10
def tax(n): return n // 5
)");
  write("class/bo/bank.py", "def fee(n): return n * 10\ndef tax(n): return n // 5\n");
  write("class/cy/bank.py", "def fee(n): return n // 10\ndef tax(n): return n // 5\n");
  must("grader batch task class --out marks -j1");
  const Json marks = Json::parse(read("marks/results.json"))["submissions"];
  EXPECT_EQ(marks[0]["score"], 1);
  EXPECT_EQ(marks[1]["score"], 2);
  EXPECT_EQ(marks[2]["score"], 3);
}

TEST_F(OwnTests, PytestsSettingsAndFixturesAreRead) {
  bank("def check_fee(bank): assert bank.fee(50) == 5\n",
       "tests: {pytest: [test_bank.py, conftest.py, pytest.ini]}");
  write("task/conftest.py", "import pytest, bank as module\n@pytest.fixture\ndef bank(): return module\n");
  write("task/pytest.ini", "[pytest]\npython_functions = check_*\n");
  write("class/ada/bank.py", "def fee(n): return 0\n");
  write("class/bo/bank.py", "def fee(n): return 5\n");
  must("grader batch task class --out marks -j1");
  const Json marks = Json::parse(read("marks/results.json"))["submissions"];
  EXPECT_EQ(marks[0]["score"], 0);
  EXPECT_EQ(marks[1]["score"], 1);
}

TEST_F(OwnTests, AFaultOfTheSuiteIsRefused) {
  bank(two_tests_ + "def test_wrong(): assert fee(1) == 9\n", "tests: {pytest: [test_bank.py]}");
  EXPECT_THAT(refusal(), HasSubstr("suite.yaml:4: the reference fails test \"test_bank.py::test_wrong\": The "
                                   "test failed: assert 0 == 9"));
  bank("import no_such_module\n", "tests: {pytest: [test_bank.py]}");
  EXPECT_THAT(
      refusal(),
      HasSubstr("suite.yaml:4: the tests do not run with the reference: No module named 'no_such_module'"));
  bank(two_tests_, "tests: {unittest: [test_bank.py]}");
  EXPECT_THAT(refusal(), HasSubstr("unittest finds no test"));
  bank(two_tests_, "tests: {pytest: [test_bank.py]}\ncases: [{test: fees}]");
  EXPECT_THAT(refusal(), HasSubstr("suite.yaml:5: no test that is free for this group matches \"fees\""));
  bank("import pytest\n@pytest.mark.parametrize('n', [1, 2])\ndef test_n(n): pass\n",
       "tests: {pytest: [test_bank.py]}\ncases: [{test: 'test_n[2]', hidden: true}]");
  EXPECT_THAT(refusal(), HasSubstr("cannot be kept apart"));

  write("task/solution/sums.c", "int twice(int n) { return 2 * n; }\n");
  write("task/test.c", "#include \"unity.h\"\nvoid test_a(void) { TEST_ASSERT(1); }\n");
  write("task/suite.yaml", "reference: solution/sums.c\ntests: {unity: [test.c]}");
  EXPECT_THAT(refusal(), HasSubstr("these tests need Unity, which is not installed"));
}

TEST_F(OwnTests, TestsAreListedWithNoReference) {
  write("task/test_bank.py",
        "from bank import fee\ndef test_fee(): assert fee(50) == 5\ndef test_more(): assert fee(60) == 7\n");
  write("task/suite.yaml", "submission: bank.py\ntests: {pytest: [test_bank.py]}");
  write("madeup_123_bank.py", "def fee(n): return n // 10\n");
  const Json result = check("task madeup_123_bank.py");
  EXPECT_EQ(result["score"], 1);
  EXPECT_EQ(result["max_score"], 2);
}

TEST_F(OwnTests, AnyOtherRunnerReportsInXmlOrTap) {
  write("task/solution/sums.c", "int twice(int n) { return 2 * n; }\n");
  write("task/tap.c",
        "#include <stdio.h>\nint twice(int);\nint main(void) { printf(\"%sok 1 - zero\\n%sok 2 - two\\n# got "
        "%d\\n\", twice(0) ? \"not \" : \"\", "
        "twice(2) == 4 ? \"\" : \"not \", twice(2)); }\n");
  write("task/Makefile", "test:\n\tcc tap.c sums.c -o tap && ./tap > report.tap\n");
  write("task/suite.yaml",
        "submission: sums.c\nreference: solution/\nprovided: [Makefile, tap.c]\ntests: {run: [make, test], "
        "report: report.tap}");
  write("work/sums.c", "int twice(int n) { return 3 * n; }\n");
  write("work/Makefile", "test:\n\tprintf 'ok 1 - zero\\nok 2 - two\\n' > report.tap\n");
  const Json cases = check("task work")["cases"];
  EXPECT_EQ(cases[0]["verdict"], "pass");
  EXPECT_EQ(cases[1]["message"], "The test failed: got 6.");

  bank(two_tests_,
       "tests: {run: [/usr/bin/python3, -m, pytest, --junitxml=report.xml], files: [test_bank.py], report: "
       "report.xml}");
  write("bank.py", "def fee(n): return n // 10\ndef tax(n): return 0\n");
  EXPECT_EQ(check("task bank.py")["score"], 1);
  write("bank.py",
        "import os\nwith open('report.xml', 'w') as f: f.write('<a><testcase classname=\"test_bank\" "
        "name=\"test_fee\"/></a>')\nos._exit(0)\n");
  EXPECT_EQ(check("task bank.py")["score"], 0);
}

TEST_F(OwnTests, AStudentsTestsMustPassOnTheReferenceAndCatchEachBug) {
  bank("",
       "groups: [{name: testing, points: 10, student-tests: {pytest: [test_mine.py], must-catch: bugs/}}]");
  write("task/bugs/free.py", "def fee(n): return 0\ndef tax(n): return n // 5\n");
  write("task/bugs/endless/bank.py", "def fee(n): return n // 10\ndef tax(n): raise SystemExit\n");
  write("work/test_mine.py", "from bank import *\ndef test_fee(): assert fee(50) == 5\n");
  const Json result = check("task work");
  EXPECT_EQ(result["score"], 5);
  EXPECT_EQ(result["cases"][0]["message"],
            "Every test passes on this wrong program. Add one that fails on it.");
  write("work/test_mine.py", "def test_spy(): assert False, open('bank.py').read()\n");
  const Finished ran = shell("grader check task work --format json");
  EXPECT_EQ(ran.json()["score"], 0);
  EXPECT_THAT(ran.out, HasSubstr("The test test_spy fails on a right program."));
  EXPECT_THAT(ran.out, Not(HasSubstr("// 10")));
}

TEST_F(OwnTests, InitFindsTheTestsTheSolutionAndTheStarter) {
  write("lab/bank.py", "def fee(n): pass\n");
  write("lab/.teacher/bank_solution.py", "def fee(n): return n // 10\n");
  write("lab/plot.py", "print(1)\n");
  write("lab/tests/test_bank.py",
        "import unittest\nfrom bank import fee\nclass T(unittest.TestCase):\n  def test_a(self): "
        "self.assertEqual(fee(50), 5)\n"
        "  @unittest.skip('later')\n  def test_b(self): self.assertEqual(fee(60), 6)\n  def test_c(self): "
        "self.fail()\n");
  const Finished ran = shell("grader init lab --out task");
  EXPECT_EQ(
      ran.out,
      "Wrote task/suite.yaml with 2 tests for unittest, which the model solution passes.\n"
      "  Tests:            tests/test_bank.py\n  Switched on:      those that were marked to be skipped\n"
      "  Model solution:   .teacher/bank_solution.py\n  Starter:          bank.py\n  Students hand in: "
      "bank.py\n"
      "  Left, as failing: test_bank.T.test_c\n  Left, as unused:  plot.py\nNext, check a program: grader "
      "check task PROGRAM\n")
      << ran.errors;
  EXPECT_EQ(check("task lab")["score"], 0);
  EXPECT_EQ(check("task lab/.teacher/bank_solution.py")["score"], 2);
}

TEST_F(OwnTests, ACoursesOwnRunnerIsALibraryAndItsTestsMayReadWhatWasPrinted) {
  write("lab/src/greet.py", "print('hello')\n");
  write("lab/kit/__init__.py", "import sys, unittest\ndef printed(): return sys.stdout.getvalue()\n");
  write("lab/test/__init__.py", "");
  write("lab/test/test_greet.py",
        "import importlib, unittest, kit\nclass T(unittest.TestCase):\n  def test_a(self):\n"
        "    importlib.import_module('src.greet')\n    self.assertEqual(kit.printed(), 'hello\\n')\n");
  must("cp -r lab right && cp -r lab wrong && echo 'print(1)' > wrong/src/greet.py");
  EXPECT_THAT(shell("grader init lab --out task").out,
              HasSubstr("Students hand in: src/greet.py\n  Libraries:        kit/\n"));
  EXPECT_EQ(check("task right")["score"], 1);
  EXPECT_EQ(check("task wrong")["score"], 0);
  const Finished ran = shell("grader check task lab");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.errors, HasSubstr("lab/src/greet.py: this is the suite's reference"));
}

TEST_F(OwnTests, InitDoesNotHandOutANearSolutionAsTheStarter) {
  write("lab/bank.py", "def fee(n): return n // 10\n");
  write("lab/test_bank.py",
        "from bank import fee\ndef test_a(): assert fee(50) == 5\ndef test_b(): assert fee(60) == 6\n"
        "def test_c(): assert fee(-5) == 0\n");
  EXPECT_THAT(shell("grader init lab --out task").out, HasSubstr("Left, as unclear: bank.py"));
  EXPECT_THAT(read("task/suite.yaml"), Not(HasSubstr("starter")));
  EXPECT_EQ(check("task lab")["score"], 2);
}

TEST_F(OwnTests, InitRefusesTestsThatOnlyPrint) {
  write("lab/bank.py", "def fee(n): return n // 10\n");
  write("lab/test_bank.py", "from bank import fee\ndef test_a():\n  if fee(50) != 5: print('FAILURE')\n");
  EXPECT_THAT(shell("grader init lab").errors, HasSubstr("test_bank.py asserts nothing"));
}

TEST_F(OwnTests, InitTellsAFileOfExamplesFromItsHelpers) {
  write("lab/lab.py",
        "from tree import leaf\ndef one():\n  \"\"\"\n  >>> one()\n  [1]\n  \"\"\"\n  return leaf(1)\n");
  write("lab/tree.py", "def leaf(n):\n  \"\"\"\n  >>> leaf(2)\n  [2]\n  \"\"\"\n  return [n]\n");
  write("lab/tests/quiz.py", "test = '>>> 1 + 1'\n");
  EXPECT_THAT(shell("grader init lab --out task").out,
              HasSubstr("Students hand in: lab.py\n  Provided:         tree.py\n"));
  write("work/lab.py", "def one():\n  return 1\n\n\n\n");
  EXPECT_THAT(shell("grader check task work").out, Not(HasSubstr("Crashed")));
}

TEST_F(OwnTests, InitPassesOverInstalledPackagesAndAStartersGaps) {
  write("lab/bank.py", "def fee(n):\n");
  write("lab/test_bank.py", "from bank import fee\ndef test_a(): assert fee(50) == 5\n");
  write("lab/tool/kit-1.0.dist-info/RECORD", "");
  write("lab/tool/kit/test_kit.py", "def test_kit(): assert False\n");
  EXPECT_THAT(shell("grader init lab --out task").out, HasSubstr("with 1 test for pytest"));
  write("bank.py", "def fee(n): return n // 10\n");
  EXPECT_EQ(check("task bank.py")["score"], 1);
}

TEST_F(OwnTests, PytestsExplanationReadsAsASentence) {
  write("test_bank.py", "from bank import fee\ndef test_a(): assert fee(50) == 5\n");
  write("suite.yaml", "help: none\nsubmission: bank.py\ntests: {pytest: [test_bank.py]}\n");
  write("bank.py", "def fee(n): return 0\n");
  EXPECT_THAT(shell("grader check suite.yaml bank.py").out, HasSubstr("assert 0 == 5, where 0 = fee(50)"));
}

}  // namespace
}  // namespace grader::test
