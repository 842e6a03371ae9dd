"""Comparing conditions, from the command line and in projects."""

import math
import statistics
import zipfile
from pathlib import Path
from random import Random

from support import cli, holds, project_tool, read_csv, run_tests, shared, write_log, write_table

DATA = Path(__file__).with_name("data")
OPINIONS = ("writer", "topic", "opinion", "speed", "hold")


def compare(table, *options, group="opinion", permutations=0):
    """What was printed, and the rows of tests.csv."""
    options = ("--group", group, "--permutations", permutations, "--overwrite", *options)
    return cli("compare", table, *options, "-o", "out"), read_csv("out/tests.csv")


def check(row, expected, tolerance=1e-8):
    for name, value in expected.items():
        if value == "":
            assert row[name] == "", (name, row)
        else:
            assert math.isclose(float(row[name]), float(value), rel_tol=tolerance), (name, value, row)


def paired_t(differences):
    return statistics.mean(differences) / statistics.stdev(differences) * len(differences) ** 0.5


def opinions(n=12):
    """The affect paper's design, in which only speed differs."""
    random = Random(2)
    return [
        [f"name{writer}", topic, opinion, own + random.gauss(opinion == "good", 0.5), random.random()]
        for writer, own in enumerate(random.gauss(5, 1) for _ in range(n))
        for topic in ("subject", "teacher")
        for opinion in ("bad", "good")
    ]


def test_equals_scipy_and_scikit_learn():
    for test, options in {
        "paired": ["--pair", "couple"],
        "welch": [],
        "wilcoxon": ["--pair", "couple", "--test", "ranks"],
        "mann-whitney": ["--test", "ranks"],
    }.items():
        expected = [row for row in read_csv(DATA / "scipy.csv") if row["test"] == test]
        options += ["--features", ",".join(row["feature"] for row in expected)]
        found = {
            side: compare(DATA / "samples.csv", *options, "--alternative", side, group="side")[1]
            for side in ("two-sided", "greater", "less")
        }
        assert len(expected) == len(found["less"]) == 14
        for i, row in enumerate(expected):
            for side in ("greater", "less"):
                check(found[side][i], {"p": row.pop(side)})
            ends = {name: row.pop(name) for name in ("effect_lower", "effect_upper")}
            check(found["two-sided"][i], {name: end for name, end in ends.items() if end}, 1e-6)
            check(found["two-sided"][i], {name: row[name] for name in list(row)[2:] if row[name]})


def test_equals_the_reference_on_real_logs():
    table = shared("reference/expected/keylogjs.features.csv")
    expected = read_csv(shared("reference/expected/keylogjs.tests.csv"))
    for options in (["--pair", "writer"], [], ["--as-published"]):
        found = {row["feature"]: row for row in compare(table, *options, group="task")[1]}
        assert len(found) == len(expected) == 51
        for row in expected:
            names = ["n", "t", "p", "p_bh"] + ["mutual_information"] * (row["mutual_information"] != "")
            check(found[row["feature"]], {name: row[name] for name in names}, 1e-6)


def test_pairs_are_averaged_within_writer_unless_as_published():
    rows = opinions()
    rows[1][3] = ""
    write_table("t.csv", rows[:-1], OPINIONS)
    pairs = {}
    for bad, good in zip(rows[2:-2:2], rows[3:-2:2]):
        pairs.setdefault(bad[0], []).append(bad[3] - good[3])
    for pair in ("writer,topic", "topic"):
        said, found = compare("t.csv", "--pair", pair)
        holds(said, "23 pairs of rows", "each of the 12 writers", "1 row has no partner")
        check(found[0], {"n": 12, "t": paired_t([statistics.mean(own) for own in pairs.values()])})
    said, found = compare("t.csv", "--pair", "writer,topic", "--as-published")
    holds(said, "As published: every pair counts", "may be too small")
    check(found[0], {"n": 22, "t": paired_t(sum(pairs.values(), []))})
    holds(Path("out/report.txt").read_text(), "paired t test", "“bad” minus “good”", "Ross 2014")


def test_the_papers_mann_whitney_is_one_sided_on_rows():
    write_table("t.csv", opinions(), OPINIONS)
    plain = compare("t.csv", "--test", "ranks", "--unit", "row")[1]
    said, found = compare("t.csv", "--test", "ranks", "--as-published")
    holds(said, "24 in “bad” and 24 in “good”", "one-sided, with the smaller U")
    for row, two_sided in zip(found, plain):
        u = float(two_sided["U"])
        check(row, {"U": min(u, 24 * 24 - u), "p": float(two_sided["p"]) / 2})


