"""`grader export web`: the page gives what `check` gives."""

import re
import subprocess
import zipfile


from selenium.webdriver.common.keys import Keys

from support import RIGHT, SLIPS, SQUARES, SUITE, Workspace
from web_page import Host, Student, message_in, native_report, verdicts_in

IN_CPP = """#include <iostream>
#include <string>
using namespace std;
int main() {
  int n = 0;
  cout << "N? ";
  cin >> n;
  cout << "Twice that is " << 2 * n << endl;
}
"""
IN_C = '#include <stdio.h>\nint main(void) { int n; printf("N? "); scanf("%d", &n); fflush(stdin); printf("Twice that is %d\\n", 2 * n); }\n'
PLAYER = """from grader_player import play
def player(program):
    assert "8" in program.type(4), "Twice 4 is 8."
    program.restart()
    assert "12" in program.type(6), "Twice 6 is 12."
play(player)
"""


class Site(Workspace):
    def export(self, suite="suite.yaml"):
        self.suite = str(suite)
        ran = subprocess.run(["grader", "export", "web", self.suite, "--out", "host/course/lab"], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        return ran.stdout

    def visit(self, width=1400):
        self.host = Host(self.folder / "host")
        self.addCleanup(self.host.stop)
        self.page = self.browse(self.host.address_of("course/lab"), width)
        self.student = Student(self.page)
        self.student.wait()

    def give(self, name, text):
        self.write(f"work/{name}", text)
        return self.student.give(self.folder / "work" / name)

    def expect_as_natively(self, name, text, verdict):
        with self.subTest(text):
            headline = self.give(name, text)
            ours, native = self.student.report(), native_report(self.suite, [f"work/{name}"], self.folder)
            self.assertIsNotNone(ours, headline)
            self.assertIn(verdict, verdicts_in(native).values())
            self.assertEqual((verdicts_in(ours), message_in(ours)), (verdicts_in(native), message_in(native)))


class Verdicts(Site):
    def test_c_and_cpp(self):
        self.write("suite.yaml", SUITE + "limits: {time: 300ms, memory: 64MB}\n")
        self.export()
        self.visit()
        self.assertIn("Score: 3/3", self.give("lab.cpp", IN_CPP))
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
        self.write("suite.yaml", SUITE + "limits: {time: 500ms, memory: 64MB}\n")
        self.export()
        self.visit()
        stubborn = 'while True:\n    try:\n        while True: pass\n    except BaseException: pass\n'
        for text, verdict in ((RIGHT, "pass"), (SLIPS, "wrong-output"), (SQUARES, "wrong-output"), ("print(", "not-run"),
                              ("import time, math\ntime.sleep(9)\nassert math.pi > 3\nmath.pi = 0\n" + RIGHT, "pass"),
                              ("import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n" + RIGHT, "pass"),
                              (RIGHT + "open(0).close()\n", "pass"), (RIGHT + "[][1]\n", "crash"), (stubborn, "time-limit"),
                              ("a = []\nwhile True: a.append(' ' * 99999 + str(len(a)))\n", "memory-limit"),
                              ("sum(range(10 ** 15))\n", "time-limit"), (RIGHT, "pass")):
            self.expect_as_natively("lab.py", text, verdict)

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


class ThePage(Site):
    def test_it_holds_no_secret_and_says_what_differs(self):
        self.write("model.py", RIGHT + "# MODEL-MARK\n")
        self.write("suite.yaml", SUITE.replace("doubles-nine", "HIDDEN-MARK") + "reference: model.py\nrules: {no-arrays: true}\n")
        self.assertRegex(self.export(), "(?s)hidden cases.*Java.*no-arrays.*32 bits")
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
        self.student.give(self.folder / "project.zip")
        self.assertIn("Java cannot be checked", self.give("Lab.java", "class Lab { public static void main(String[] a) {} }"))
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
