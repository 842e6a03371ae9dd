"""From logs, a roster and ratings to the labelled features that comparisons and classifiers take."""

import zipfile
from pathlib import Path

from support import cli, holds, project_tool, read_csv, run_tests, write_log, write_table

RATINGS = [[f"P{i // 3}-{i % 3}", f"P{i // 3}", 9 * i] for i in range(12)]


def label(rows, *options, status=0):
    for number, (session, writer, _) in enumerate(RATINGS):
        write_log(f"logs/{session}.idfx", writer, "some words", number)
    write_table("r.csv", rows, ("probe", "participant", "valence"))
    return cli("features", "logs", "--labels", "r.csv", *options, "--overwrite", "-o", "out", status=status)


def test_keys_are_guessed_in_any_letter_case_and_from_either_side():
    for spell in (str, str.lower):
        for options in ([], ["--labels-keys", "probe"], ["--labels-by", "session"]):
            label([[spell(probe), spell(who), rating] for probe, who, rating in RATINGS], *options)
            found = {row["session"]: int(row["valence"]) for row in read_csv("out/features.csv")}
            assert found == {probe: rating for probe, _, rating in RATINGS}, options


def test_a_failed_join_names_the_columns_and_the_cause():
    tried = "Tried “session” here against “probe”"
    for extra in ([RATINGS[4]], [["P1-1", "P1", 3], RATINGS[7]]):
        holds(label(RATINGS + extra, status=1), tried, "“P1-1”", "more than one row")
    strange = [[probe.replace("-", "_"), *rest] for probe, *rest in RATINGS]
    holds(label(strange, "--labels-keys", "probe", status=1), tried, "No key matches")
    said = label(strange, status=1)
    holds(said, "Tried “writer” here against “participant”", "If “probe” is their key")
    assert "Keep one" not in said


def test_classes_state_their_range_counts_and_rules_and_warn_of_codes():
    for codes, step in ([], 9), ([-99], 9), ([999], 9), ([-99, 999], 9), ([-99, -98], 9), ([99], 1), ([-9], 1), ([], 1):
        ratings = codes + [step * i for i in range(len(codes), 12)]
        rows = [[*row[:2], rating] for row, rating in zip(RATINGS, ratings)]
        said = label(rows, "--classes=valence", f"--midpoint={5 * step}", "--rules=L1")
        high = sum(rating > 5 * step for rating in ratings)
        holds(said, f"runs from {min(ratings)} to {max(ratings)}", f"{high} High, {11 - high} Low and 1 without")
        assert (f"holds {', '.join(map(str, codes))}, far outside" in said) == ("far outside" in said) == bool(codes)
        assert "L2" not in said and "was guessed" not in said


def test_data_from_a_result_quote_its_warnings_and_a_shared_copy_does_not():
    rows = [[f"name{i}", side, i * i % 7 + (side == "a")] for i in range(6) for side in "ab"]
    write_table("t.csv", rows + [["name9", "a", 1]], ("writer", "task", "x"))
    project_tool("data", "t.csv", "analysis", "compare", "group=task", "save", "a.interkey", "use", "tests", "save", "b.interkey", "anonymise", "c.interkey")  # fmt: skip

    def read(name):
        with zipfile.ZipFile(f"{name}.interkey") as archive:
            return b"".join(archive.read(member) for member in archive.namelist())

    assert read("b").count(b"is in only one condition") > read("a").count(b"is in only one condition") > 0
    label(RATINGS)
    write_table("few.csv", [row for row in RATINGS if row[0] != "P2-1"], ("probe", "participant", "valence"))
    project_tool("data", "logs", "analysis", "features", f"labels={Path('few.csv').absolute()}", "use", "features", "save", "d.interkey", "anonymise", "e.interkey", "share", "f.interkey")  # fmt: skip
    assert read("d").count(b"is not in the joined table") > 1
    assert b"P2-1" not in read("e") + read("c") and b"is not in the joined table" not in read("e") + read("f")


def test_both_analyses_send_logs_to_the_features():
    label(RATINGS)
    for kind in ("compare", "classify"):
        holds(cli(kind, "logs", "-o", "none", status=1), "Keystroke features")


run_tests(globals())
