"""`grader export web`: the page gives what `check` gives."""

import re
import zipfile

from selenium.webdriver.common.keys import Keys

from support import RIGHT, SLIPS, SQUARES, SUITE, Firefox
from web_page import Host, Student, native_report
from web_site import IN_C, IN_CPP, Site

TWO_CASES = "".join(SUITE.splitlines(keepends=True)[:4])
PLAYER = """from grader_player import play
def player(program):
    assert "8" in program.type(4), "Twice 4 is 8."
    program.restart()
    assert "12" in program.type(6), "Twice 6 is 12."
play(player)
"""


class Verdicts(Site):
    def test_c_and_cpp(self):
        self.write("suite.yaml", TWO_CASES + "limits: {time: 300ms, memory: 64MB}\n")
        self.export()
        self.visit()
        self.assertIn("Score: 2/2", self.give("lab.cpp", IN_CPP))
        self.expect_as_natively("lab.c", IN_C, "pass")
        for old, new, verdict in (
                ("int main() {", '#include <windows.h>\nvoid main() { Sleep(5000); system("pause");', "pass"),
                ("cin >> n;", 'cin >> n; try { stoi("x"); n = 0; } catch (const invalid_argument&) {}', "pass"),
                ("N? ", "N?", "wrong-output"), ("Twice", "twice", "wrong-output"), ("that", "taht", "wrong-output"),
                ("is ", "is: ", "wrong-output"), (" << endl", "", "wrong-output"),
                ('cout << "N? ";\n  cin >> n;', 'cin >> n;\n  cout << "N? ";', "wrong-output"),
                ("cin >> n;", "cin >> n", "not-run"), ("int main", "int Main", "not-run"),
                ("2 * n", "2 / (n - n)", "crash"), ("2 * n", "string().at(n)", "crash"), ("2 * n", "*(int*)0", "crash"),
                ("cin >> n;", "cin >> n; while (n) new int[99999]();", "memory-limit"),
                ("cin >> n;", 'cin >> n; while (n) cout << "x";', "wrong-output"),
                ("cin >> n;", "cin >> n;\n  while (n) {}", "time-limit")):
            self.expect_as_natively("lab.cpp", IN_CPP.replace(old, new), verdict)
        self.page.find("#result .source", "lab.cpp:8")
        self.give("lab.cpp", IN_CPP.replace("2 * n", "n * 1L"))
        self.page.find("#result .source", "Printed by lab.cpp:8")

    def test_python(self):
        self.write("suite.yaml", TWO_CASES + "limits: {time: 500ms, memory: 64MB}\n")
        self.export()
        self.visit()
        stubborn = 'while True:\n    try:\n        while True: pass\n    except BaseException: pass\n'
        for text, verdict in ((RIGHT, "pass"), (SLIPS, "wrong-output"), (SQUARES, "wrong-output"), ("print(", "not-run"),
                              ("import time, math\ntime.sleep(9)\nassert math.pi > 3\nmath.pi = 0\n" + RIGHT, "pass"),
                              ("import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n" + RIGHT, "pass"),
                              (RIGHT + "open(0).close()\n", "pass"), (RIGHT + "[][1]\n", "crash"), (stubborn, "time-limit"),
                              ("a = []\nwhile True: a.append(' ' * 99999 + str(len(a)))\n", "memory-limit"),
                              (RIGHT, "pass")):
            self.expect_as_natively("lab.py", text, verdict)

    def test_the_order_of_a_set_of_strings(self):
        self.write("suite.yaml", """cases: [{name: words, stdout: "cat sat the and dog\\nanb\\n"}]\n""")
        self.export()
        self.visit()
        self.expect_as_natively("lab.py", 'print(*set("the cat and the dog sat".split()))\nprint("".join(set("banana")))\n', "pass")

    def test_rand_calls_and_players(self):
        self.write("player.py", PLAYER)
        self.write("suite.yaml", """rand: msvc
cases:
  - {name: played, player: player.py}
  - {name: called, call: "twice(21)", returns: 42}
  - {name: absent, call: "thrice(2)", returns: 6}
  - {name: raised, call: "twice(-1)", raises: invalid_argument}
  - {name: drawn, call: "draw()", returns: 41}
""")
        self.export()
        self.visit()
        functions = "#include <stdlib.h>\nint twice(int n) { return 2 * n; }\nint thrice(int n);\nint draw(void) { return rand(); }\n"
        self.expect_as_natively("lab.cpp", IN_CPP + functions.replace("return 2 * n", 'if (n < 0) throw invalid_argument("n"); return 2 * n'), "pass")
        self.expect_as_natively("lab.c", IN_C.replace("2 * n", "n + 4") + functions, "wrong-output")
        self.expect_as_natively("lab.py", "def twice(n): return 2 * n\n" + RIGHT, "pass")

    def test_a_hang_under_a_player_is_the_programs(self):
        self.write("player.py", PLAYER)
        self.write("suite.yaml", "limits: {time: 300ms}\ncases: [{name: one, player: player.py}, {name: two, player: player.py}]\n")
        self.export()
        self.visit()
        self.expect_as_natively("lab.py", "input()\nwhile True: pass\n", "time-limit")
        self.assertIn("0 of 2 cases pass, and 1 is not checked here", self.give("lab.py", "input()\nsum(range(10 ** 15))\n"))

    def test_the_clock(self):
        self.write("suite.yaml", 'clock: 5000\ncases: [{name: waits, call: "waited(30)", returns: 5031}]\n')
        self.export()
        self.visit()
        self.expect_as_natively("lab.c", "#include <time.h>\n#include <unistd.h>\n"
                                "int waited(int n) { sleep(9); int first = time(0); sleep(n); while (time(0) <= first + n) {} return time(0); }\n", "pass")
        self.expect_as_natively("lab.py", "import time\ndef waited(n):\n    time.time()\n    time.sleep(n + 1)\n    return int(time.time())\n", "pass")

    def test_arguments_and_files(self):
        self.write("suite.yaml", 'cases: [{name: copy, args: [né.txt], files: {né.txt: "a\\n"}, expect-files: {copy.txt: "a\\n"}, input: [], stdout: ""}]')
        self.export()
        self.visit()
        self.expect_as_natively("lab.py", 'import sys\nout = open("copy.txt", "w")\nout.write(open(sys.argv[1]).read())\n', "pass")
        self.expect_as_natively("lab.c", """#include <stdio.h>
int main(int count, char** words) {
  FILE *from = fopen(words[1], "r"), *to = fopen("copy.txt", "w");
  for (int c; (c = fgetc(from)) != EOF;) fputc(c, to);
}
""", "pass")


