"""A test of an exported site, and programs to give it."""

import subprocess

from support import Workspace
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
            self.assertIsNotNone(ours["score"], self.page.texts("#result"))
            self.assertIn(verdict, verdicts_in(native).values())
            self.assertEqual((verdicts_in(ours), message_in(ours)), (verdicts_in(native), message_in(native)))

    def expect_no_mark(self, name, text, reason):
        with self.subTest(text):
            self.assertIn("This page cannot give a score", self.give(name, text))
            self.assertIn(reason, self.page.texts(".unchecked")[0])
            self.assertEqual(self.page.all("#headline .good, #headline .bad, #result .bad, #result .score"), [])
