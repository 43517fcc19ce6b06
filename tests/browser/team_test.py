"""Two markers, and one class."""

from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

import review_test


class Team(review_test.Reviewed):
    def test_two_markers_share_a_class_with_items_and_comments_on_lines(self):
        vi, wu = self.reviewer("Vi"), self.reviewer("Wu")
        vi.find("#sheets", "4 students with no final mark")
        for page, student in ((vi, "ada"), (wu, "bo")):
            page.click("#start-marking a")
            self.await_turn(page, student)

        vi.click("#new-item summary")
        vi.find("#new-item [name=item]").send_keys("magic numbers", Keys.TAB, "-1", Keys.TAB, "Name the 2.", Keys.TAB, Keys.ENTER)
        vi.find("#item-choices [aria-pressed=true]", "magic numbers, −1")
        vi.click("#student-source .line", "Twice")
        vi.type("Ask <why> first.", Keys.ENTER)
        vi.find("#student-source .note", "Vi")
        self.await_turn(vi, "ada")
        vi.type("18", Keys.ENTER)
        self.await_turn(vi, "cy")
        vi.type("a14", Keys.ENTER)
        self.await_turn(vi, "di")

        wu.find("#item-choices button", "magic numbers")
        wu.type("a")
        wu.find("#item-choices [aria-pressed=true]")
        wu.click("#student-cases summary", "doubles-five")
        wu.find("#student-cases details[open] input").send_keys("15", Keys.ENTER)
        wu.find("#student-cases details[open] .points", "15 / 20")
        wu.find(".chooser input").send_keys("2", Keys.ENTER)
        wu.type("That squares it.")
        wu.find("#marking input").send_keys("10", Keys.ENTER)
        wu.find("#start-marking", "1 left, 1 of them with Vi")
        vi.type("10", Keys.ENTER)
        wu.find("#start-marking", "Every manual mark is given")

        wu.find("#items li", "3 students")
        wu.click("#items summary")
        wu.find("#items input").send_keys(Keys.BACKSPACE, "2.5", Keys.ENTER)
        vi.find("#items", "magic numbers, −2.5")
        self.assertEqual(vi.texts("#markers td"), ["Vi", "3", "14", "-1.67", "69.67", "Wu", "1", "10", "-2.5", "42.5"])
        self.assertNotIn("final", vi.find("#sheets").text)
        self.stop(self.server)
        self.assertEqual(self.marks(), {"ada": "95.5", "bo": "42.5", "cy": "89.5", "di": "24"})

        page = self.browse()
        page.click("#items a", "3 students")
        self.assertEqual(page.listed(), ["ada", "bo", "cy"])
        page.click("#grid tbody a", "bo")
        page.find("#student-source .note", "That squares it.")
        page.driver.get((self.folder / "marks/feedback/ada.html").as_uri())
        self.assertEqual(page.texts(".remarked .here, .remarked blockquote"), ['print("Twice that is", 2 * n) ', "Ask <why> first."])
        page.find(".breakdown tr", "magic numbers. Name the 2.")

    def test_a_student_who_is_skipped_is_free_again(self):
        vi, wu = self.reviewer("Vi"), self.reviewer("Wu")
        vi.click("#start-marking a")
        self.await_turn(vi, "ada")
        vi.type(Keys.ENTER)
        self.await_turn(vi, "bo")
        wu.until(lambda: [row["value"] for row in self.rows("marks/adjustments.csv")] == ["Vi", "Vi", "none"])
        wu.driver.refresh()
        wu.click("#start-marking a")
        self.await_turn(wu, "ada")

    def test_keys_go_where_they_were_meant_on_a_slow_line(self):
        self.write("marks/adjustments.csv", "student,item,value,comment,by\n*,define:magic,-1\n")
        page = self.reviewer("Vi", "#student=ada&marking=on")
        self.await_turn(page, "ada")
        page.find("#item-choices button", "magic")
        page.driver.set_network_conditions(latency=300, throughput=10**7)
        ActionChains(page.driver).double_click(page.find("#student-source .line", "Twice")).perform()
        page.type("a name", Keys.ENTER, "aaa18", Keys.ENTER, "a5", Keys.ENTER)
        page.find("#student-title", "bo")
        page.find("#marking .bad", "Refused")
        self.assertEqual([(row["student"], row["value"], row["comment"]) for row in self.decided() if row["item"] == "item:magic"],
                         [("ada", "1", ""), ("ada", "none", ""), ("ada", "1", "")])
        self.assertEqual([row["comment"] for row in self.decided() if row["item"].startswith("line:")], ["a name"])
        self.assertEqual([row[:3] for row in self.decisions() if row[1] == "manual:style"], [("ada", "manual:style", "18")])

    def test_half_typed_points_are_not_saved_when_the_cases_are_drawn_again(self):
        page = self.reviewer("Vi")
        item = page.find("#mistakes li", "2 students").find_element("css selector", ".item").text
        page.click("#grid tbody a", "bo")
        page.click("#student-cases summary", "doubles-five")
        page.find("#student-cases details[open] input").send_keys("1")
        self.write("marks/adjustments.csv", f"student,item,value,comment,by\nbo,{item},1\n")
        page.find("#student-cases", "full points all the same")
        page.type("5", Keys.ENTER)
        page.find("#student-cases details[open] .points", "15 / 20")
        self.assertEqual([row[2] for row in self.decisions()], ["1", "15"])

    def test_a_price_for_the_class_leaves_a_waiver(self):
        page = self.reviewer("Vi")
        item = page.find("#mistakes li", "2 students").find_element("css selector", ".item").text
        self.write("marks/adjustments.csv", f"student,item,value\nbo,{item},0\n")
        page.find("#mistakes li", "1 priced").find_element("link text", "Change").click()
        page.find("#own-prices", "bo (0)")
        page.find("#price-value").send_keys("10", Keys.ENTER)
        page.find("#mistakes", "costs 10 but 1 priced apart")
        self.assertEqual([line.split(",")[::2] for line in self.read("marks/adjustments.csv").splitlines()[1:]],
                         [["bo", "0"], ["*", "10", "Vi"]])

    def test_a_mark_is_saved_on_leaving_or_is_shown_to_be_unsaved(self):
        page = self.reviewer("Vi", "#student=ada")
        page.find("#marking input").send_keys("9")
        page.click("#next")
        page.find("#student-title", "bo")
        page.find("#marking input").send_keys("99")
        page.click("#next")
        page.find("#student-title", "cy")
        page.find("#unsaved-here", "bo, manual:style: Refused").find_element("link text", "bo").click()
        page.find("#student-title", "bo")
        page.find("#marking input").send_keys(Keys.END, Keys.BACKSPACE, Keys.ESCAPE)
        page.find("#start-marking", "2 left")
        page.until(lambda: not page.all("#unsaved p"))
        self.assertEqual([row[:3] for row in self.decisions()], [("ada", "manual:style", "9"), ("bo", "manual:style", "9")])

    def test_a_colleagues_mark_stays_out_of_the_box_and_their_comment_out_of_the_bank(self):
        page = self.reviewer("Vi", "#student=ada&marking=on")
        self.await_turn(page, "ada")
        self.write("marks/adjustments.csv", "student,item,value,comment,by\nada,manual:style,0,See me.,Wu\n"
                   "bo,manual:style,5,Indent.,Wu\ncy,manual:style,5,Indent.,Wu\n")
        page.find("#marking .flag", "Wu has just given this: 0, See me.")
        page.type("8")
        self.assertEqual([box.get_attribute("value") for box in page.all("#marking :is(input, textarea)")], ["8", ""])
        self.assertEqual(page.texts("#bank button"), ["1 Indent."])
        page.click("#marking button", "Drop mine")
        self.assertEqual(page.find("#marking input").get_attribute("value"), "0")

    def test_the_markers_name_outlasts_the_server(self):
        page = self.reviewer("Zoë; Vi")
        self.stop(self.server)
        page.driver.get(self.review().address)
        self.assertEqual(page.find("#by").get_attribute("value"), "Zoë; Vi")