class AsGcc(Site):
    def test_its_headers_types_and_leniency(self):
        self.write("suite.yaml", TWO_CASES)
        self.export()
        self.visit()
        names = IN_CPP.replace("using namespace std;", "using namespace std;\nint round, y1, count;")
        sizes = "size_t big = 1; big <<= 40; long wide = 3000000000; int a[n] = {0}; if (big > wide && wide > 0 && !a[n - 1]) n += 0; else n = 0;"
        for text, verdict in ((names.replace("cin >> n;", "cin >> n; round = y1 = count = n; " + sizes), "pass"),
                              (IN_CPP.replace("<iostream>", "<bits/stdc++.h>").replace("2 * n", "__gcd(2 * n, 4 * n)"), "pass"),
                              (IN_CPP.replace("cin >> n;", "cin >> n; cin.ignore(1); delete new (nothrow) int;"), "pass"),
                              (IN_CPP.replace("2 * n", "2 * n + atan(0)"), "not-run")):
            self.expect_as_natively("lab.cpp", text, verdict)
        self.assertIn("Score: 0/2", self.give("lab.cpp", IN_CPP.replace("cin >> n;", "cin >> n; find(&n, &n + 1, 0);")))
        late = IN_C.replace("fflush(stdin);", "srand(time(0)); twice(&n);").replace("2 * n", "n") + "void twice(int* n) { *n *= 2; }\n"
        for text, verdict in ((late, "pass"), (IN_C.replace("int main", "int y1;\nint main"), "pass"), (IN_C.replace("&n", "(int*)8"), "crash"),
                              (IN_C.replace('scanf("%d", &n);', 'char line[9]; gets(line); sscanf(line, "%d", &n);'), "pass"),
                              (IN_C.replace("2 * n", "(int)twice(n)") + "float twice(int n) { return 2 * n; }\n", "not-run")):
            self.expect_as_natively("lab.c", text, verdict)

    def test_its_library_and_engines(self):
        self.write("suite.yaml", 'rand: [3]\ncases: [{name: drawn, stdout: "4 1024 bac\\n"}]\n')
        self.export()
        self.visit()
        self.expect_as_natively("lab.cpp", """#include <iostream>
#include <random>
int by_first(const void* a, const void* b) { return *(const char*)a - *(const char*)b; }
int main() {
  std::mt19937 engine(std::random_device{}());
  char pairs[][2] = {{2, 'a'}, {2, 'c'}, {1, 'b'}}, letter = 'x';
  qsort(pairs, 3, 2, by_first);
  std::cout << std::uniform_int_distribution<int>(1, 6)(engine) << ' ' << isalpha(letter) << ' ';
  std::cout << pairs[0][1] << pairs[1][1] << pairs[2][1] << '\\n';
}
""", "pass")