def test_the_design_follows_the_writers():
    random = Random(3)
    for only_a, only_b, both, n, sentence in [
        (6, 5, 0, 11, "unpaired: 6 writers (“participant”) are in “a” and 5 in “b”"),
        (0, 0, 7, 7, "paired: 7 writers"),
        (3, 2, 4, 4, "5 writers are in only one condition"),
        (9, 8, 1, 17, "Only 1 writer is in both conditions"),
        (4, 100, 2, 104, "Only 2 writers are in both conditions"),
        (100, 4, 3, 104, "Only 3 writers are in both conditions"),
        (4, 100, 4, 4, "paired: 4 writers"),
        (6, 6, 3, 3, "paired: 3 writers"),
        (7, 6, 3, 13, "Only 3 writers are in both conditions"),
        (0, 50, 2, 2, "paired: 2 writers"),
        (0, 0, 1, 6, "All rows are one writer’s"),
    ]:
        sides = only_a * ["a"] + only_b * ["b"] + both * ["ab"]
        rows = [[i, side, random.random()] for i, own in enumerate(sides) for side in 3 * own]
        # Logs that name no writer make each session its own.
        rows = [[f"session{i}", *row] for i, row in enumerate(rows)]
        said, found = compare(write_table("t.csv", rows, ("writer", "participant", "opinion", "x")))
        holds(said, sentence)
        assert [(row["feature"], row["n"]) for row in found] == [("x", str(n))]


def test_a_column_that_mentions_people_is_a_feature_and_no_writer():
    rows = [[i % 3, "ab"[i % 2], i * i % 7] for i in range(20)]
    said, found = compare(write_table("t.csv", rows, ("student_age", "opinion", "x")))
    holds(said, "rows taken as independent")
    assert [row["feature"] for row in found] == ["student_age", "x"]


