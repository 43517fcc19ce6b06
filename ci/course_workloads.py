"""One assignment with 20 tests for each of three frameworks, and the command that runs it by hand."""

from dataclasses import dataclass
from pathlib import Path

JARS = ":".join(f"/usr/share/java/{name}.jar" for name in (
    "junit-platform-console junit-jupiter-api junit-jupiter-engine junit-platform-commons junit-platform-engine "
    "junit-platform-launcher junit-platform-reporting opentest4j apiguardian-api picocli").split())
CHECKS = [(f"digit_sum({n * 977})", sum(map(int, str(n * 977)))) for n in range(10)] + [(f"sum_to({n})", n * (n + 1) // 2) for n in range(10)]
BRACED = """int digit_sum(int n) {
  int sum = 0;
  while (n > 0) {
    sum += n % 10;
    n /= 10;
  }
  return sum;
}
int sum_to(int n) {
  int sum = 0;
  for (int i = 1; i <= n; i++) sum += i;
  return sum;
}
int serial() { return SERIAL; }
"""
INDENTED = """def digit_sum(n):
    total = 0
    while n > 0:
        total += n % 10
        n //= 10
    return total
def sum_to(n):
    return sum(i for i in range(100) if i <= n)
def serial():
    return SERIAL
"""


@dataclass
class Course:
    framework: str
    file: str
    program: str
    tests_file: str
    # The whole file, and one test in it.
    frame: str
    test: str
    by_hand: str

    def write_suite(self, folder: Path, checks: list[tuple[str, int]]) -> None:
        self.write_program(folder / "solution", 0, False)
        (folder / self.tests_file).write_text(self.frame % "".join(self.test % (i, call, value) for i, (call, value) in enumerate(checks)))
        (folder / "suite.yaml").write_text(f"submission: {self.file}\nreference: solution/\ntests: {{{self.framework}: [{self.tests_file}]}}\n")

    def write_program(self, folder: Path, serial: int, is_wrong: bool) -> None:
        folder.mkdir(parents=True)
        text = self.program.replace("SERIAL", str(serial))
        (folder / self.file).write_text(text.replace("i <= n", "i < n") if is_wrong else text)


COURSES = [
    Course("pytest", "sums.py", INDENTED, "test_sums.py", "from sums import *\n%s", "def test_%d():\n    assert %s == %d\n",
           "/usr/bin/python3 -m pytest -q"),
    Course("junit", "Sums.java", "class Sums {\n" + BRACED.replace("int digit", "static int digit").replace("int sum_to", "static int sum_to") + "}\n",
           "SumsTest.java", "import org.junit.jupiter.api.*;\nclass SumsTest {\n%s}\n", "@Test void test%d() { Assertions.assertEquals(Sums.%s, %d); }\n",
           f"javac -cp {JARS} *.java && java -cp .:{JARS} org.junit.platform.console.ConsoleLauncher -c SumsTest"),
    Course("googletest", "sums.cpp", BRACED, "sums_test.cpp", "#include <gtest/gtest.h>\nint digit_sum(int), sum_to(int);\n%s",
           "TEST(Sums, Test%d) { EXPECT_EQ(%s, %d); }\n", "g++ *.cpp -lgtest_main -lgtest -o tests && ./tests"),
]
