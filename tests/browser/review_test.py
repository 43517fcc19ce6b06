"""`grader review`, from a class's download to its upload."""

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

from support import RIGHT, SLIPS, SQUARES, SUITE, Workspace

RUBRIC = """total: 100
slips: {deduct: 2}
manual: [{name: style, points: 20}]
late: {due: "2026-10-10 23:59", per-day: 10%}
"""
ROSTER = "Username,Lab 2 [Total Pts: 100 Score] |48\nada,\nbo,\ncy,\ndi,\nzo,\n"


class Reviewed(Workspace):
    def setUp(self):
        super().setUp()
        self.write("suite.yaml", SUITE + RUBRIC)
        self.write("roster.csv", ROSTER)
        for student, day, program in (("ada", 10, RIGHT), ("bo", 10, SQUARES), ("cy", 10, SLIPS), ("di", 12, SQUARES)):
            self.hand_in(student, day, program)
        self.batch("--roster", "roster.csv")
        self.server = self.review()

    def hand_in(self, student, day, program):
        self.write(f"class/Lab 2_{student}_attempt_2026-10-{day}-09-00-00_lab.py", program)

    def reviewer(self, name, place=""):
        page = self.browse(self.server.address)
        page.find("#by").send_keys(Keys.CONTROL, "a", Keys.NULL, name)
        if place:
            page.driver.get(self.server.address + place)
        return page

    def await_turn(self, page, student):
        page.find("#student-title", student)
        page.until(lambda: page.value_of("document.activeElement.matches('#marking input')"))

    def decisions(self):
        return [(row["student"], row["item"], row["value"], row["by"]) for row in self.decided()]

    def decided(self):
        return [row for row in self.rows("marks/adjustments.csv") if row["item"] != "marker"]


