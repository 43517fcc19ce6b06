"""Going through a run's steps on the pages."""

from selenium.webdriver.common.keys import Keys

from support import Workspace

PROGRAM = 'n = int(input("N? "))\ntag = "<img src=x>"\ntwice = n + 2\nprint("Twice that is", twice)\n'
SHOWN = ".steps input:checked + div"


class Steps(Workspace):
    def go_back_and_forth(self, page):
        page.click(".steps summary")
        self.assertIn("Twice that is 7", page.find(SHOWN, "Step 4 of 4").text)
        page.click(SHOWN + " label", "Back")
        page.find(SHOWN + " b", "twice = 7")
        page.find(SHOWN + " span.here", "twice = n + 2")
        self.assertNotIn("Twice that is 7", page.find(SHOWN + " figure", "dialogue").text)
        page.type(Keys.ARROW_LEFT)
        page.find(SHOWN + " b", "tag = '<img src=x>'")
        page.find(SHOWN + " kbd", "5")
        page.click(SHOWN + " label", "Next")
        page.find(SHOWN, "Step 3 of 4")
        self.assertEqual(len({each.location["y"] for each in page.all(SHOWN + " figure")}), 1)

    def test_on_the_feedback_page_and_in_the_overview(self):
        self.write("suite.yaml", 'cases: [{name: five, transcript: "N? <<5>>\\nTwice that is 10\\n"}]\n')
        self.write("class/ada-sample/lab.py", PROGRAM)
        self.batch("--no-fixes")
        page = self.browse()
        page.click("#grid tbody th a")
        self.go_back_and_forth(page)
        page.driver.get(next((self.folder / "marks").glob("*/ada-sample*.html")).as_uri())
        self.go_back_and_forth(page)
