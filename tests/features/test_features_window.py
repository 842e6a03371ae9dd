"""From a table of key events to features with classes, in the real window."""

import sys
from pathlib import Path

from support import cli, project_tool, read_csv, run_tests, write_table
from typists import simulate, write_events

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
from driver import Window, wait_for, walk, xdotool  # noqa: E402


def walk_back(node):
    """The newest page first. Those that it hides keep their extents, and take long to search."""
    yield node
    for child in reversed(list(node) if node.getRoleName() != "tree table" else []):
        if child is not None:
            yield from walk_back(child)


def find(window, text, role="label"):
    def look():
        return next((n for n in walk_back(window.application) if text in n.name and n.getRoleName() == role), None)

    return wait_for(look, f"“{text}”")


def choose(window, menu, title):
    button = find(window, menu)

    def list_items():
        xdotool("mousemove", "--window", window.id, *window.locate(button), "click", 1, "sleep", 0.5)
        return [node for node in walk(button.parent.parent.parent) if node.getRoleName() == "menu item"]

    items = wait_for(list_items, f"the menu “{menu}”")
    place = next(i for i, item in enumerate(items) if any(n.name == title for n in walk(item)))
    xdotool("key", "Home", *place * ["Down"], "Return")


def apply(window, shown):
    wait_for(lambda: window.application.childCount == 2, "the editor")
    find(window, shown)
    window.press("Apply", window.application[1])
    wait_for(lambda: window.application.childCount == 1, "the editor close")


def test_events_are_mapped_measured_joined_and_classed():
    write_events("e.csv", {(f"P{i % 3}", f"s{i}"): simulate(i, 40) for i in range(9)})
    write_table("r.csv", [[f"s{i}", f"P{i % 3}", i + 1] for i in range(9)], ["probe", "participant", "valence"])
    project_tool("data", "e.csv", "data", "r.csv", "save", "p.interkey")
    with Window("p.interkey") as window:
        window.press("Read as Key Events…")
        apply(window, "The first text starts")
        window.find("Ready to Run")
        window.select("data")
        choose(window, "New Analysis", "Keystroke features")
        find(window, "Measured 51 features in 9 sessions by 3 writers, from 360 presses")
        find(window, "What di_1D2D[0] measures", "image")
        find(window, "Use as Data").parent.queryAction().doAction(0)
        find(window, "9 rows")
        choose(window, "Add Step", "Join by Key")
        apply(window, "9 after it")
        choose(window, "Add Step", "Ratings to Classes")
        apply(window, "Ratings above 5 are High")
        find(window, "Split “valence”, rated from 1 to 9")
        saved = Path("p.interkey").stat().st_mtime_ns
        window.keys("ctrl+s")
        wait_for(lambda: Path("p.interkey").stat().st_mtime_ns != saved, "the project saved")
    cli("run", "p.interkey", "--out", "out")
    assert [row["valence_L1"] for row in read_csv("out/Features/prepared.csv")] == 4 * ["Low"] + [""] + 4 * ["High"]


if __name__ == "__main__":
    run_tests(globals())