class Review(Reviewed):
    def test_one_edit_from_right_is_shown_where_a_mistake_is_priced(self):
        page = self.reviewer("Vi")
        page.find("#mistakes li", "2 one edit from right").find_element("link text", "Price it").click()
        page.find("#variants", "One edit from right: 2 of 2")

    def test_from_start_to_upload(self):
        page = self.reviewer("Vi")
        page.find("#problems", "zo")
        page.find("#mistakes li", "2 students").find_element("link text", "Price it").click()
        page.find("#price-value").send_keys("500")
        page.find("#effect", "from 0 to 100")
        page.type(Keys.BACKSPACE, Keys.BACKSPACE)
        page.find("#effect", "Up: 2 marks. Down: 0. The mean goes from 48.5 to 73.25.")
        self.assertFalse((self.folder / "marks/adjustments.csv").exists())
        page.type(Keys.ENTER)
        page.find("#mistakes", "costs 5")

        page.click("#start-marking a", "4 left")
        self.await_turn(page, "ada")
        page.find("#student-source .string", '"Twice that is"')
        page.type("25", Keys.ENTER)
        page.find("#marking [role=alert]", "from 0 to 20")
        page.type(Keys.BACKSPACE, Keys.BACKSPACE, "18", Keys.TAB, '=Name it, not "n".', Keys.ENTER)
        self.await_turn(page, "bo")
        page.find("#left", "3 left")
        page.type("10")
        page.chord(Keys.ALT, "1")
        page.type(Keys.ENTER)
        for student in ("cy", "di"):
            self.await_turn(page, student)
            page.type("20", Keys.ENTER)
        page.find("#start-marking", "Every manual mark is given")

        page.click("#statuses a", "late (1)")
        page.click("#grid tbody a", "di")
        page.find("#student-mark", "2 days begun")
        page.click("#decide summary")
        Select(page.find("#decide select")).select_by_value("due")
        page.find("#decide input").send_keys("2026-10-11", Keys.ENTER)
        page.find("#student-mark .score", "85.5")
        page.click("#student .close")

        page.click("#sheets a", "upload.csv")
        page.until((self.folder / "downloads/upload.csv").exists)
        self.assertEqual(self.read("downloads/upload.csv").splitlines()[1:], ["ada,98.00", "bo,85.00", "cy,98.00", "di,85.50"])
        self.stop(self.server)
        self.assertEqual(self.marks(), {"ada": "98", "bo": "85", "cy": "98", "di": "85.5"})
        self.assertIn("=Name it, not &quot;n&quot;.", self.read("marks/feedback/bo.html"))
        self.assertEqual({row[3] for row in self.decisions()}, {"Vi"})
        self.browse().find("#decisions tr", "2026-10-11")

    def test_a_case_follows_a_decision_and_stays_open(self):
        page = self.reviewer("Vi", "#student=bo&case=doubles-five")
        page.find("#student-cases details[open] .points", "0 / 20")
        page.click("#decide summary")
        Select(page.find("#decide select")).select_by_value("case:doubles-five")
        page.find("#decide input").send_keys("7", Keys.ENTER)
        page.find("#student-cases details[open] .points", "7 / 20")

    def test_keys_typed_ahead_and_drafts_are_not_lost(self):
        page = self.reviewer("Vi", "#student=ada&marking=on")
        self.await_turn(page, "ada")
        page.type("9", Keys.TAB, "Half a thought", Keys.ESCAPE)
        page.click("#start-marking a", "3 left")
        self.await_turn(page, "bo")
        page.driver.set_network_conditions(latency=200, throughput=10**7)
        page.type("10", Keys.ENTER, "11", Keys.TAB, "Neat", Keys.ENTER)
        self.await_turn(page, "di")
        self.assertEqual([(row["value"], row["comment"]) for row in self.decided()],
                         [("9", "Half a thought"), ("10", ""), ("11", "Neat")])

    def test_a_price_can_leave_out_those_whose_mistake_shows_otherwise(self):
        self.hand_in("ada", 11, RIGHT.replace("2 * n", "0"))
        self.batch()
        page = self.reviewer("Vi")
        page.find("#mistakes li", "3 students").find_element("link text", "Price it").click()
        page.find("#price-value").send_keys("5")
        page.click("#variants label", "1 student")
        page.find("#effect", "Up: 2 marks")
        page.click("#price button", "Confirm")
        page.find("#decisions tr", "2 students")
        self.assertEqual([row[0] for row in self.decisions()], ["bo", "di"])
        page.click("#decisions button", "Undo")
        page.find("#decisions tr", "taken back")
        self.assertEqual([row[2] for row in self.decisions()], ["5", "5", "none", "none"])

    def test_undo_goes_back_one_decision_at_a_time(self):
        page = self.reviewer("Vi", "#student=ada")
        for points in ("5", "7"):
            page.find("#marking input").send_keys(Keys.CONTROL, "a", Keys.NULL, points, Keys.ENTER)
            page.find("#student-mark .score", f"8{points}")
        for score in ("85", "80"):
            page.click("#own-decisions button", "Undo")
            page.find("#student-mark .score", score)
        self.assertEqual([row[2] for row in self.decisions()], ["5", "7", "5", "none"])

    def test_two_reviewers_see_each_other_and_replace_nothing_unseen(self):
        one, other = (self.reviewer(name, "#student=ada&marking=on") for name in ("Vi", "Wu"))
        for page, points in ((one, "11"), (other, "12")):
            self.await_turn(page, "ada")
            page.type(points)
        one.type(Keys.ENTER)
        self.await_turn(one, "bo")
        other.find("#own-decisions", "Vi")
        other.type(Keys.ENTER)
        other.find("#marking [role=alert]", 'Vi has just set manual:style to "11"')
        other.type(Keys.ENTER)
        other.find("#marking [role=alert]", "Not saved")
        self.assertEqual(len(self.decisions()), 1)
        other.click("#marking button", "Save mine instead")
        other.find("#own-decisions tr", "Wu")
        self.assertEqual(self.decisions(), [("ada", "manual:style", "11", "Vi"), ("ada", "manual:style", "12", "Wu")])

    def test_a_batch_meanwhile_and_a_killed_server_lose_nothing(self):
        page = self.reviewer("Vi", "#student=bo")
        page.find("#marking input").send_keys("9", Keys.ENTER)
        page.find("#student-mark .score", "29")
        self.hand_in("bo", 11, RIGHT)
        self.batch()
        page.find("#student-mark", "Stale")
        page.find("#student-source", "2 * n")
        page.click("#own-decisions button", "Confirm")
        page.until(lambda: "Stale" not in page.find("#student-mark").text)

        page.find("#marking input").send_keys(Keys.BACKSPACE, "10", Keys.ENTER)
        page.find("#student-mark .score", "81")
        self.server.kill()
        self.server.wait()
        page.find("#marking input").send_keys(".5", Keys.ENTER)
        page.find("#marking [role=alert]", "does not answer")
        self.stop(self.review())
        self.assertEqual(self.marks()["bo"], "81")
        self.assertIn("bo,81.00", self.read("marks/upload.csv"))
