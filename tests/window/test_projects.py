import os
import time
from pathlib import Path

from driver import Window, wait_for, xdotool
from support import cli, project_tool, read_csv, run_tests, shared, simulate, write_table

FINISHED = "predicts these data best"
STALE = "What you see here is out of date"


def apply(window):
    window.press("Apply")
    wait_for(lambda: not window.look("Apply", "label"), "the editor close")


def save_as(window, path):
    window.keys("ctrl+s")
    window.choose_path("Save the Project", Path(path).absolute())
    wait_for(lambda: Path(path).exists() and not window.look("• "), "the project saved")


def make_project():
    write_table("t.csv", simulate())
    fit = "analysis fit interval=iki writer=writer by=task".split()
    project_tool("data", "t.csv", "step", "trim", "column=iki", *fit, "save", "p.interkey")


def change_trim(window, data, low, step=1):
    window.select(data)
    window.click(f"{step}. Trim", "label")
    window.find("before this step")
    window.type("Shortest to keep", low)
    apply(window)
    window.find(f"from {low} to 30000")


def test_a_study_from_the_essays_to_a_reopened_project():
    essays = shared("data/logs/inputlog-essays")
    with Window(essays / "logs") as window:
        window.find("Read 75 logs")
        window.keys("ctrl+o")
        window.choose_path("Open Logs, Tables or a Project", essays / "scores.csv")
        window.find("75 rows")
        window.select("logs")
        window.add_step("Join by Key")
        apply(window)
        window.add_step("Trim")
        apply(window)
        window.select("Interval models")
        window.find("Rows after the steps")
        window.click("Conditions", "label")
        time.sleep(0.5)
        window.scroll(6, x=350)
        time.sleep(0.5)
        window.click("Prompt", "check box")
        window.find("location, Prompt")
        window.press("Run")
        window.find(FINISHED)
        window.find("“location”, “Prompt” made")
        save_as(window, "study.interkey")
    with Window("study.interkey") as window:
        window.find(FINISHED)
        change_trim(window, "logs", "80", step=2)
        window.select("Interval models")
        window.find(STALE)
        window.keys("ctrl+z")
        wait_for(lambda: not window.look(STALE) and not window.look("Out of date"), "the mark go")
        window.find(FINISHED)
        wait_for(lambda: not window.look("• "), "the project as it was saved")


def test_update_all_reruns_and_stale_exports_say_so():
    make_project()
    Path("stale").mkdir()
    with Window("p.interkey") as window:
        window.find(FINISHED)
        change_trim(window, "data", "120")
        window.select("fit")
        window.find(STALE)
        window.keys("ctrl+shift+e")
        window.choose_path("Export to a Folder", Path("stale").absolute())
        wait_for(Path("stale/report.txt").exists, "the last file of the folder")
        window.press("Update All")
        window.find("from 120 to 30000: from")
        wait_for(lambda: not window.look("Out of date"), "the mark go")
        window.keys("ctrl+s")
        wait_for(lambda: not window.look("• "), "the project saved")
    assert {row["out_of_date"] for row in read_csv("stale/text-mixture/summary.csv")} == {"yes"}
    cli("run", "p.interkey", "--out", "out")
    assert read_csv("out/data/fit/loo.csv")[0]["n"] == str(sum(r[2] >= 120 for r in simulate()))


def test_unsaved_work_survives_a_crash():
    make_project()
    state = Path("state").absolute()
    window = Window("p.interkey")
    try:
        window.find(FINISHED)
        change_trim(window, "data", "77")
        wait_for(lambda: list(state.rglob("*.interkey")), "the autosave")
    finally:
        window.process.kill()
        window.process.wait()
    with Window() as window:
        window.find("“p.interkey” had unsaved changes")
        window.press("Recover")
        window.find("• p")
        window.select("data")
        window.find("from 77 to 30000")
        window.keys("ctrl+q")
        window.find("Save Changes?")
        window.answer("Save")
        window.process.wait(60)
    assert not list(state.rglob("*.*"))
    cli("run", "p.interkey", "--out", "out")
    assert "from 77" in Path("out/report.txt").read_text()


def test_a_file_that_changed_on_disk_is_not_replaced_silently():
    make_project()
    with Window("p.interkey") as window:
        window.find(FINISHED)
        window.keys("ctrl+d")
        window.find("fit (2)")
        Path("p.interkey").write_text("a colleague's")
        window.keys("ctrl+s")
        window.find("The File Has Changed")
        window.answer("Cancel")
    assert Path("p.interkey").read_text() == "a colleague's"


def test_a_recent_project_is_on_the_welcome_page():
    make_project()
    os.rename("p.interkey", "lately.interkey")
    with Window("lately.interkey") as window:
        window.find(FINISHED)
        time.sleep(1)  # GTK writes its list a moment later
    with Window() as window:
        window.click("lately.interkey", "label")
        window.find(FINISHED)


def test_deleting_and_renaming_can_be_undone():
    make_project()
    with Window("p.interkey") as window:
        window.find(FINISHED)
        window.keys("F2")
        window.type("Title", "<b>Main</b> & more")
        window.answer("Rename")
        window.find("<b>Main</b> & more", "list item")
        window.select("data")
        window.activate("delete")
        wait_for(lambda: not window.look("<b>Main", "list item"), "the analysis go")
        window.keys("ctrl+z", "ctrl+z")
        wait_for(lambda: not window.look("Undone: "), "the toast go")
        window.select("fit")
        window.find(FINISHED)


def test_a_formula_error_shows_its_place_and_cannot_be_applied():
    make_project()
    with Window("p.interkey") as window:
        window.find(FINISHED)
        window.select("data")
        window.add_step("Compute a Column")
        window.type("New column", "slow")
        window.type("Formula", "iki > > 2")
        window.find("iki > ▸> 2")
        window.type("Formula", "iki > 200")
        apply(window)
        window.find("Computed “slow” as iki > 200")


def test_the_grid_is_searched_and_the_threshold_moves():
    with Window("--example") as window:
        window.find("simulated intervals")
        window.select("Simulated example")
        window.click("Search")
        xdotool("type", "SENTENCE")
        window.find("750 of 16,350 rows")
        window.click("Columns", "page tab")
        window.find("30 levels · 0 missing")
        window.select("Descriptives")
        window.find("at least 2000 ms")
        window.click("Pause threshold", "slider")
        xdotool("key", "Home")
        window.find("at least 50 ms")


def test_a_cell_is_corrected_and_steps_are_reordered():
    make_project()
    with Window("p.interkey") as window:
        window.find(FINISHED)
        window.select("data")
        x, y = window.locate(window.find("Data", "tree table"))
        xdotool("mousemove", x + 350, y, "click", "--repeat", 2, "--delay", 60, 1)
        window.find("before this step")
        window.type("New value", "54321")
        apply(window)
        window.find("2. Correct a Cell")
        window.find("to “54321”")
        window.open_menu("Move or Delete Step")
        xdotool("key", "Return")
        window.find("1. Correct a Cell")
        window.keys("ctrl+z")
        window.find("2. Correct a Cell")
        window.keys("ctrl+shift+z")
        window.find("1. Correct a Cell")


run_tests(globals())
