"""A copy task, from its table to the copy paper's tables and figures, in the real window."""

import sys
from pathlib import Path

from support import cli, project_tool, read_csv, run_tests, shared, simulate, write_log, write_table

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
from driver import Window, xdotool  # noqa: E402


def run_briefly(window):
    window.find("Ready to Run")
    window.expand("Expert Settings", "Chains")
    for name, value in [("Chains", 1), ("Warm-up", 100), ("Draws", 100)]:
        window.find(name, "spin button").queryValue().currentValue = value
    window.press("Run")


def test_a_copy_task_gets_the_papers_analysis_unasked():
    rows = read_csv(Path(__file__).with_name("data") / "copy.csv")[:256]
    write_table("t.csv", [list(row.values()) for row in rows], header=list(rows[0]))
    with Window("t.csv") as window:
        run_briefly(window)
        window.find("2 analyses, one for each task")
        window.find("Model comparison (LOO) side by side", "tree table")
        window.find("Parameters side by side: Copy", "tree table")
        window.find("Writers, sorted: Copy", "image")
        window.find("Writers in “easy” and “hard”: Copy", "image")


def test_an_influential_interval_and_the_hesitations_show_in_the_text():
    for seed in range(4):
        write_log(f"logs/s{seed}.idfx", f"P{seed}", "Some words here. " * 8, seed)
    project_tool(*"data logs analysis fit model=text-mixture hesitations=yes checks=all draws=200 save p.interkey".split())
    cli("run", "p.interkey", "--out", "out")
    worst = read_csv("out/data/fit/text-mixture/pareto-k.csv")[0]
    n_expected = sum(
        float(row["hesitation_probability"])
        for row in read_csv("out/data/fit/text-mixture/hesitations.csv")
        if row["session"] == worst["session"]
    )
    with Window("p.interkey") as window:
        window.select("fit")
        window.unfold("Most influential intervals")
        box = window.reach("Most influential intervals", "tree table")
        xdotool("mousemove", "--window", window.id, box.x + 100, box.y + 42, "click", 1)
        window.find(f"writer {worst['writer']}")
        window.find(f"the model takes about {n_expected:.0f} for hesitations. A threshold of 2 s takes 0")


def test_a_fit_runs_longer_and_is_compared_with_one_of_fewer_rows():
    write_table("t.csv", simulate())
    write_table("fewer.csv", simulate()[40:])
    fit = "analysis fit model=text-lognormal interval=iki writer=writer by=task".split()
    project_tool("data", "t.csv", *fit, "data", "fewer.csv", *fit, "source=3", *"analysis compare-fits fits=2,4 save p.interkey".split())
    with Window("p.interkey") as window:
        window.select("fit")
        window.press("Run Longer")
        window.find("After 2,000 draws a chain")
        window.select("compare-fits")
        window.press("Run")
        window.find("these are not the same: 480 in")
        window.press("Refit on Shared Rows")
        window.find("refitted on the 440 intervals that all share")


def test_a_supplied_target_gets_the_copy_analysis_with_a_prior_of_ones_own():
    for seed in range(4):
        write_log(f"logs/s{seed}.idfx", f"P{seed}", "some words here", seed)
    with Window("logs") as window:
        window.find("Ready to Run")
        window.select("logs")
        window.expand("Source", "Text to copy")
        window.type("Text to copy", "some words here")
        window.select("Interval models")
        window.select("logs")
        window.press("Apply")
        window.find("As published")
        window.expand("Expert Settings", "Chains")
        window.reach("The models’ own", "label", x=212)
        window.expand("The models’ own", "(logit theta)")
        window.type("Hesitation probability (logit theta)", "Normal(0, -1)")
        window.find("scale")
        window.type("Hesitation probability (logit theta)", "Normal(0, 0.5)")
        window.find("95% from 27% to 73%")
        window.press("Run")
        window.find("Estimates and spreads")


def test_a_study_is_planned_from_the_welcome_page():
    with Window() as window:
        window.press("Plan a Study by Simulation")
        window.type("Writers", "4 6")
        window.press("Run")
        window.find("With 6 writers")
        window.find("What one data set recovers", "tree table")


def test_aalto_logs_reach_the_papers_table_and_figure():
    logs = sorted(shared("data/logs/aalto/logs").iterdir())[:5]
    with Window(*logs) as window:
        run_briefly(window)
        window.find("Estimates and spreads: Copy", "tree table")
        window.find("The levels of “bigram” made")
        window.find("Writers, sorted")


run_tests(globals())
