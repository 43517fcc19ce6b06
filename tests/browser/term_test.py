"""The made-up term of docs/term.md, from its clones to the gradebook and the page."""

import json
import subprocess
import sys
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from cases_test import CONTRAST
from support import RIGHT, Workspace

LABS = ["lab1", "lab2", "lab3", "lab4"]

# Labs are out of 10, 10, 10 and 20, and the last counts twice. A late day costs 10%, and each student has two free.
# By student: the scores, the lab that is dropped, the late days used, and the total.
EXPECTED = {
    # Of four as low, the heaviest goes.
    "ada-example": ([10, 10, 10, 20], "lab4", 0, 100),
    # 1, 2 and 1 days late: the free days cover lab1 and half of lab2.
    "bo-sample": ([10, 9, 9, 15], "lab4", 2, (100 + 90 + 90) / 3),
    # 2 and 3 days late, with 2 extra days on each.
    "cy-madeup": ([7.5, 10, 5, 20], "lab3", 1, (75 + 100 + 2 * 100) / 4),
    "di-pretend": ([10, 7.5, 0, 0], "lab4", 0, (100 + 75 + 0) / 3),
    "ed-fictional": ([10, 10, 5, 10], "lab4", 0, (100 + 100 + 50) / 3),
    # No day goes on a late program that does not run. lab2 is excused, and the last two are under another name.
    "flo-invented": ([0, None, 10, 15], "lab1", 0, (100 + 2 * 75) / 3),
}


class Term(Workspace):
    def grader(self, *words):
        ran = subprocess.run(["grader", *words], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        return ran.stdout

    def open_term(self, width=1400):
        self.grader("term", "term.yaml", "--out", "marks")
        return self.browse(width=width)

    def table(self, page, selector):
        return page.value_of(f"[...document.querySelectorAll('{selector} tbody tr')].map((row) => [...row.cells].map((cell) => cell.textContent))")

    def check_the_files(self):
        sheet = self.rows("marks/gradebook.csv")
        students = json.loads(self.read("marks/term.json"))["students"]
        self.assertEqual([row["student"] for row in sheet], list(EXPECTED))
        for row, student in zip(sheet, students, strict=True):
            scores, dropped, days, total = EXPECTED[student["student"]]
            for written in (row, student):
                self.assertAlmostEqual(float(written["total"]), total, 5)
                self.assertEqual(int(written["late_days_used"]), days)
            self.assertIn(f"Dropped: {dropped}.", row["note"])
            for lab, score, most in zip(LABS, scores, (10, 10, 10, 20)):
                cell = student["assignments"][lab]
                self.assertEqual((cell["score"], cell["max_score"], cell["dropped"]), (score, most, lab == dropped))
                self.assertEqual([row[lab], row[f"{lab} %"]], ["", ""] if score is None else [f"{score:g}", f"{100 * score / most:g}"])

    def test_a_term_goes_from_its_clones_to_the_gradebook(self):
        subprocess.run([sys.executable, Path(__file__).parents[2] / "docs/examples/make-term.py"], cwd=self.folder, check=True)
        for lab in LABS:
            self.grader("batch", f"{lab}.yaml", lab, "--from", "git", "--prefix", f"{lab}-", "--out", f"{lab}-marks")
        page = self.open_term()
        self.check_the_files()
        self.assertEqual(self.table(page, "#grid"), [
            ["ada-example", "100", "100", "100", "100", "100", "0", ""],
            ["bo-sample", "93.33", "+1d 100", "+1d 90", "90", "75", "2", ""],
            ["cy-madeup", "93.75", "75", "+1d 100", "50", "100", "1", "2 extra days"],
            ["di-pretend", "58.33", "100", "75", "–", "0", "0", "stopped"],
            ["ed-fictional", "83.33", "100", "100", "50", "50", "0", "falling"],
            ["flo-invented", "83.33", "0", "excused", "100", "75", "0", ""]])
        self.assertEqual(page.texts("#grid s"), ["100", "75", "50", "0", "50", "0"])
        self.assertEqual([row[2:] for row in self.table(page, "#assignments")], [
            ["1", "10", "79.17%", "0", "0"], ["1", "10", "93%", "0", "0"], ["1", "10", "78%", "1", "0"], ["2", "20", "80%", "1", "0"]])
        self.assertEqual(page.texts("#stopped li, #falling li"), ["di-pretend missed the last 2", "ed-fictional from 100% to 50% in the last two"])
        self.assertEqual(self.table(page, "#kinds"), [["A wrong number", "1 student", "1", "1", "2", "3"]])
        self.assertRegex(page.find("#pairs").text, r"^bo-sample and ed-fictional in 2: lab1 \d+%, lab2 \d+%$")

        page.type("/", Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER)
        page.find("#account-title", "bo-sample")
        self.assertEqual(page.texts("#sum"), ["(100 + 90 + 90) / 3 = 93.33%."])
        self.assertRegex(self.table(page, "#account")[1][3], r"^9 of 10 is 90%\. 1 late day moved the deadline to .*; the mark was 8\. It is still 1 day late\.$")
        for scheme in ("dark", "light"):
            page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
            self.assertGreater(page.value_of(CONTRAST.replace("#student *", "body *")), 4.5)
        page.type(Keys.ESCAPE)
        page.until(lambda: page.value_of("document.activeElement.textContent") == "bo-sample")
        page.click("#kinds a")
        self.assertEqual(page.listed(), ["ed-fictional"])
        page.driver.back()
        page.click("#headings a", "Total")
        self.assertEqual(page.listed()[0], "di-pretend")
        page.click("#pairs a", "lab2")
        page.find("#pairs details[open] .pair", "one more heap")

    def test_what_is_open_is_named_and_names_stay_text(self):
        name = "=<img src=x onerror=alert(1)>"
        self.write("suite.yaml", self.read("suite.yaml") + "manual: [{name: style, points: 1}]\n")
        self.write(f"class/{name}/lab.py", RIGHT)
        self.grader("batch", "suite.yaml", "class", "--out", "javascript:a#b")
        self.write("term.yaml", 'name: "</title><i>"\nassignments: [{name: "@</script><i>", results: "javascript:a#b"}]')
        page = self.open_term(width=390)
        self.assertEqual(page.texts("#problems li"), [f"@</script><i>: {name}: It waits for review: nobody has marked style."])
        self.assertEqual(self.table(page, "#grid"), [[name, "?", "?", "0", "no total"]])
        self.assertEqual(page.all("img, i"), [])
        self.assertLessEqual(page.value_of("document.documentElement.scrollWidth"), 390)
        row = self.rows("marks/gradebook.csv")[0]
        self.assertEqual((row["student"], row["total"], row["'@</script><i>"]), ("'" + name, "", ""))
        page.click("#problems a")
        page.find("h1", "Lab 2")
