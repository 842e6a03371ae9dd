"""From a table of key events to features with classes, in the real window."""

import sys
from pathlib import Path

from support import run_tests, write_table
from typists import simulate, write_events

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
from driver import Window, wait_for, walk, xdotool  # noqa: E402


def apply(window):
    window.press("Apply")
    wait_for(lambda: not window.look("Apply", "label"), "the editor close")


def add_analysis(window, title):
    window.open_menu("New Analysis", "label")
    items = [node for node in walk(window.application) if node.getRoleName() == "menu item"]
    place = next(i for i, item in enumerate(items) if any(n.name == title for n in walk(item)))
    xdotool("key", "Home", *place * ["Down"], "Return")


def test_events_are_mapped_measured_joined_and_classed():
    write_events("e.csv", {(f"P{i % 3}", f"s{i}"): simulate(i, 40) for i in range(9)})
    write_table("r.csv", [[f"s{i}", f"P{i % 3}", i + 1] for i in range(9)], ["probe", "participant", "valence"])
    with Window("e.csv") as window:
        window.press("Read as Key Events…")
        window.find("The first text starts")
        apply(window)
        window.find("Ready to Run")
        window.keys("ctrl+o")
        window.choose_path("Open Logs, Tables or a Project", Path("r.csv").absolute())
        window.find("9 rows")
        window.select("e.csv")
        add_analysis(window, "Keystroke features")
        window.find("Measured 51 features in 9 sessions by 3 writers, from 360 presses")
        window.find("What is measured: Pairs of keys", "image")
        window.press("Use as Data")
        window.add_step("Join by Key")
        window.find("9 after it")
        apply(window)
        window.add_step("Ratings to Classes")
        window.find("Ratings above 5 are High")
        apply(window)
        window.click("Report", "page tab")
        window.find("Joined “r.csv” by “session”")
        window.find("Classes", "tree table")


if __name__ == "__main__":
    run_tests(globals())
