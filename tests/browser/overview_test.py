"""The static overview, opened from a file."""

import base64
import subprocess

from selenium.webdriver.common.keys import Keys

from support import RIGHT, SLIPS, SQUARES, SUITE, Workspace

SCRIPT = "</script><img src=x onerror=document.title=1>"
LONG_CASE = "doubles-a-number-that-is-below-zero-and-keeps-its-sign"


class Overview(Workspace):
    def moodle_class(self):
        programs = {"Åda Éxample": RIGHT, "Bo Sample": SQUARES, "Cy Madeup": SQUARES, "Łu Standin": SLIPS}
        for number, (name, program) in enumerate(programs.items(), 101):
            self.write(f"class/{name}_{number}_assignsubmission_file/lab.py", program)
        self.write("class/Di Pretend_105_assignsubmission_file/lab.c", "int twice(int);\nint main(void) { return twice(1); }\n")
        self.write("class/Ed Fictional_106_assignsubmission_file/lab.pdf", "%PDF")

    def printed(self, browser):
        (self.folder / "page.pdf").write_bytes(base64.b64decode(browser.driver.execute_cdp_cmd("Page.printToPDF", {})["data"]))
        return subprocess.check_output(["pdftotext", "-layout", "page.pdf", "-"], cwd=self.folder, text=True)

    def test_a_question_leads_to_its_answer_and_back(self):
        self.moodle_class()
        self.write("sheet.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 101,Ada,,10\nParticipant 199,Zo Absent,,10\n")
        self.batch("--roster", "sheet.csv")
        page = self.browse()
        self.assertEqual(page.texts("#failures .failures"), ["1", "3", "3", "3"])
        self.assertIn("twice", page.find("#mistakes li", "does not build").text)
        self.assertIn("Zo Absent", page.find("#problems").text)
        page.find("#problems a", "Di Pretend")

        page.click("#mistakes a", "2 students")
        self.assertEqual(page.listed(), ["102", "103"])
        page.find("#filters", "2 of 6")
        page.click("#grid thead a", "Student")
        page.click(f"tr[data-student='103'] td[data-case='{LONG_CASE}']")
        scrolled = page.value_of("scrollY")
        page.find("#student-cases details[open] .here", "Twice that is 9")
        page.driver.refresh()
        page.find("#student-cases details[open] .here", "Twice that is -6")
        self.assertEqual(page.listed(), ["103", "102"])
        page.click("#student .close")
        self.assertEqual(page.value_of("scrollY"), scrolled)
        page.driver.back()
        page.find("#student-title", "Cy Madeup")
        for _ in range(3):
            page.driver.back()
        page.until(lambda: len(page.listed()) == 6)

        for words, found in (("ada example", ["101"]), ("lu", ["104"]), ("build-error", ["105"]), ("no source", ["106"])):
            page.find("#search").send_keys(words)
            self.assertEqual(page.listed(), found)
            page.click("#filters a", "Show everyone")
        page.click("#grid tbody a", "106")
        page.find("#student-findings", "only lab.pdf")

    def test_the_keyboard_reaches_a_case_and_keeps_its_place(self):
        self.moodle_class()
        self.batch()
        page = self.browse()
        page.find("#grid tbody a", "101").send_keys(Keys.DOWN, Keys.RIGHT, Keys.RIGHT, Keys.ENTER)
        page.find("#student-cases details[open]", "doubles-five")
        page.type(Keys.ESCAPE)
        page.until(lambda: page.value_of("document.activeElement.title") == "doubles-five: wrong output")
        self.assertNotEqual(page.value_of("getComputedStyle(document.activeElement).outlineStyle"), "none")
        self.assertTrue(page.value_of(
            "[...document.querySelectorAll('th.case a')].every((each) => each.scrollHeight <= each.clientHeight + 1)"))

    def test_students_text_stays_text(self):
        self.write("class/<img src=x onerror=document.title=1>/lab.py", f"print({SCRIPT!r})")
        self.batch()
        self.write("marks/adjustments.csv", f"student,item,value,comment,by\n*,comment,,{SCRIPT},{SCRIPT}\n")
        self.batch()
        page = self.browse()
        page.click("#grid td[data-case]")
        for place in ("#student-source", "#student-cases", "#student-findings", "#student-mark"):
            page.find(place, SCRIPT)
        self.assertEqual(page.all("img"), [])
        page.click("#student-links a", "Feedback page")
        page.find("blockquote", SCRIPT)
        self.assertEqual(page.all("img"), [])

    def test_on_a_phone_the_fault_is_on_the_screen(self):
        wide = "a very long line of text " * 4
        self.write("suite.yaml", f"cases: [{{name: wide, stdout: '{wide}here'}}]")
        self.write("class/ada/lab.py", f"print('{wide}there', end='')")
        self.write("class/bo/lab.c", f"int main(void) {{ /* {wide} */ return x; }}")
        self.batch()
        for student, what in (("ada", "#student-findings mark"), ("bo", "#student-findings .source code")):
            page = self.browse(f"#student={student}", width=375)
            box = page.find(what).rect
            self.assertLessEqual(box["x"] + box["width"], 375)
            self.assertTrue(page.value_of("[...document.querySelectorAll('html, pre')].every((each) => each.scrollWidth <= 375)"))

    def test_work_that_was_not_graded_has_no_mark(self):
        self.write("suite.yaml", SUITE + "languages: {ghost: {extensions: [.gh], run: [no-such-interpreter, '{main}']}}\n")
        self.write("class/ada/lab.py", RIGHT)
        self.write("class/bo/lab.gh", "?")
        self.batch(status=2)
        page = self.browse()
        self.assertEqual(page.texts("tr[data-student=bo] td")[:2], ["no mark", "grader error"])
        page.find("#totals", "mean 4 and")
        page.click("#problems a", "bo")
        page.find("#student-mark", "No mark yet")
        page.find("#student-findings", "no fault of the student")

    def test_alike_programs_have_their_files_and_students(self):
        shared = RIGHT + "".join(f"print(*[a * {i} for a in range({i}) if a > {i}], end='')\n" for i in range(5))
        for student, name, program in (("ada", "one.py", shared), ("bo", "two.py", shared), ("cy", "lab.py", RIGHT)):
            self.write(f"class/{student}/{name}", program)
        self.batch()
        page = self.browse()
        self.assertIn("ada and bo", page.texts("#pairs summary")[0])
        page.find("#pairs summary").send_keys(Keys.ENTER)
        page.find("#pairs .here")
        page.driver.refresh()
        page.find("#pairs figcaption", "two.py")
        page.click("#pairs summary a", "bo")
        page.find("#student-source figcaption", "two.py")

    def test_a_large_class_is_listed_in_parts_and_printed_whole(self):
        for number in range(2000):
            self.write(f"class/s{number}/" + ("lab.pdf" if number % 50 else "lab.py"), SQUARES)
        self.batch()
        page = self.browse()
        self.assertEqual(len(page.listed()), 100)
        page.click("#more")
        self.assertEqual(len(page.listed()), 300)
        page.click("#mistakes a", "40 students")
        self.assertEqual(len(page.listed()), 40)
        page.click("#filters a")
        self.assertRegex(self.printed(page), r"s1999 +0 +no source")
        page.driver.get(page.driver.current_url.split("#")[0] + "#student=s1950")
        page.find("#student-title", "s1950")
        printed = self.printed(page)
        self.assertIn("n * n", printed)
        self.assertNotIn("s1999", printed)
