"""A student's cases, in the overview and on their own page."""

from support import RIGHT, SLIPS, SUITE, Workspace

# The least contrast of any text about the open student with what is behind it.
CONTRAST = """(() => {
  const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
    const part = parts(colour)[at] / 255;
    return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  }, 0.05);
  const behind = (box) => {
    const colour = getComputedStyle(box).backgroundColor;
    return parts(colour)[3] === 0 ? behind(box.parentElement) : colour;
  };
  const hasText = (box) => [...box.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  return Math.min(...[...document.querySelectorAll("#student *")].filter((box) => box.checkVisibility() && hasText(box))
    .map((box) => Math.exp(Math.abs(Math.log(light(getComputedStyle(box).color) / light(behind(box)))))));
})()"""


class Cases(Workspace):
    def test_a_red_cell_opens_the_fault_that_cost_the_points(self):
        self.write("suite.yaml", SUITE + "slips: {deduct: 0.5}\n")
        self.write("class/ada/lab.py", SLIPS.replace("2 * n", "n * n"))
        self.batch()
        page = self.browse(width=1280)
        page.click("#grid td.fail")
        case = page.find("#student-cases details[data-case][open]")
        self.assertRegex(case.text, r"^0 / 1\s+✗ doubles-five The number .* not 25\.\s+Also: A space is missing")
        self.assertEqual(page.texts("#student-cases details[open] .here"), ["Twice that is 10↵", "Twice that is 25↵"])
        expected, actual = page.all("#student-findings .pair figure")[:2]
        self.assertEqual(expected.rect["y"], actual.rect["y"])
        page.click("#student-cases summary", "full points all the same")
        page.find("#student-cases .points", "1 / 1")

    def test_the_whole_dialogue_is_there_on_request(self):
        rows = [f"Row {number}." for number in range(60)]
        self.write("suite.yaml", 'cases: [{name: rows, stdout: "' + "\\n".join(rows) + '\\n"}]')
        self.write("class/ada/lab.py", "for n in range(60): print(f'Row {99 if n == 30 else n}.')")
        self.batch()
        page = self.browse("#student=ada&case=rows")
        for is_own_page in (False, True):
            if is_own_page:
                page.click("#student-links a", "Feedback page")
                page.click(".cases summary", "rows")
                self.assertEqual(page.all("script"), [])
            actual = page.find(".cases figure:last-child pre", "Row 99")
            self.assertEqual(actual.text.split("\n"), ["…", *rows[16:30], "Row 99.↵", *rows[31:35], "…"])
            page.click(".cases summary", "The whole dialogue")
            self.assertEqual(actual.text.strip().split("\n"), [*rows[:30], "Row 99.↵", *rows[31:]])

    def test_a_case_with_no_verdict_is_not_counted_as_failed(self):
        self.write("class/ada/lab.py", RIGHT + "if n == 5:\n    import tkinter\n    tkinter.Tk()\n")
        self.batch()
        page = self.browse()
        self.assertEqual(page.texts("#failures .failures"), ["0"] * 4)
        self.assertFalse(page.all("#hardest-section")[0].is_displayed())
        page.click("#grid td[title='doubles-five: no verdict']", "?")
        page.find("#student-cases details[open] pre", "N? 5")
        self.assertEqual(page.all("#student-cases .bad"), [])

    def test_a_second_file_that_does_not_build_is_to_be_looked_at(self):
        self.write("suite.yaml", "submission: [one.c, two.c]\nreference: ref\ngroups:\n" + "".join(
            f"  - {{name: {name}, build: {{student: [{name}.c]}}, cases: [{{name: {name}, call: {name}()}}]}}\n"
            for name in ("one", "two")))
        for folder in ("ref", "class/ada", "class/bo"):
            for name in ("one", "two"):
                self.write(f"{folder}/{name}.c", f"int {name}(void) {{\n  return 1;\n}}\n")
        self.write("class/bo/two.c", "int two(void) {\n  return 1\n}\n")
        self.batch()
        page = self.browse()
        (line,) = page.texts("#problems li")
        self.assertRegex(line, r"^bo: 1 case could not be run\. .*compile")
        self.assertNotIn("`", page.find("main").text)
        page.click("#statuses a", "built in part (1)")
        self.assertEqual(page.listed(), ["bo"])

    def test_all_text_can_be_read_in_the_light_and_in_the_dark(self):
        self.write("class/ada/lab.py", RIGHT.replace("2 * n)", "n * n if True else 0)  # doubled"))
        self.batch()
        page = self.browse("#student=ada&case=doubles-five")
        page.find("#student-source .here .comment")
        for scheme in ("light", "dark"):
            page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                        {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
            self.assertGreaterEqual(page.value_of(CONTRAST), 4.5, scheme)
