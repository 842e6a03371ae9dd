from pathlib import Path
from statistics import mean, median

from support import cli, holds, read_csv, run_tests, simulate, write_log, write_table


def test_a_repeated_fit_equals_separate_ones():
    rows = simulate(cells=("../up", "hard"))
    options = ("--writer", "writer", "--model", "text-lognormal,text-mixture")
    write_table("t.csv", [*rows, ["a", "tiny", 100]])
    holds(cli("fit", "t.csv", *options, "--for-each", "task", "-o", "all/out"), "“tiny” was left out")
    write_table("hard.csv", [row for row in rows if row[1] == "hard"])
    cli("fit", "hard.csv", *options, "-o", "hard")
    alone = read_csv("hard/text-mixture/estimates.csv")
    assert read_csv("all/out/hard/text-mixture/estimates.csv") == alone
    together = read_csv("all/out/estimates-text-mixture.csv")
    assert [row.pop("task") for row in together] == ["../up", "hard"] and together[1:] == alone
    assert len(read_csv("all/out/loo.csv")) == 4
    assert Path("all/out/estimates-text-mixture.pdf").exists()
    assert [path.name for path in Path("all").iterdir()] == ["out"]


def test_descriptives_repeat_over_outcomes():
    rows = [[*row, row[2] / 8] for row in simulate()]
    write_table("t.csv", rows, ("writer", "task", "iki", "other"))
    cli("describe", "t.csv", "--by", "task", "--for-each-outcome", "iki,other", "-o", "out")
    for row in read_csv("out/descriptives.csv"):
        values = [r[2 if row["outcome"] == "iki" else 3] for r in rows if r[1] == row["group"]]
        assert abs(float(row["mean"]) - mean(values)) < 1e-9 and float(row["median"]) == median(values)
    assert len(read_csv("out/means.csv")) == 4
    assert Path("out/iki/histogram-log.pdf").exists() and Path("out/other/boxes.pdf").exists()


def write_logs():
    for seed, name in enumerate(["01_copy_x", "01_essay_x", "02_copy_y", "odd"]):
        write_log(f"logs/{name}.idfx", "same", "Some words", seed)


def test_a_roster_sets_writers_and_conditions():
    write_logs()
    for extension in (".idfx", ""):
        rows = [["01_COPY_X", "Ann", "L1"], ["01_essay_x", "Ann", "L2"], ["absent", "Bob", "L1"]]
        rows = [[name + extension, *rest] for name, *rest in rows]
        write_table("roster.csv", rows, ("File", "Participant", "language"), delimiter=";")
        holds(cli("import", "logs", "--roster", "roster.csv", "-o", "out"), "“absent", "“odd")
        for table in ("sessions", "intervals"):
            pairs = {(row["writer"], row["language"]) for row in read_csv(f"out/{table}.csv")}
            assert pairs == {("Ann", "L1"), ("Ann", "L2"), ("same", "")}
    write_table("roster.csv", [["odd", "a"], ["odd", "b"]], ("session", "group"))
    holds(cli("import", "logs", "--roster", "roster.csv", "-o", "out", status=1), "key “odd”")


def test_a_file_name_pattern_sets_writers_and_conditions():
    write_logs()
    holds(cli("import", "logs", "--pattern", "{writer}_{task}_*", "-o", "out"), "“odd.idfx”")
    pairs = [(row["writer"], row["task"]) for row in read_csv("out/sessions.csv")]
    assert pairs == [("01", "copy"), ("01", "essay"), ("02", "copy"), ("same", "")]
    holds(cli("import", "logs", "--pattern", "{writer}-(", "-o", "out", status=1), "fits none")


run_tests(globals())
