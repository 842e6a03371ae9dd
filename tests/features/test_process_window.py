"""Process features, classic measures and bursts of simulated logs, in the real window."""

from pathlib import Path

import formats
from support import project_tool, run_tests
from test_features_window import Window, choose, find, wait_for, walk_back, xdotool


def write_logs():
    for i in range(6):
        presses, _ = formats.simulate_typing(i, formats.ENGLISH, revises=True, n_sentences=20 if i else 3)
        log = formats.inputlog(presses).replace("P1</value></entry>", f"P{i}</value></entry>" + formats.entries({"Group": "ab"[i % 2]}))
        Path("logs").mkdir(exist_ok=True)
        Path(f"logs/s{i}.idfx").write_text(log)


def choose_set(window, key):
    row = find(window, "Set of features")
    xdotool("mousemove", "--window", window.id, *window.locate(row), "click", 1, "sleep", 0.7, "key", *key, "Return")


def click_tab(window, title):
    tab = find(window, title, "page tab")
    xdotool("mousemove", "--window", window.id, *window.locate(tab), "click", 1)


def test_sets_are_measured_and_explained_and_bursts_show():
    write_logs()
    project_tool("data", "logs", "save", "p.interkey")
    with Window("p.interkey") as window:
        click_tab(window, "Sessions")
        find(window, "Bursts").parent.queryAction().doAction(0)
        wait_for(lambda: any("R-bursts" in node.name for node in walk_back(window.application)), "the bursts")
        click_tab(window, "Table")
        choose(window, "New Analysis", "Keystroke features")
        find(window, "Measured 51 features in 6 sessions")
        choose_set(window, ["Home", "Down"])
        find(window, "The minimum of 50 words left out 1 of 6 sessions")
        choose_set(window, ["End"])
        find(window, "Measured 79 features in 6 sessions")
        find(window, "Fluency graph", "image")
        find(window, "Use as Data").parent.queryAction().doAction(0)
        find(window, "6 rows")
        click_tab(window, "Columns")
        find(window, "Characters typed over process time, pauses included · characters/min · Fluency")


if __name__ == "__main__":
    run_tests(globals())