class Doubts(Site):
    def test_of_programs(self):
        self.write("suite.yaml", TWO_CASES)
        self.export()
        self.visit()
        for function, reason in (("int twice(int n) { int sum; sum += 2 * n; return sum; }", "never set"),
                                 ("int twice(int n) { if (n < 0) return 0; n * 2; }", "never set"),
                                 ("int twice(int n) { int a[2] = {0}; a[n] = 0; return 2 * n; }", "lab.c:2, the index 2"),
                                 ("int deep(int n) { return n ? deep(n - 1) : 0; }\nint twice(int n) { return 2 * n + deep(100000); }", "thousands deep"),
                                 ('int twice(int n) { char* word = "a"; *word = 0; return 2 * n; }', "string literal"),
                                 ("int fork(void);\nint twice(int n) { return fork() ? 2 * n : 0; }", "the function fork"),
                                 ("int twice(int n) { int inner(void) { return 2 * n; } return inner(); }", "the one that marks it may")):
            self.expect_no_mark("lab.c", IN_C.replace("int main", function + "\nint main").replace("2 * n); }", "twice(n)); }"), reason)
        self.expect_no_mark("lab.c", IN_C.replace("%d\\n", "%d%\\n"), "starts no standard format")
        self.expect_no_mark("lab.c", IN_C.replace("int n;", "char n;"), "does not fit its arguments")
        # It has lost its marks before the doubt arises.
        self.expect_as_natively("lab.c", IN_C.replace('printf("N? ");', 'int a[1], i = 1; puts("Hello"); n = a[i];'), "wrong-output")
        self.expect_no_mark("lab.py", "import threading\n" + RIGHT, "the module threading")
        self.expect_no_mark("lab.py", "import numpy\n" + RIGHT, "the module numpy")

    def test_of_an_older_python(self):
        self.write("suite.yaml", TWO_CASES)
        self.export()
        self.visit()
        for start in ("def f(items: List): pass\n", 'f"{"a"}"\n', "type Number = int\n", "assert sum([0.1] * 10) == 1\n"):
            self.give("lab.py", start + RIGHT)
            self.assertIn(self.student.report()["score"], (None, native_report(self.suite, ["work/lab.py"], self.folder)["score"]), start)

    def test_of_an_exceptions_message(self):
        self.write("suite.yaml", 'cases: [{name: zero, stdout: "Error: float division by zero\\n"}]\n')
        self.export()
        self.visit()
        caught = 'try:\n    {}\nexcept Exception as error:\n    print("Error:", error)\n'
        self.expect_no_mark("lab.py", caught.format("1.0 / 0"), "words in another way")
        self.expect_as_natively("lab.py", caught.format("raise ValueError('float division by zero')"), "pass")
        self.expect_as_natively("lab.py", caught.format("int('a')"), "wrong-output")
        self.page.find("#result .source", "Printed by lab.py:4")

    def test_of_groups_and_rules(self):
        for name, text in (("main.py", "from parts import twice\n" + RIGHT.replace("2 * n", "twice(n)")), ("parts.py", "def twice(n): return 2 * n\n")):
            self.write(f"model/{name}", text)
            self.write(f"work/{name}", text.replace("return 2", "return 3"))
        self.write("suite.yaml", """reference: model/
submission: [main.py, parts.py]
groups:
  - {name: whole, cases: [{name: zero, input: ["0"]}]}
  - {name: main, build: {student: [main.py]}, cases: [{name: two, input: ["2"]}]}
""")
        self.export()
        self.visit()
        self.assertIn("1 of 2 cases pass, and 1 is not checked here", self.student.give(*(self.folder / "work").iterdir()))
        self.assertEqual(self.page.all("#result .bad, #result .mistake, .pointed-at"), [])

        for rule, headline in (("{deduct: 1}", "2 of 2 cases pass. This page cannot give a score."), ("true", "Score: 2/2.")):
            self.write("suite.yaml", TWO_CASES + f"rules: {{no-warnings: {rule}}}\n")
            self.export()
            self.page.driver.refresh()
            self.student.wait()
            self.assertIn(headline + " This rule is not checked here: no-warnings.", self.give("lab.c", IN_C))
            self.assertEqual(self.page.all("#headline .good"), [])


