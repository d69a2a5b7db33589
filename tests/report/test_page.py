"""Drives the report's page in headless Chromium: test_page.py WARRANT_COMMAND"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SKIPPED = 77

try:
    from browser import start_browser
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.common.by import By
    from selenium.webdriver.support.ui import Select, WebDriverWait

    BROWSER = start_browser()
except (ImportError, FileNotFoundError) as missing:
    print(f"Skipped: this test needs Chromium, its driver and Selenium ({missing})")
    sys.exit(SKIPPED)

COMMAND = sys.argv.pop(1)
MARKED_UP_ID = "/a b#<i>%"
FILLERS = 2100


def find(selector):
    return BROWSER.find_element(By.CSS_SELECTOR, selector)


def texts(selector):
    return BROWSER.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(n => n.textContent)", selector
    )


def listed():
    return texts(".on-screen .requirements tbody th")


def wait_for(condition):
    WebDriverWait(BROWSER, 10, poll_frequency=0.02).until(lambda _: condition())


def open_item(name):
    BROWSER.find_element(By.ID, "/requirements").find_element(By.LINK_TEXT, name).send_keys(Keys.ENTER)
    wait_for(lambda: "".join(texts("dialog[open] h2")).startswith(name))


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        project = Path(scratch.name) / "valve"
        shutil.copytree(Path(__file__).parent / "valve", project)
        with open(project / "requirements.csv", "a") as table:
            table.writelines(f"F{number:04},,Filler {number}.,\n" for number in range(FILLERS))
        verified = subprocess.run([COMMAND, "verify", project], capture_output=True, text=True)
        assert verified.returncode == 1, verified.stderr
        cls.page = project / "report.html"
        subprocess.run([COMMAND, "report", project, "--out", cls.page], check=True, capture_output=True)

    def setUp(self):
        self.load()

    def tearDown(self):
        self.assertEqual(BROWSER.get_log("browser"), [])

    def load(self, fragment="", page=None):
        BROWSER.get("about:blank")
        BROWSER.get((page or self.page).as_uri() + fragment)

    def emulate(self, command, settings, undo):
        BROWSER.execute_cdp_cmd(f"Emulation.{command}", settings)
        self.addCleanup(BROWSER.execute_cdp_cmd, f"Emulation.{command}", undo)

    def test_answer_needs_no_scripts(self):
        self.emulate("setScriptExecutionDisabled", {"value": True}, {"value": False})
        self.load()
        self.assertIn("does not meet the policy", find(".verdict").text)
        self.assertIn("jammed failed", find(".causes li").text)
        self.assertEqual(BROWSER.find_elements(By.CSS_SELECTOR, ".requirements"), [])

    def test_lists_a_cause_before_its_parent(self):
        self.assertEqual(listed()[:2], ["OPEN", "TOP"])
        self.assertEqual(texts(".requirements tbody tr:first-child .badge"), ["passed", "failed"])

    def test_search_by_keyboard(self):
        ActionChains(BROWSER).send_keys("/BAR pressure").perform()
        self.assertEqual(listed(), ["CALM"])
        self.assertEqual(find(".tally").text, "1 of 2,104 requirements")
        BROWSER.refresh()
        self.assertEqual(listed(), ["CALM"])

    def test_filters(self):
        Select(find("[name=status]")).select_by_value("failed")
        self.assertEqual(listed(), ["OPEN", "TOP"])
        Select(find("[name=variant]")).select_by_value("sound")
        self.assertEqual(listed(), [])
        find(".variant:last-child a.passed").send_keys(Keys.ENTER)
        wait_for(lambda: listed() == ["CALM"])

    def test_pages_reach_the_last_requirement(self):
        self.load("#/requirements?order=document")
        BROWSER.find_element(By.XPATH, "//button[.='Last']").click()
        self.assertEqual(listed()[-1], f"F{FILLERS - 1}")

    def test_failed_requirement_shows_its_plot(self):
        open_item("OPEN")
        self.assertIn("In English", texts("dialog dt"))
        plot = find("dialog .plot")
        self.assertIn("jammed", plot.text)
        self.assertEqual(
            [mark.text[2:] for mark in plot.find_elements(By.CSS_SELECTOR, ".marks li")],
            ["trigger at 100 s", "fault at 102 s (jam)", "deadline at 108 s", "violation at 108 s"],
        )
        curves = plot.find_elements(By.CSS_SELECTOR, ".curve")
        self.assertEqual(len(curves), 4)  # Two signals, whole and close up.
        self.assertTrue(all(curve.rect["width"] > 100 and curve.rect["height"] > 10 for curve in curves))
        ActionChains(BROWSER).send_keys(Keys.ESCAPE).perform()
        wait_for(lambda: not BROWSER.current_url.endswith("#OPEN"))
        self.assertEqual(BROWSER.switch_to.active_element.text, "OPEN")

    def test_deep_link_leads_to_the_cause(self):
        self.load("#TOP")
        self.assertIn("through OPEN › jammed failed", texts("dialog .path"))

    def test_peak_of_one_sample_is_drawn(self):
        self.load("#CALM")
        self.assertGreater(find("dialog .curve").rect["height"], 50)

    def test_gap_breaks_the_curve_and_is_shaded(self):
        def with_gap(match):
            data = json.loads(match[2])
            for plot in data["plots"]:
                plot["signals"][0]["whole"] = {"times": [0, 4, 5, 6, 10], "values": [1, 1, None, 1, 1], "samples": 11}
            return match[1] + json.dumps(data).replace("<", "\\u003c") + "</script>"

        page = self.page.with_name("gap.html")
        page.write_text(re.sub(r'(id="/data">)(.*?)</script>', with_gap, self.page.read_text(), count=1))
        self.load("#CALM", page)
        self.assertEqual(find("dialog .curve").get_attribute("d").count("M"), 2)
        self.assertTrue(find("dialog .gap").get_attribute("d").startswith("M500.00"))

    def test_matrix_shows_each_verdict(self):
        self.load("#/requirements?search=valve+open")
        marks = BROWSER.find_elements(By.CSS_SELECTOR, ".matrix td .badge")
        self.assertCountEqual(
            [mark.get_attribute("title") for mark in marks], ["nominal to OPEN: passed", "jammed to OPEN: failed"]
        )

    def test_markup_stays_text(self):
        find("[name=search]").send_keys("onerror")
        open_item(MARKED_UP_ID)
        self.assertTrue(find("dialog .statement").text.startswith('</script><!-- <img src="x"'))
        self.assertEqual(BROWSER.find_elements(By.CSS_SELECTOR, "img, b, i"), [])
        self.assertEqual(BROWSER.title, "Valve <i>: verification report")

    def test_fits_a_narrow_screen(self):
        size = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.emulate("setDeviceMetricsOverride", size, {**size, "width": 0, "height": 0})
        self.load("#OPEN")
        for part in ("html", "dialog"):
            self.assertLessEqual(find(part).get_property("scrollWidth"), 390, part)

    def test_print_lays_out_all_pages_and_counts_what_it_leaves_out(self):
        BROWSER.execute_script("dispatchEvent(new Event('beforeprint'))")
        self.assertEqual(len(texts(".on-paper .requirements tbody tr")), 2000)
        self.assertIn("first 2,000 of 2,104", texts(".on-paper .omission")[0])
        self.assertEqual(len(texts(".on-paper .plot")), 4)  # Each once: two under OPEN, and two under their cases.
        self.assertIn("first 200 of 2,104", texts(".details > .omission")[0])


if __name__ == "__main__":
    try:
        unittest.main()
    finally:
        BROWSER.quit()
