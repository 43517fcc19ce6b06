"""A folder in which the real grader runs, and real browsers to look at what it makes."""

import csv
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.ui import WebDriverWait

SUITE = """name: Lab 2
cases:
  - {name: doubles-two, transcript: "N? <<2>>\\nTwice that is 4\\n"}
  - {name: doubles-five, transcript: "N? <<5>>\\nTwice that is 10\\n"}
  - {name: doubles-a-number-that-is-below-zero-and-keeps-its-sign, transcript: "N? <<-3>>\\nTwice that is -6\\n"}
  - {name: doubles-nine, hidden: true, transcript: "N? <<9>>\\nTwice that is 18\\n"}
"""
RIGHT = 'n = int(input("N? "))\nprint("Twice that is", 2 * n)\n'
SQUARES = RIGHT.replace("2 * n", "n * n")
SLIPS = RIGHT.replace("N? ", "N?")


class Browser:
    def __init__(self, folder, width=1400):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update",
                 "--no-first-run", "--no-proxy-server", f"--user-data-dir={tempfile.mkdtemp(dir=folder)}"]
        for flag in flags + (["--no-sandbox"] if os.getuid() == 0 else []):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(folder / "downloads")})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": width < 600})

    def until(self, condition, what=""):
        wait = WebDriverWait(self.driver, 40, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), what)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text=""):
        def first():
            return next((each for each in self.all(selector) if text in each.text and each.is_displayed()), None)
        return self.until(first, f"{selector} with {text!r}")

    def click(self, selector, text=""):
        self.until(lambda: self.find(selector, text).click() is None)

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def chord(self, modifier, key):
        ActionChains(self.driver).key_down(modifier).send_keys(key).key_up(modifier).perform()

    def value_of(self, expression):
        return self.driver.execute_script("return " + expression)

    def texts(self, selector):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector)

    def listed(self):
        return self.texts("#grid tbody th")

    def is_in_sight(self, element):
        return self.driver.execute_script(
            "const box = arguments[0].getBoundingClientRect();"
            "return arguments[0].contains(document.elementFromPoint(box.x + 3, box.y + box.height / 2))", element)

    def script_errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["source"] != "network"]


class Firefox(Browser):
    def __init__(self, folder):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        options.add_argument("-headless")
        for name, value in (("network.proxy.type", 0), ("network.captive-portal-service.enabled", False),
                            ("network.connectivity-service.enabled", False), ("network.dns.forceResolve", "127.0.0.1")):
            options.set_preference(name, value)
        service = FirefoxService(os.environ["GRADER_GECKODRIVER"], log_path=str(folder / "geckodriver.log"))
        self.driver = webdriver.Firefox(service=service, options=options)


class Workspace(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
        self.write("suite.yaml", SUITE)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8-sig")

    def rows(self, name):
        return list(csv.DictReader(self.read(name).splitlines(keepends=True)))

    def marks(self):
        return {row["student"]: row["score"] for row in self.rows("marks/grades.csv")}

    def batch(self, *more, status=0, **environment):
        ran = subprocess.run([shutil.which("grader"), "batch", "suite.yaml", "class", "--out", "marks", *more],
                             cwd=self.folder, env={**os.environ, **environment}, capture_output=True, text=True)
        self.assertEqual(ran.returncode, status, ran.stderr)

    def review(self):
        server = subprocess.Popen(["grader", "review", "marks"], cwd=self.folder, text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        server.address = server.stdout.readline().strip()
        return server

    def stop(self, server):
        server.send_signal(signal.SIGINT)
        self.assertEqual(server.wait(60), 0)

    def browse(self, address="", width=1400):
        browser = Browser(self.folder, width)
        self.addCleanup(browser.driver.quit)
        self.addCleanup(lambda: self.assertEqual(browser.script_errors(), []))
        is_served = address.startswith("http")
        browser.driver.get(address if is_served else (self.folder / "marks/index.html").as_uri() + address)
        return browser
