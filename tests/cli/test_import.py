import os
from pathlib import Path

from support import cli, holds, read_csv, run_tests, write_log

TEXT = "We type. It goes on"


def test_a_folder_gives_sessions_intervals_and_texts():
    write_log("logs/one.idfx", "p1", TEXT)
    write_log("logs/deeper/ONE.IDFX", "007", "Yes", seed=1)
    Path("logs/notes.txt").write_text("not a log")
    Path("logs/._one.idfx").write_text("a hidden file")
    holds(cli("import", "logs", "--out", "out"), "2 logs", "“notes.txt”")

    sessions = read_csv("out/sessions.csv")
    assert [(s["file"], s["writer"], s["key_events"], s["text_length"]) for s in sessions] == [
        ("ONE.IDFX", "007", "3", "3"),
        ("one.idfx", "p1", "19", "19"),
    ]
    texts = [Path("out/texts", s["session"] + ".txt") for s in sessions]
    assert [text.read_text() for text in texts] == ["Yes", TEXT]
    assert len({text.name.lower() for text in texts}) == 2
    locations = [row["location"] for row in read_csv("out/intervals.csv") if row["writer"] == "p1"]
    assert len(locations) == len(TEXT) - 1
    assert (locations.count("before-word"), locations.count("before-sentence")) == (3, 1)
    assert [row["file"] for row in read_csv("out/skipped.csv")] == ["notes.txt"]


def test_a_damaged_log_is_named_with_its_line_and_the_rest_imports():
    write_log("logs/good.idfx", "p1", TEXT)
    bad = write_log("logs/bad.idfx", "p2", TEXT)
    lines = bad.read_text().split("\n")
    lines[6] = lines[6].replace("</part>", "</trap>")
    bad.write_text("\n".join(lines))
    Path("logs/empty.idfx").touch()
    holds(cli("import", "logs", "--out", "out"), "“bad.idfx”", "ine 7", "“empty.idfx”")
    assert [row["writer"] for row in read_csv("out/sessions.csv")] == ["p1"]
    holds(cli("import", bad, "--out", "none", status=1), "“bad.idfx”", "ine 7")


def test_a_file_is_read_once_however_it_is_reached():
    log = write_log("logs/one.idfx", "p1", TEXT)
    os.symlink("..", "logs/loop")
    os.symlink("one.idfx", "logs/same.idfx")
    os.mkfifo("logs/pipe.idfx")
    cli("import", "logs", log, "--out", "out")
    assert len(read_csv("out/sessions.csv")) == 1


def test_a_copy_of_a_log_is_pointed_out():
    write_log("logs/a.idfx", "p1", TEXT)
    write_log("logs/b.idfx", "p1", TEXT)
    holds(cli("import", "logs", "--out", "out"), "Warning: “b.idfx” is a copy")


def test_input_with_nothing_to_read_says_why():
    Path("empty").mkdir()
    for name in ("a.csv", "b.csv"):
        Path(name).write_text("x\n1\n")
    with open("huge.idfx", "wb") as file:
        file.truncate(1001 * 10**6)
    for inputs, cause in [
        (["nowhere"], "no file or folder “nowhere”"),
        (["empty"], "No keystroke log"),
        (["a.csv", "b.csv"], "one at a time"),
        (["huge.idfx"], "limit is 1000 MB"),
    ]:
        holds(cli("import", *inputs, "--out", "out", status=1), cause)


def test_logs_are_fitted_by_writer_and_location():
    for seed in range(4):
        write_log(f"logs/{seed}.idfx", f"p{seed}", "We type some words. " * 10, seed)
    cli("fit", "logs", "--model", "text-lognormal", "--out", "out")
    assert [row["parameter"] for row in read_csv("out/text-lognormal/summary.csv")] == [
        "beta[before-sentence]",
        "beta[before-word]",
        "beta[within-word]",
        "sigma",
        "sd_writer",
    ]
    assert read_csv("out/loo.csv")[0]["n"] == str(4 * (10 * 11 + 10 * 3 + 9))


def test_a_fit_repeats_the_warnings_about_its_logs():
    for name in ("a", "b"):
        write_log(f"logs/{name}.idfx", name, "some words without an end " * 5)
    Path("logs/bad.idfx").write_text("<log>")
    for _ in range(2):
        cli("fit", "logs", "--model", "text-lognormal", "--out", "logs/out")
    report = Path("logs/out/report.txt").read_text()
    holds(report, "is a copy of “a.idfx”", "“bad.idfx”", "1 file could not", "“before-sentence”")


run_tests(globals())
