"""From a simulated table to its classifiers and predicted labels, in the real window."""

import sys
from pathlib import Path

import studies
from support import run_tests

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
from driver import Window, walk, xdotool  # noqa: E402


def add_classifiers(window):
    window.open_menu("New Analysis", "label")
    items = [node for node in walk(window.application) if node.getRoleName() == "menu item"]
    place = next(i for i, item in enumerate(items) if any(n.name == "Classifiers" for n in walk(item)))
    xdotool("key", "Home", *place * ["Down"], "Return")


def test_guessed_columns_lead_to_scores_and_new_labels():
    rows = studies.simulate(effect=2)
    for row in rows[-4:]:
        row[1] = ""
    studies.write("t.csv", rows)
    with Window("t.csv") as window:
        add_classifiers(window)
        window.press("Run")
        window.find("“mood” was predicted better than chance for unseen writers")
        for table in ("Scores", "Predicted labels", "Scores by class"):
            window.find(table, "tree table")
        for figure in ("Balanced accuracy", "Confusion matrix", "Most important features"):
            window.find(figure, "image")


if __name__ == "__main__":
    run_tests(globals())
