"""Finding one's way round the overview, and back."""

from selenium.webdriver.common.keys import Keys

from support import RIGHT, Workspace


class Navigation(Workspace):
    def large_class(self):
        for number in range(250):
            self.write(f"class/s{number}/lab.pdf", "%PDF")

    def test_search_is_a_key_away_and_takes_names_as_they_are_typed(self):
        for number, name in enumerate(("Di O’Brien", "Ed D'Example", "Flo Made–Up", "Gus Haʻaheo"), 101):
            self.write(f"class/{name}_{number}_assignsubmission_file/lab.pdf", "%PDF")
        self.batch()
        page = self.browse()
        page.type(Keys.TAB, Keys.ENTER, "o'brien")
        self.assertEqual(page.listed(), ["101"])
        for words, found in (("obrien", "101"), ("d’example", "102"), ("made-up", "103"), ("ha'aheo", "104")):
            page.click("#filters a", "Show everyone")
            page.click("h1")
            page.type("/", words)
            self.assertEqual(page.listed(), [found])
        page.type(Keys.ENTER, Keys.ENTER)
        page.find("#student-title", "Gus")

    def test_a_pairs_address_shows_the_pair(self):
        self.large_class()
        shared = RIGHT + "".join(f"print(*[a * {i} for a in range({i}) if a > {i}], end='')\n" for i in range(5))
        for student, program in (("ada", shared), ("bo", shared), ("cy", RIGHT)):
            self.write(f"class/{student}/lab.py", program)
        self.batch()
        page = self.browse()
        page.find("#pairs summary").send_keys(Keys.ENTER)
        page.until(lambda: "pair=" in page.driver.current_url)
        address = page.driver.current_url
        for start in ("about:blank", address.split("#")[0]):
            page.driver.get("about:blank")
            page.driver.get(start)
            page.driver.get(address)
            page.until(lambda: page.is_in_sight(page.find("#pairs .line")), f"the pair, after {start}")

    def test_a_long_list_keeps_its_place(self):
        self.large_class()
        self.batch()
        page = self.browse()

        def await_row(student):
            page.until(lambda: page.is_in_sight(page.find(f"tr[data-student={student}] a")), student)

        page.click("#grid tbody a", "s98")
        page.click("#student .close")
        page.driver.refresh()
        await_row("s98")
        page.click("#statuses a", "no source")
        page.find("#search").send_keys("s7")
        page.driver.back()
        page.driver.back()
        await_row("s98")

        page.click("#grid tbody a", "s98")
        for student in ("s99", "s100", "s101"):
            page.click("#next")
            page.find("#student-title", student)
        page.type(Keys.ESCAPE)
        await_row("s101")
        self.assertEqual(page.value_of("document.activeElement.textContent"), "s101")

        page.driver.get(page.driver.current_url.split("#")[0] + "#student=s230")
        page.click("#student .close")
        await_row("s230")
