"""From a table of features to its discoveries and their figures, in the real window."""

import sys
from pathlib import Path
from random import Random

from support import project_tool, run_tests, write_table

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
from driver import Window, walk, xdotool  # noqa: E402


def test_a_row_shows_its_feature():
    random = Random(1)
    rows = [
        [f"w{writer}", mood, *(random.gauss(shift * (mood == "sad"), 1) for shift in (0, 2, 9))]
        for writer in range(12)
        for mood in 2 * ["glad", "sad"]
    ]
    write_table("t.csv", rows, ("writer", "mood", "noise", "hold", "speed"))
    project_tool("data", "t.csv", "save", "t.interkey")
    with Window("t.interkey") as window:
        window.open_menu("New Analysis", "label")
        items = [node for node in walk(window.application) if node.getRoleName() == "menu item"]
        names = [[node.name for node in walk(item)] for item in items]
        place = next(i for i, own in enumerate(names) if "Compare groups" in own)
        xdotool("key", "Home", *place * ["Down"], "Return")
        window.press("Run")
        window.find("2 features of the 3 tested differ between “glad” and “sad”")
        window.find("The design is paired: 12 writers")
        window.find("speed by mood", "image")
        # The table is a header and three rows high, so its middle is in the second.
        window.click("Features, the clearest first", "tree table")
        window.find("hold by mood", "image")
        window.keys("Down")
        window.find("noise by mood", "image")
        window.find("Export noise by mood")
        assert not window.look("speed by mood")


run_tests(globals())
