"""A student's files in the page of `grader export web`, and playing them by hand."""

from selenium.webdriver.common.keys import Keys

from support import RIGHT, SLIPS, SQUARES
from web_site import Site

MAIN = "from parts import twice\n" + RIGHT.replace("2 * n", "twice(n)")
PARTS = "def twice(n): return 2 * n\n"


class Work(Site):
    def code(self):
        return "\n".join(self.page.texts(".cm-line"))

    def bring_back_all(self):
        """The code of each earlier version, oldest first."""
        found = []
        for _ in self.page.all("#earlier option"):
            self.page.all("#earlier option")[-1 - len(found)].click()
            self.student.do(lambda: self.page.click("#bring-back"))
            found.append(self.code())
        return found

    def test_no_tab_or_drop_destroys_edits(self):
        self.export()
        self.visit()
        driver = self.page.driver
        self.student.paste_over_all(SQUARES)
        first = driver.current_window_handle
        driver.switch_to.new_window("tab")
        driver.get(self.host.address_of("course/lab"))
        self.student.wait()
        self.assertEqual(self.code(), SQUARES)
        self.student.paste_over_all(SLIPS)
        driver.close()
        driver.switch_to.window(first)
        driver.refresh()
        self.student.wait()
        self.assertEqual(self.code(), SQUARES)

        self.give("one.py", RIGHT)
        self.give("two.py", RIGHT)
        self.assertEqual(self.student.files(), ["two.py"])
        self.assertEqual(self.bring_back_all(), [SQUARES, SLIPS])

    def test_files_are_mended_added_renamed_and_cleared(self):
        self.export()
        self.visit()
        self.assertIn("Score: 0/3", self.give("main.py", MAIN.replace("from parts import twice", "from parts import twice\n1 +")))
        self.give("parts.py", PARTS.replace("2", "3"))
        self.give("main.py", MAIN)
        self.assertIn("Score: 3/3", self.give("parts.py", PARTS))
        self.assertEqual(self.student.files(), ["main.py", "parts.py"])

        self.student.answer("#rename", "old.py")
        self.student.answer("#add", "parts.py")
        self.page.until(lambda: self.student.files() == ["main.py", "old.py", "parts.py"])
        self.assertIn("Score: 0/3", self.student.paste_over_all(PARTS.replace("2", "4")))
        self.page.click("#tabs button", "old.py")
        self.page.click("#remove")
        self.assertEqual(self.student.files(), ["main.py", "parts.py"])
        self.student.clear()
        self.assertEqual((self.student.files(), self.page.texts(".cm-placeholder")), ([], ["Or paste your code here."]))

    def test_pasted_python_is_taken_as_python_and_indented(self):
        self.export()
        self.visit()
        self.give("Lab.java", "class Lab { public static void main(String[] a) {} }")
        self.assertIn("Score: 3/3", self.student.paste_over_all(RIGHT))
        self.page.type("if n:", Keys.ENTER, "pass", Keys.TAB)
        self.assertEqual(self.code(), RIGHT + "if n:\n        pass")

    def test_the_task_is_shown_and_played_with_other_numbers(self):
        self.write("task/task.md", "# Dice\n\nRoll **one** die. Use no <iostream>.\n")
        self.write("task/suite.yaml", 'rand: [7]\ncases: [{name: rolls, transcript: "7\\n"}]\n')
        self.export("task")
        self.visit()
        self.page.click("#about summary")
        self.page.find("#task-text strong", "one")
        self.page.find("#task-text p", "<iostream>")
        self.give("dice.py", "import random\nprint(random.randrange(10000))\n")
        self.page.click("#play summary")
        self.page.until(lambda: self.page.texts("#screen") == ["7\n"])
        self.page.until(lambda: self.page.click("#another") or self.page.texts("#screen") != ["7\n"])
        self.give("dice.c", "int roll(void) { return 7; }\n")
        self.page.find("#ending", "Your files have no main()")
