import subprocess
import sys
from pathlib import Path

import formats
import openpyxl
import pyatspi
from driver import Window, wait_for, xdotool
from support import cli, read_csv, run_tests, simulate, write_log


def shown_text(window):
    return window.find("Text, with pauses").queryText().getText(0, -1)


def box_of(window, name):
    node = window.find(name)
    window.locate(node)
    return node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)


def open_sessions(window, data):
    window.find("Ready to Run")
    window.select(data)
    window.click("Sessions", "page tab")


def export_events(window):
    window.open_menu("Copy or Export the Session")
    xdotool("key", "Home", "Down", "Down", "Down", "Return")
    window.choose_path("Export", Path("events.csv").absolute())
    wait_for(Path("events.csv").exists, "the events")
    return read_csv("events.csv")


def test_a_session_is_replayed_selected_in_and_cropped():
    presses, text = formats.simulate_typing(1, formats.ENGLISH, revises=True)
    Path("a.idfx").write_text(formats.inputlog(presses))
    with Window("a.idfx") as window:
        open_sessions(window, "a.idfx")
        wait_for(lambda: shown_text(window).endswith(text[-3:]), "the final text")
        scrubber = window.find("Time", "slider").queryValue()
        scrubber.currentValue = presses[3].down - presses[0].down
        wait_for(lambda: len(shown_text(window)) == 3, "three letters")
        window.click("Replay", "push button")
        wait_for(lambda: shown_text(window).endswith(text[-3:]), "the replay end")

        graph = box_of(window, "Process graph")
        left, right, y = graph.x + graph.width // 3, graph.x + graph.width // 2, graph.y + graph.height // 2
        for x in 10 * [graph.x + 100, graph.x + graph.width - 30]:  # a warning would end the program
            xdotool("mousemove", x, y, "click", 1, "sleep", 0.05)
        xdotool("sleep", 0.5, "mousemove", left, y, "mousedown", 1, "mousemove", left + 20, y, "mousemove", right, y, "mouseup", 1)
        wait_for(lambda: 0.4 < scrubber.currentValue / scrubber.maximumValue < 0.55, "the replay follow the graph")
        window.click("Crop", "page tab")
        window.press("Crop to Selection")
        window.press("Apply")
        wait_for(lambda: not window.look(f"· {len(presses)} presses"), "the crop")
        timed = [float(row["time_s"]) for row in export_events(window) if row["interval"]]
        duration_s = scrubber.maximumValue / 1000
        assert 0.25 * duration_s < min(timed) < max(timed) < 0.55 * duration_s
        window.click("Report", "page tab")
        window.find(f"with {len(timed)} intervals")
        window.keys("ctrl+z")
        window.find(f"with {sum(bool(press.text) for press in presses) - 1} intervals")


def test_a_crop_outlasts_added_logs_and_stays_with_its_own():
    def write(path, seed):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(formats.inputlog(formats.simulate_typing(seed)[0]))

    write("logs/wave2/p.idfx", 1)
    write("q.idfx", 2)
    with Window("logs") as window:
        open_sessions(window, "logs")
        window.click("Crop", "page tab")
        window.click("From (s)", "spin button")
        window.keys("ctrl+a", "5", "Tab")
        window.drop("q.idfx", until="Adding new logs")
        window.keys("ctrl+q")
        window.find("Discard What Is Not Applied?")
        window.answer("Cancel")
        window.press("Apply")
        window.click("Report", "page tab")
        window.find("keys count: “p”")
        write("logs/wave1/p.idfx", 3)
        window.keys("ctrl+r")
        window.find("keys count: “p (2)”")


def test_a_rule_shows_in_the_text_before_it_is_applied():
    typist = formats.Typist(0, uses_shift=False)
    typist.type("see fig. ")
    typist.now += 3000
    typist.type("two")
    Path("a.idfx").write_text(formats.inputlog(typist.presses))
    with Window("a.idfx") as window:
        open_sessions(window, "a.idfx")
        wait_for(lambda: "■3." in shown_text(window), "a pause before a sentence")
        window.click("Rules", "page tab")
        window.type("Abbreviations", "fig")
        wait_for(lambda: "►3." in shown_text(window), "a pause before a word")
        window.press("Revert")
        wait_for(lambda: "■3." in shown_text(window), "the first rule again")


def test_logs_that_are_dropped_later_join_the_first():
    write_log("logs/a.idfx", "p1", "We type some words.")
    for seed in (1, 2):
        Path(f"{seed}.csv").write_text(formats.keylog_csv(formats.simulate_typing(seed)[0]))
    with Window("logs") as window:
        window.find("Read 1 log by 1 writer")
        window.drop("1.csv", "2.csv", until="Adding new logs to “logs”")
        window.click("Report", "page tab")
        window.find("Read 3 logs by 3 writers")
        window.keys("ctrl+z")
        window.find("Read 1 log by 1 writer")


def test_a_table_of_events_is_mapped_and_the_mapping_serves_the_command_line():
    presses, text = formats.simulate_typing(1)
    Path("t.csv").write_text(formats.mapped_rows(presses))
    with Window("t.csv") as window:
        window.press("Read as Key Events…")
        window.find("The first text starts: " + text[:8])
        window.press("Save…")
        window.choose_path("Save the Mapping", Path("ours").absolute())
        wait_for(Path("ours.txt").exists, "the mapping")
        window.press("Apply")
        window.find("Read 1 log by 1 writer")
        window.find("Ready to Run")
    cli("import", "t.csv", "--mapping", "ours.txt", "--out", "out")
    assert Path("out/texts/P1.txt").read_text() == text


def test_another_sheet_is_chosen_in_the_preview():
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["remark", "n"])
    book.active.append(["pilot", 1])
    sheet = book.create_sheet("Times")
    for row in [("writer", "task", "iki"), *simulate()]:
        sheet.append(row)
    book.save("b.xlsx")
    with Window("b.xlsx") as window:
        window.find("b.xlsx")
        window.select("b.xlsx")
        window.press("Reading Options…")
        window.find("“Notes”")
        editor = window.find_toplevel("^Reading Options$")
        xdotool("windowfocus", "--sync", editor, "mousemove", "--window", editor, *window.locate(window.find("Sheet")))
        xdotool("click", 1, "sleep", 1, "key", "End", "Return")
        wait_for(lambda: not window.look("“Notes”") or window.look("sheet “Times”"), "the other sheet")
        window.press("Apply")
        window.find("480 rows")


def test_a_table_is_pasted():
    cells = "writer\tiki\n" + "".join(f"{writer}\t{iki},5\n" for writer, _, iki in simulate())
    script = (
        "import gi, sys; gi.require_version('Gtk', '4.0'); from gi.repository import Gtk, GLib;"
        "Gtk.Window().get_clipboard().set(sys.argv[1]); print(flush=True); GLib.MainLoop().run()"
    )
    with Window() as window:
        window.find("Drop Keystroke Logs Here")
        window.keys("ctrl+v")
        window.find("No Table to Paste")
        window.answer("Close")
        with subprocess.Popen([sys.executable, "-c", script, cells], stdout=subprocess.PIPE) as source:
            try:
                source.stdout.readline()
                window.keys("ctrl+v")
                window.find("Read a table of 480 rows")
                window.find("decimal commas")
            finally:
                source.kill()


run_tests(globals())
