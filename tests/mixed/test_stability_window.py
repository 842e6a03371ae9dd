"""From a table of features to their stability and the effects of context, in the real window."""

import sys
from pathlib import Path
from random import Random

from support import project_tool, run_tests, write_table

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
from driver import Window, walk, xdotool  # noqa: E402


def run_new(window, title):
    window.select("data")
    window.open_menu("New Analysis", "label")
    items = [node for node in walk(window.application) if node.getRoleName() == "menu item"]
    place = next(i for i, item in enumerate(items) if title in [node.name for node in walk(item)])
    xdotool("key", "Home", *place * ["Down"], "Return")
    window.press("Run")


def test_guesses_lead_to_both_results():
    random = Random(1)
    rows = [
        [f"w{writer}", 7 + writer % 2, random.gauss(own, 0.3), random.gauss(writer % 2, 0.1), session % 2]
        for writer, own in enumerate(random.gauss(5, 1) for _ in range(40))
        for session in range(4)
    ]
    write_table("t.csv", rows, ("student", "grade", "speed", "meanLogPause", "noise"))
    project_tool("data", "t.csv", "save", "t.interkey")
    with Window("t.interkey") as window:
        run_new(window, "Feature stability")
        window.find("Of 3 features, each of the 2 cohorts has 1 at least moderately stable")
        window.find("Stability of each feature", "image")
        run_new(window, "Effects of context")
        window.find("1 feature of 3 varies with “grade”")
        window.find("Marginal means of meanLogPause", "image")
        # The table is a header and three rows high, so its middle is in the second.
        window.click("Features, the clearest first", "tree table")
        window.find("Marginal means of speed", "image")
        window.find("Residuals of meanLogPause", "image")


run_tests(globals())
