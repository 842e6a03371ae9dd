from pathlib import Path

import openpyxl
from driver import Window, wait_for, xdotool
from support import cli, read_csv, run_tests, simulate, write_log, write_table

FINISHED = "predicts these data best"


def set_draws(window, n):
    window.click("Expert Settings", "label")
    window.find("Draws", "spin button").queryValue().currentValue = n


def test_a_dropped_folder_is_read_and_its_damage_is_shown():
    for seed in range(3):
        write_log(f"logs/{seed}.idfx", f"p{seed}", "We type some words. " * 10, seed)
    Path("logs/<b>&.idfx").write_text("<log>\n<event>\n</log>")
    with Window() as window:
        window.find("Drop Keystroke Logs Here")
        window.drop("logs", until="Ready to Run")
        window.find("Read 3 logs by 3 writers")
        window.find("“<b>&.idfx” was left out")
        window.press("Run")
        window.find("Model comparison")


def test_the_window_exports_what_the_command_line_does():
    write_table("t.csv", simulate())
    cli("fit", "t.csv", "--writer", "writer", "--by", "task", "--out", "batch")
    Path("folder").mkdir()
    with Window("t.csv") as window:
        window.find("Ready to Run")
        window.press("Run")
        window.find(FINISHED)
        window.find("Model and data", "image")
        window.keys("ctrl+e")
        window.choose_path("Export", Path("book").absolute())
        wait_for(Path("book.xlsx").exists, "the workbook")
        window.activate("export-everything")
        window.choose_path("Export to a Folder", Path("folder").absolute())
        wait_for(Path("folder/report.txt").exists, "the last file of the folder")
    assert "loo" in openpyxl.load_workbook("book.xlsx").sheetnames
    for name in ("loo.csv", "text-mixture/summary.csv"):
        assert read_csv(Path("folder", name)) == read_csv(Path("batch", name))


def test_an_export_asks_before_it_replaces_a_file():
    write_table("t.csv", simulate())
    kept = Path("figure.pdf").absolute()
    kept.write_text("precious")
    with Window("t.csv") as window:
        window.find("Ready to Run")
        window.press("Run")
        window.find(FINISHED)
        for answer in ("Cancel", "Replace"):
            assert kept.read_text() == "precious"
            window.open_menu("Export Estimates by condition")
            xdotool("key", "Return")
            window.choose_path("Export", kept.with_suffix(""))
            window.find("already holds “figure.pdf”")
            window.press(answer)
            wait_for(lambda: not window.look("already holds"), "the question go")
        wait_for(lambda: kept.read_bytes() != b"precious", "the file replaced")
    assert kept.read_bytes().startswith(b"%PDF")


def test_questions_are_answered_with_a_button():
    rows = [[writer + "é", task, iki / 1000] for writer, task, iki in simulate()]
    write_table("t.csv", rows, encoding="cp1252")
    with Window("t.csv") as window:
        window.press("Western European")
        window.find("Ready to Run")
        window.press("Run")
        window.find("looks like seconds")
        window.press("Seconds")
        window.find("converted from seconds")


def test_stop_keeps_the_earlier_result_and_marks_it_out_of_date():
    with Window("--example") as window:
        window.find("simulated intervals")
        window.press("Run")
        window.find(FINISHED)
        window.find("Reliable")
        set_draws(window, 500000)
        window.find("Out of date")
        window.press("Run")
        window.find("Live traces", "image")
        window.press("Stop")
        window.find("Out of date")
        window.find(FINISHED)


def test_closing_during_a_run_ends_it_cleanly():
    with Window("--example") as window:
        window.find("simulated intervals")
        set_draws(window, 500000)
        window.press("Run")
        window.find("Live traces", "image")


def test_the_wheel_scrolls_the_page_over_a_table():
    with Window("--example") as window:
        window.find("simulated intervals")
        window.press("Run")
        window.find(FINISHED)
        heading = window.find("Parameters", "label")
        start = window.locate(heading)[1]
        xdotool("mousemove", *window.locate(window.find("Estimates", "tree table")), "click", 5)
        wait_for(lambda: window.locate(heading)[1] < start, "the page move")


def test_runs_queue_and_go_on_while_another_page_shows():
    with Window("--example") as window:
        window.find("simulated intervals")
        window.keys("ctrl+d")
        window.select("Interval models")
        set_draws(window, 500000)
        window.press("Run")
        window.select("Interval models (2)")
        window.press("Run")
        window.find("waiting for its turn")
        window.select("Interval models")
        window.find("Live traces", "image")
        window.press("Stop")
        window.select("Simulated example")
        window.find("Reliable")


def test_tab_reaches_the_settings_and_the_results():
    with Window("--example") as window:
        window.find("simulated intervals")
        window.press("Run")
        window.find(FINISHED)
        unvisited = {"Writers", "Copy Estimates", "Show Sampler diagnostics"}
        window.keys("Tab")
        for _ in range(110):
            if unvisited:
                xdotool("key", "Tab")
                unvisited -= window.list_focused()
        assert not unvisited, unvisited


run_tests(globals())
