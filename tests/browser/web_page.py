"""An exported site, served from a sub-folder with no special headers, and a student at it."""

import functools
import http.server
import json
import subprocess
import threading
import time

from selenium.webdriver.common.keys import Keys

PASTE = """const clipboardData = new DataTransfer();
clipboardData.setData("text/plain", arguments[0]);
document.querySelector(".cm-content").dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));"""


class Host(http.server.ThreadingHTTPServer):
    def __init__(self, folder):
        self.requests = []
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def address_of(self, site):
        return f"http://127.0.0.1:{self.server_port}/{site}/"

    def stop(self):
        self.shutdown()
        self.server_close()


class Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        self.server.requests.append((self.command, self.path))


class Student:
    def __init__(self, browser):
        self.browser = browser

    def wait(self):
        """Returns the headline, once the page is no longer busy."""
        deadline = time.monotonic() + 600
        while self.browser.value_of("document.body.dataset.state") in (None, "checking"):
            assert time.monotonic() < deadline, self.browser.texts("#doing")
            time.sleep(0.02)
        return self.browser.texts("#headline")[0]

    def do(self, action):
        self.browser.driver.execute_script("document.body.dataset.state = 'checking'")
        action()
        return self.wait()

    def give(self, *paths):
        return self.do(lambda: self.browser.all("#files")[0].send_keys("\n".join(str(path.resolve()) for path in paths)))

    def clear(self):
        self.browser.click("#clear")

    def files(self):
        return self.browser.texts("#tabs button")

    def paste_over_all(self, text):
        self.browser.click(".cm-content")
        self.browser.chord(Keys.CONTROL, "a")
        return self.do(lambda: self.browser.driver.execute_script(PASTE, text))

    def answer(self, button, name):
        self.browser.click(button)
        question = self.browser.driver.switch_to.alert
        question.send_keys(name)
        question.accept()

    def report(self):
        """As `check --format json` gives it. None if the page gave no result."""
        if self.browser.value_of("document.body.dataset.state") != "checked":
            return None
        return json.loads(self.browser.texts("#report")[0])


def native_report(suite, paths, folder=None):
    ran = subprocess.run(["grader", "check", suite, *paths, "--format", "json"], cwd=folder, capture_output=True, text=True)
    return json.loads(ran.stdout) if ran.stdout else None


def verdicts_in(report):
    return {case["name"]: case["verdict"] for case in report["cases"] if not case.get("hidden")}


def message_in(report):
    errors = report["build"].get("errors")
    if errors:
        return errors[0]["line"], errors[0]["message"]
    return next((mistake["message"] for mistake in report["mistakes"]), None)
