"""Times `warrant report` on a project, and then its page in headless Chromium.

time_page.py WARRANT_COMMAND PROJECT

`bench_project tested 100000 PROJECT` makes such a project.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "tests" / "report"))

from browser import start_browser  # noqa: E402

# Each is timed until the browser has drawn the frame that follows it.
SET_FIELD = "field = document.querySelector('[name={}]'); field.value = '{}'; field.dispatchEvent(new Event('{}'))"
ACTIONS = {
    "first search": SET_FIELD.format("search", "unit 777", "input"),
    "next search": SET_FIELD.format("search", "unit 12", "input"),
    "clear the search": SET_FIELD.format("search", "", "input"),
    "filter by status": SET_FIELD.format("status", "passed", "change"),
    "turn a page": "document.querySelector('.pager button:last-child').click()",
    "open a requirement": "document.querySelector('.requirements a').click(); "
    "await new Promise(opened => addEventListener('hashchange', opened))",
}
TIMED = """
const done = arguments[0], start = performance.now();
(async () => {{ {}; requestAnimationFrame(() => setTimeout(() => done(performance.now() - start))); }})();
"""


def show(label: str, milliseconds: float) -> None:
    print(f"{label:<24}{milliseconds:>8.0f} ms")


def time_command(words: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(words, check=True, capture_output=True)
    return 1000 * (time.perf_counter() - start)


def main(command: str, project: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "report.html"
        for file in (page, page.with_suffix(".md"), page.with_suffix(".csv")):
            best = min(time_command([command, "report", project, "--out", str(file)]) for _ in range(3))
            show(f"write {file.suffix}, {file.stat().st_size / 1e6:.1f} MB", best)
        with start_browser() as browser:
            browser.get(page.as_uri())
            show("load", browser.execute_script("return performance.getEntriesByType('navigation')[0].duration"))
            for label, action in ACTIONS.items():
                show(label, browser.execute_async_script(TIMED.format(action)))


if __name__ == "__main__":
    main(*sys.argv[1:])