class InFirefox(Site):
    def test_each_language(self):
        self.write("suite.yaml", TWO_CASES + "limits: {time: 300ms}\n")
        self.export()
        host = Host(self.folder / "host")
        self.addCleanup(host.stop)
        self.page = Firefox(self.folder)
        self.addCleanup(self.page.driver.quit)
        self.page.driver.get(host.address_of("course/lab"))
        self.student = Student(self.page)
        self.student.wait()
        self.expect_as_natively("lab.py", SQUARES, "wrong-output")
        self.expect_as_natively("lab.cpp", IN_CPP.replace("cin >> n;", 'cin >> n; try { stoi("x"); n = 0; } catch (const exception&) {}'), "pass")
        for fault in ("2 / (n - n)", "*(int*)0"):
            self.expect_as_natively("lab.c", IN_C.replace("2 * n", fault), "crash")
        self.expect_no_mark("lab.c", IN_C.replace("int n;", "int n; main();"), "thousands deep")


class ThePage(Site):
    def test_it_holds_no_secret_and_says_what_differs(self):
        self.write("model.py", RIGHT + "# MODEL-MARK\n")
        self.write("suite.yaml", SUITE.replace("doubles-nine", "HIDDEN-MARK") + "reference: model.py\nrules: {no-arrays: true}\n")
        self.assertRegex(self.export(), "(?s)hidden cases.*Java.*no-arrays.*Clang")
        for name in ("task.json", "suite.bin"):
            self.assertIsNone(re.search(b"-MARK|is 18|" + bytes(self.folder), (self.folder / "host/course/lab" / name).read_bytes()))

    def test_work_is_pasted_edited_played_and_kept_offline(self):
        self.export()
        self.visit(width=380)
        page = self.page
        page.click(".cm-content")
        page.driver.execute_cdp_cmd("Input.insertText", {"text": RIGHT.replace("Twice", "<img src=x>")})
        self.assertIn("Score: 0/3", self.student.do(lambda: page.chord(Keys.CONTROL, Keys.ENTER)))
        page.find("#result h4", "<img")
        self.assertEqual(page.all("#result img"), [])
        self.assertLessEqual(page.value_of("document.documentElement.scrollWidth"), 380)

        with zipfile.ZipFile(self.folder / "project.zip", "w") as project:
            project.writestr("Lab\\lab.py", RIGHT)
            project.writestr("Lab\\notes.docx", "x")
        self.assertIn("Score: 3/3", self.student.give(self.folder / "project.zip"))
        self.assertIn("Score: 0/3", self.student.do(lambda: page.click("#bring-back")))
        self.assertIn("Java cannot be checked", self.give("Lab.java", "class Lab { public static void main(String[] a) {} }"))
        self.student.give(self.folder / "project.zip")
        page.click("#play summary")
        page.find("#screen", "N?")
        page.find("#line").send_keys("21\n")
        page.find("#screen", "Twice that is 42")
        page.find("#ending", "Your program ended.")
        page.find("#sample-screen", "Twice that is 4")

        self.assertEqual({method for method, _ in self.host.requests}, {"GET"})
        self.assertEqual([path for _, path in self.host.requests if "clang" in path or not path.startswith("/course/lab/")], [])
        self.host.stop()
        page.driver.refresh()
        self.assertIn("Score: 3/3", self.student.wait())
