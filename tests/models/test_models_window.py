"""A copy task, from its table to the copy paper's tables and figures, in the real window."""

import sys
from pathlib import Path

from support import read_csv, run_tests, write_table

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
from driver import Window  # noqa: E402


def test_a_copy_task_gets_the_papers_analysis_unasked():
    rows = read_csv(Path(__file__).with_name("data") / "copy.csv")[:256]
    write_table("t.csv", [list(row.values()) for row in rows], header=list(rows[0]))
    with Window("t.csv") as window:
        window.click("Expert Settings", "label")
        for name, value in [("Chains", 1), ("Warm-up", 100), ("Draws", 100)]:
            window.find(name, "spin button").queryValue().currentValue = value
        window.press("Run")
        window.find("2 analyses, one for each task")
        window.find("Model comparison (LOO) side by side", "tree table")
        window.find("Parameters side by side: Copy", "tree table")
        window.find("Writers, sorted: Copy", "image")
        window.find("Writers in “easy” and “hard”: Copy", "image")


run_tests(globals())
