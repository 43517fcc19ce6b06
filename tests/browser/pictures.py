"""Takes the README's pictures: `PATH=build/bin:$PATH python3 tests/browser/pictures.py [Pictures.test_NAME]`."""

import subprocess
import unittest
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from support import Workspace
from web_page import Host, Student

PROJECT = Path(__file__).resolve().parents[2]
AVERAGE = """count = int(input("How many scores? "))
total = 0
for i in range(count):
    score = int(input("Score: "))
    total = score
print("The average is", total // count)
"""
AVERAGE_SUITE = """name: Averages
cases:
  - name: three-scores
    transcript: |
      How many scores? <<3>>
      Score: <<70>>
      Score: <<80>>
      Score: <<90>>
      The average is 80
"""


class Pictures(Workspace):
    def grader(self, *arguments):
        subprocess.run(["grader", *arguments], cwd=self.folder, check=True, capture_output=True)

    def save(self, page, name, bottom):
        page.driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        page.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": 1280, "height": round(bottom), "deviceScaleFactor": 1, "mobile": False})
        page.driver.execute_script("document.activeElement.blur(); scrollTo(0, 0)")
        page.driver.save_screenshot(str(PROJECT / "docs" / name))

    def test_overview(self):
        examples = PROJECT / "docs/examples"
        self.grader("batch", "hilo", examples / "class", "--out", "marks", "--rubric", examples / "hilo-rubric.yaml")
        self.write("marks/adjustments.csv", "student,item,value,by\n" + "".join(
            f"{student.name},manual:style,{10 - number % 4},Vi\n"
            for number, student in enumerate(sorted((examples / "class").iterdir())[:8])))
        page = self.browse(self.review().address, width=1280)
        page.find("#by").send_keys(Keys.CONTROL, "a", Keys.NULL, "Vi")
        grid = page.find("#grid").rect
        self.save(page, "overview.png", grid["y"] + grid["height"] + 8)

    def test_steps(self):
        self.write("suite.yaml", AVERAGE_SUITE)
        self.write("class/ada-example/average.py", AVERAGE)
        self.batch()
        page = self.browse(width=1280)
        page.driver.get((self.folder / "marks/feedback/ada-example.html").as_uri())
        page.click(".steps summary")
        while "total = score" not in page.find(".steps .here").text:
            page.click(".steps label", "Back")
        mistake = page.find(".mistake").rect
        self.save(page, "steps.png", mistake["y"] + mistake["height"] + 16)

    def test_term(self):
        subprocess.run(["python3", PROJECT / "docs/examples/make-term.py"], cwd=self.folder, check=True)
        for lab in ("lab1", "lab2", "lab3", "lab4"):
            self.grader("batch", f"{lab}.yaml", lab, "--from", "git", "--prefix", f"{lab}-", "--out", f"{lab}-marks")
        self.grader("term", "term.yaml", "--out", "marks")
        page = self.browse(width=1280)
        pairs = page.find("#pairs").rect
        self.save(page, "term.png", pairs["y"] + pairs["height"] + 16)

    def test_browser(self):
        self.grader("export", "web", "hilo", "--out", "site")
        self.write("hilo.cpp", (PROJECT / "reference/hilo.cpp").read_text().replace('games? "', 'games?"'))
        host = Host(self.folder)
        self.addCleanup(host.stop)
        page = self.browse(host.address_of("site"), width=1280)
        Student(page).wait()
        self.assertIn("0 of 92", Student(page).give(self.folder / "hilo.cpp"))
        self.save(page, "browser.png", 860)


if __name__ == "__main__":
    unittest.main()