def test_both_kinds_find_the_same_writers():
    """Rows are 3 parts each of sessions, of which each of 8 people has 2."""
    random = Random(6)
    spellings = {
        "session": lambda s: f"s{s}",
        "code": lambda s: f"c{s}",
        "person": lambda s: f"P{s // 2}",
        "some people": lambda s: f"P{s // 2}" if s else "",
        "school subject": lambda s: ("art", "law", "music")[s % 3],
        "number": lambda s: s // 2 % 3,
        "constant": lambda s: "admin",
    }
    for columns, writer in [
        ({"writer": "session", "participant": "person"}, "participant"),
        ({"writer": "code", "participant": "some people"}, "participant"),
        ({"writer": "session", "student_age": "number", "Subject_ID": "person"}, "Subject_ID"),
        ({"writer": "session", "prompt_id": "number", "worker_id": "person"}, "worker_id"),
        ({"writer": "session"}, "writer"),
        ({"writer": "session", "writer (2)": "person"}, "writer (2)"),
        ({"writer": "session", "writer (2)": "session", "Subject_ID (3)": "person"}, "Subject_ID (3)"),
        ({"subject": "school subject", "student_age": "number", "writer": "person"}, "writer"),
        ({"participant_group": "number", "writer": "person"}, "writer"),
        ({"subject": "school subject", "user": "constant", "writer": "code"}, "writer"),
    ]:
        rows = [
            [f"s{s}", *(spellings[kind](s) for kind in columns.values()), "ab"[s // 2 % 2], random.random()]
            for s in range(16)
            for _ in range(3)
        ]
        write_table("t.csv", rows, ("session", *columns, "opinion", "x"))
        holds(compare("t.csv", "--features", "x")[0], f" writers (“{writer}”)")
        options = ("--label=opinion", "--features=x", "--classifiers=naive-bayes", "--no-importance")
        holds(cli("classify", "t.csv", *options, "--overwrite", "-o", "c"), f"“{writer}” was taken as the writers")


def test_relative_values_between_writers_are_warned_of():
    random = Random(7)
    for sides, values, warns in [
        (6 * ["a", "b"], ["relative"], True),
        (6 * ["a", "b"] + ["ab"], ["absolute", "relative"], True),
        (6 * ["a", "b"], ["absolute"], False),
        (6 * ["ab"] + ["a", "b"], ["absolute", "relative"], False),
    ]:
        rows = [[f"w{i}", side, sort, random.random()] for i, own in enumerate(sides) for side in 2 * own for sort in values]
        write_table("t.csv", rows, ("writer", "opinion", "values", "x"))
        for kind in (
            ("compare", "--group=opinion"),
            ("compare", "--group=opinion", "--unit=row"),
            ("classify", "--label=opinion", "--classifiers=naive-bayes", "--no-importance"),
        ):
            cli(*kind, "t.csv", "--overwrite", "-o", "out")
            assert Path("out/report.txt").read_text().count("have only one “opinion”") == warns, (sides, values, kind)


def test_parts_keep_their_ends_or_say_that_they_run_on():
    log = write_log("a.idfx", "a", 20 * "one two ")
    for header, cells, ends in [
        (("onset", "offset"), (5, 20), ["5000", "20000"]),
        (("onset_s", "Offset_s"), (5, 20), ["5000", "20000"]),
        (("start_offset", "end_offset"), (5, 20), ["5000", "20000"]),
        (("start_offset", "utc_offset"), (1, 1), ["15000", ""]),
        (("start", "end"), ("", 20), ["15000", "20000"]),
    ]:
        parts = write_table("parts.csv", zip((0, 15), cells), header)
        said = cli("features", log, "--parts", parts, "--overwrite", "-o", "out")
        assert [row["part_end_ms"] for row in read_csv("out/features.csv")] == ends, header
        assert ("runs on to the next start" in said) == (ends[0] == "15000"), header


def test_null_data_with_several_rows_a_writer_reject_at_the_nominal_rate():
    n, random = 500, Random(4)
    header = ["writer", "opinion", *(f"x{i}" for i in range(n))]

    def rate(rows, name="p"):
        return statistics.mean(float(row[name]) <= 0.05 for row in rows)

    for crossed in (False, True):
        rows = []
        for writer in range(20):
            for side in "ab" if crossed else "ab"[writer % 2]:
                own = [random.gauss(0, 1) for _ in range(n)]
                for _ in range(2 + writer % 5):
                    rows.append([writer, side, *(round(random.gauss(mean, 0.5), 4) for mean in own)])
        write_table("t.csv", rows, header)
        found = compare("t.csv", permutations=99)[1]
        # Three standard errors.
        assert abs(rate(found) - 0.05) < 0.03, rate(found)
        assert abs(rate(found, "mutual_information_p") - 0.05) < 0.03
    assert rate(compare("t.csv", "--unit", "row")[1]) > 0.2


def test_what_cannot_be_tested_keeps_its_row_and_says_why():
    rows = [
        [i // 2, "ab"[i % 2], i * i % 11, 0.1, i // 2 / 10 + i % 2 / 10, "", i if i < 3 else "", f"x{i}"]
        for i in range(12)
    ]
    header = ("writer", "opinion", "fine", "flat", "step", "none", "few", "words")
    said, found = compare(write_table("t.csv", rows, header), "--features", ",".join(header[1:]))
    holds(said, "constant value: “flat”", "same difference in every pair: “step”", "no values: “none”")
    holds(said, "fewer than 2 complete pairs: “few”", "text instead of numbers: “words”")
    assert [row["p"] != "" for row in found] == [True] + 5 * [False]
    check(found[0], {"p_bh": found[0]["p"]})
    check(found[1], {"mean_first": 0.1, "mutual_information": ""})

    said, found = compare("t.csv", "--features", "fine", "--pair", "words")
    holds(said, "No row has a partner", "paired: 6 writers")
    said, found = compare(write_table("t.csv", rows[::2], header))
    holds(said, "“opinion” has only the condition “a”")
    check(found[0], {"n_first": 6, "mean_first": statistics.mean(row[2] for row in rows[::2]), "p": ""})


def test_odd_tables_give_each_feature_a_p_or_a_reason():
    random = Random(5)
    cells = [["", 0, 1], [0.1], [1e308, -1e308, 1e-308, 0], [1, 2, 3, 4.5, ""]]
    for trial in range(24):
        rows = [
            [random.choice(["p", "q", "r", ""]), random.choice("ab"), random.choice("xyz")]
            + [random.choice(own) for own in cells]
            for _ in range(1 + trial)
        ]
        write_table("t.csv", rows, ("writer", "opinion", "topic", "f", "g", "h", "i"))
        options = ["--test", random.choice(["t", "ranks"]), "--unit", random.choice(["writer", "pair", "row"])]
        options += random.choice([[], ["--pair", "topic"], ["--for-each", "topic"], ["--as-published"]])
        for row in compare("t.csv", *options, permutations=9)[1]:
            assert (row["p"] == "") != (row["not_tested"] == ""), (trial, row)
            assert row["p"] == "" or 0 <= float(row["p"]) <= float(row["p_bh"]) <= 1, (trial, row)


def test_refusals_name_their_cause():
    write_table("t.csv", opinions(), OPINIONS)
    for options, cause in [
        ([], "Choose the column that holds the conditions"),
        (["--group", "speed"], "48 different values"),
        (["--group", "opinion", "--q", "5"], "between 0 and 1"),
        (["--group", "opinion", "--other-q", "0,1"], "between 0 and 1"),
        (["--group", "opinion", "--pair", "nothing"], "nothing"),
    ]:
        holds(cli("compare", "t.csv", *options, "-o", "out", status=1), cause)


def test_repeats_stand_side_by_side():
    rows = [[*row, "high" if row[3] > 5.5 else "low", "xyz"[i % 3]] for i, row in enumerate(opinions())]
    write_table("t.csv", rows, (*OPINIONS, "L1", "three"))
    alone = compare("t.csv", permutations=50)[1]
    said, found = compare("t.csv", "--for-each", "topic", "--with-all", permutations=50)
    assert [row["topic"] for row in found[::2]] == ["all", "subject", "teacher"]
    for row, p, information in zip(alone, read_csv("out/p-values.csv"), read_csv("out/mutual-information.csv")):
        check(p, {"p[all]": row["p"], "rank[all]": row["rank"]})
        check(information, {"mutual_information_p[all]": row["mutual_information_p"]})
    check(read_csv("out/p-values.csv")[1], {"p[teacher]": read_csv("out/teacher/tests.csv")[1]["p"]})

    found = compare("t.csv", "--for-each-outcome", "L1,three")[1]
    assert [row["outcome"] for row in found[::2]] == ["L1", "three:x − y", "three:x − z", "three:y − z"]
    found = compare("t.csv", "--for-each", "topic", "--for-each-outcome", "opinion,L1")[1]
    labels = [row["topic:outcome"] for row in found[::2]]
    assert labels == ["subject:opinion", "subject:L1", "teacher:opinion", "teacher:L1"]


def test_absolute_and_relative_values_are_never_mixed():
    alone = compare(write_table("t.csv", opinions(), OPINIONS))[1]
    rows = [[*row, "absolute"] for row in opinions()] + [[*row[:3], 0, 0, "relative"] for row in opinions()]
    said, found = compare(write_table("t.csv", rows, (*OPINIONS, "values")))
    holds(said, "1 for “absolute”, nothing tested for “relative”")
    holds(compare("t.csv", "--features", "hold")[0], "0 for “absolute”, nothing tested for “relative”")
    assert [(row["values"], row["p"]) for row in found[::2]] == [("absolute", alone[0]["p"]), ("relative", "")]
    found = compare("t.csv", "--for-each", "topic")[1]
    assert [row["topic"] for row in found[:4:2]] == ["subject:absolute", "subject:relative"]


def test_a_project_keeps_the_figures_and_a_shared_copy_no_names():
    write_table("t.csv", opinions(), OPINIONS)
    steps = ["data", "t.csv", "analysis", "compare", "group=opinion", "save", "a.interkey"]
    project_tool(*steps, "anonymise", "b.interkey")
    project_tool("open", "a.interkey", "save", "c.interkey")
    for name in "abc":
        with zipfile.ZipFile(f"{name}.interkey") as archive:
            content = b"".join(archive.read(member) for member in archive.namelist())
        assert content.count(b'"of-table"') == 2 and b'"tiles"' in content
        assert (b"name11" in content) == (name != "b")


def test_sessions_that_count_as_writers_are_pointed_out():
    random = Random(3)
    for spell, said in [
        ("s{}".format, "Warning: Every session counts as its own writer"),
        ("w{}".format, "\nEvery session counts as its own writer"),
        (lambda s: f"w{s // 2}", None),
    ]:
        rows = [[f"s{s}", spell(s), "ab"[s % 2], random.random()] for s in range(12)]
        write_table("t.csv", rows, ("session", "writer", "opinion", "x"))
        for kind in (("compare", "--group=opinion"), ("classify", "--label=opinion", "--classifiers=naive-bayes")):
            found = cli(*kind, "t.csv", "--overwrite", "-o", "out")
            assert said in found and "--writer" in found if said else "its own writer" not in found
            holds(cli(*kind, "t.csv", "--writer=opinion", "-o", "none", status=1), "is chosen as both")


def test_shared_warnings_stand_once_at_the_top():
    rows = [[*row, "xyz"[i % 3], sort] for i, row in enumerate(opinions()) for sort in ("absolute", "relative")]
    write_table("t.csv", rows, (*OPINIONS, "three", "values"))
    for options in ([], ["--for-each-outcome", "opinion,three"], ["--group", "three"], ["--for-each", "three"]):
        said = compare("t.csv", "--alternative=observed", *options)[0]
        top = said.split("\n\n")[0]
        assert top.count("halve the p values") == 1, top


def test_features_have_plain_names_and_true_units():
    for scale, unit in (100, "ms"), (1, ""):
        rows = [[*row[:3], scale * row[4], row[3]] for row in opinions()]
        found = compare(write_table("t.csv", rows, (*OPINIONS[:3], "di_1Dur[0]", "own")))[1]
        named = [(row["feature"], row["plain_name"], row["unit"]) for row in found]
        assert named == [("di_1Dur[0]", "Pair: 1st hold, mean", unit), ("own", "own", "")]
        compare("t.csv", "--for-each", "topic")
        assert read_csv("out/p-values.csv")[0]["plain_name"] == "Pair: 1st hold, mean"


run_tests(globals())
