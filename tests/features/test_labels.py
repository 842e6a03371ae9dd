"""Parts, joined ratings and classes, through the command line and in projects."""

import zipfile
from collections import Counter
from datetime import datetime, timedelta, timezone
from pathlib import Path

import formats
from support import cli, holds, project_tool, read_csv, run_tests, write_table
from typists import START, assert_equal, expect, run_features, simulate, subtract, write_events

DAY = 86400000
SESSIONS = {("ann", "s1"): simulate(1, 200), ("bo", "s2"): simulate(2, 200, start=START + 3 * DAY + 120000)}
PARTS = [("good", 0, 12), ("bad", 12, 30)]


def clock(ms, pattern, hours=0):
    return datetime.fromtimestamp(ms / 1000, timezone(timedelta(hours=hours))).strftime(pattern)


def write_parts(spell, key=1, header=("session", "opinion", "start", "end"), more=lambda zero: []):
    """Spell takes the Unix ms of the first key, and seconds from it."""
    rows = [
        [names[key], label, spell(p[0][0], start), spell(p[0][0], end), *more(p[0][0])]
        for names, p in SESSIONS.items()
        for label, start, end in PARTS
    ]
    return write_table("parts.csv", reversed(rows), header)


def check_parts(rows):
    assert [(row["session"], row["part"], row["opinion"]) for row in rows[:4]] == [
        (session, str(i + 1), part[0]) for _, session in SESSIONS for i, part in enumerate(PARTS)
    ]
    assert [row["part_start_ms"] for row in rows[:2]] == ["0", "12000"]
    for row in rows:
        presses = SESSIONS[row["writer"], row["session"]]
        _, start, end = PARTS[int(row["part"]) - 1]
        own = expect([p for p in presses if 1000 * start <= p[0] - presses[0][0] < 1000 * end])
        assert_equal(row, subtract(own, expect(presses)) if row.get("values") == "relative" else own)


def test_every_spelling_of_times_gives_the_same_parts():
    path = write_events("e.csv", SESSIONS)
    for spell, options, note in [
        (lambda zero, s: s, ["--values", "both"], "seconds from"),
        (lambda zero, s: 1000 * s, [], "milliseconds from"),
        (lambda zero, s: s / 60, ["--parts-times", "minutes"], "minutes from"),
        (lambda zero, s: f"0:{s:02}", ["--parts-times", "seconds"], "seconds from"),
        (lambda zero, s: zero + 1000 * s, [], "own clock"),
        (lambda zero, s: zero // 1000 + s, [], "own clock"),
        (lambda zero, s: clock(zero + 1000 * s, "%Y-%m-%dT%H:%M:%S%z", 2), [], "clock times."),
        (lambda zero, s: clock(zero + 1000 * s, "%d/%m/%Y %H:%M:%S", 1), [], "UTC+1"),
        (lambda zero, s: clock(zero + 1000 * s, "%m/%d/%Y %I:%M:%S %p", 5.5), [], "UTC+5.5"),
        (lambda zero, s: clock(zero + 1000 * s, "%H:%M:%S", -11), [], "UTC-11"),
        (lambda zero, s: clock(zero + 1000 * s, "%H:%M:%S", 3), ["--utc-offset", 3], "UTC+3"),
    ]:
        printed, rows = run_features(path, "--parts", write_parts(spell), *options)
        holds(printed, note)
        check_parts(rows)


def test_clock_times_go_by_a_given_first_key_even_past_midnight():
    path = write_events("e.csv", {names: [(d - p[0][0], u - p[0][0], *k) for d, u, *k in p] for names, p in SESSIONS.items()})
    spell = lambda zero, s: clock(DAY - 5000 + 1000 * s, "%H:%M:%S")  # noqa: E731
    holds(run_features(path, "--parts", write_parts(spell), status=1)[0], "at what time of day it starts")
    write_parts(spell, 0, ["participant", "opinion", "from", "to", "first key"], lambda zero: ["23:59:55"])
    check_parts(run_features(path, "--parts", "parts.csv")[1])


def test_parts_without_keys_or_ends_cut_every_session():
    write_table("parts.csv", [["early", 0], ["late", 12]], ["part", "start"])
    _, rows = run_features(write_events("e.csv", SESSIONS), "--parts", "parts.csv")
    assert [row["part"] for row in rows] == 2 * ["early", "late"]
    assert sum(int(row["presses"]) for row in rows) == 400
    write_table("parts.csv", [["early", 0, 12], ["late", 12, 99999]], ["part", "start", "end"])
    assert [row["presses"] for row in run_features("e.csv", "--parts", "parts.csv")[1]] == [row["presses"] for row in rows]


def test_bad_parts_name_their_cause():
    path = write_events("e.csv", SESSIONS)
    for rows, status, cause in [
        ([["s1", 0, 10], ["s1", 5, 20]], 1, "rows 1 and 2 overlap"),
        ([["s1", 10, 5]], 1, "row 1 must end after"),
        ([["s1", 0, 10], ["s1", "", 20]], 1, "row 2 has no start"),
        ([["s1", "09:00:00", "soon"]], 1, "“soon”, which is no time"),
        ([["s9", 0, 10]], 1, "No key matches"),
        ([["s1", 500, 600]], 1, "No part holds any typing"),
        ([["s1", "09:00:00", "11:00:00"]], 1, "more than one time zone"),
        ([["s1", 0, 10], ["s9", 0, 10]], 0, "match no typing, and are left out: “2”"),
        ([["s1", 0, 10]], 0, "have no part: “s2”"),
    ]:
        write_table("parts.csv", rows, ["session", "start", "end"])
        holds(run_features(path, "--parts", "parts.csv", status=status)[0], cause)


def test_ratings_join_parts_by_two_keys_in_a_project_too():
    path, parts = write_events("e.csv", SESSIONS), write_parts(lambda zero, s: clock(zero + 1000 * s, "%H:%M:%S", 1))
    ratings = [["bo", "bad", 9], ["bo", "good", 5], ["ann", "bad", 6], ["ann", "good", 2]]
    write_table("r.csv", ratings, ["participant", "opinion", "pleasure"])
    scale = ["--classes", "pleasure", "--scale-from", 1, "--scale-to", 9, "--high-is", "smaller"]
    _, rows = run_features(path, "--parts", parts, "--labels", "r.csv", *scale)
    assert [row["pleasure_L1"] for row in rows] == ["High", "Low", "", "Low"]
    script = "data e.csv read-as=events data parts.csv data r.csv"
    script += " step parts data=2 key=session other-key=session start=start end=end"
    script += " step join data=3 keys=writer,opinion other-keys=participant,opinion"
    script += " step classes classes=pleasure midpoint=5 high-is=smaller analysis features save p.interkey"
    project_tool(*script.split())
    for name in path, parts, "r.csv":
        Path(name).unlink()
    cli("run", "p.interkey", "--out", "again")
    assert read_csv("again/data/features/features.csv") == rows


def test_the_three_rules_on_any_scale_in_either_direction():
    path = write_events("e.csv", {("w", f"s{i}"): simulate(i, 10) for i in range(4)})
    for low, middle, high in (1, 5, 9), (0, 50, 100), (-3, 0, 3), (0.1, 0.4, 0.7):
        write_table("r.csv", zip(["s0", "s1", "s2", "s3"], [low, middle, high, ""]), ["probe", "mood"])
        for direction, (first, last) in ("larger", ("Low", "High")), ("smaller", ("High", "Low")):
            scale = [f"--scale-from={low}", f"--scale-to={high}", "--high-is", direction]
            _, rows = run_features(path, "--labels", "r.csv", "--classes", "mood", *scale)
            for rule, on_midpoint in ("L1", ""), ("L2", "Low"), ("L3", "High"):
                assert [row["mood_" + rule] for row in rows] == [first, on_midpoint, last, ""]
            for entry in read_csv("out/classes.csv"):
                counts = Counter(row[entry["column"]] for row in rows)
                assert [counts["High"], counts["Low"], counts[""]] == [int(n) for n in list(entry.values())[1:]]
    for options, status, cause in [
        ([], 1, "Give both ends"),
        (["--scale-from", 9, "--scale-to", 1], 1, "“High is”"),
        (["--scale-from", 0, "--scale-to", 0.5], 1, "Row 3 of “mood” holds 0.7"),
        (["--scale-from", 0, "--scale-to", 1, "--midpoint", 2], 1, "must lie on the scale"),
        (["--midpoint", 5, "--rules", "L2"], 0, "no row is High"),
    ]:
        holds(run_features(path, "--labels", "r.csv", "--classes", "mood", *options, status=status)[0], cause)


def test_clock_times_go_by_an_inputlog_header():
    presses, _ = formats.simulate_typing(1, formats.ENGLISH)
    meta = {"__LogCreationTimeStamp": START, "__LogRelativeCreationDate": presses[0].down - 1000}
    Path("a.idfx").write_text(formats.inputlog(presses).replace("<meta>", "<meta>" + formats.entries(meta)))
    write_table("parts.csv", [["a.idfx", "11:00:03", "11:00:09"]], ["file", "start", "end"])
    script = "data a.idfx data parts.csv save p.interkey open p.interkey"
    script += " step parts data=2 key=session other-key=file start=start end=end analysis features save p.interkey"
    project_tool(*script.split())
    cli("run", "p.interkey", "--out", "out")
    [row] = read_csv("out/data/features/features.csv")
    assert_equal(row, expect([(p.down, p.up, p.code, p.name) for p in presses if 2000 <= p.down - presses[0].down < 8000]))


def test_labels_of_some_intervals_are_not_taken_for_a_sessions():
    write_events("e.csv", {(name, name + "1"): simulate(i) for i, name in enumerate(["ann", "bob"])})
    start = ["data", "e.csv", "read-as=events", "step", "compute", "name=phase", 'formula=if(start_ms<5000,"early","late")']
    holds(project_tool(*start, "analysis", "features", "for-each=phase"), "holds only some of its intervals")
    project_tool(*start, *"step filter-levels column=phase levels=early analysis features save p.interkey".split())
    cli("run", "p.interkey", "--out", "out")
    holds(Path("out/report.txt").read_text(), "features count every key")
    for options, cause in [("--standardise --for-each writer", "would erase"), ("--hold-cap 2", "is in ms")]:
        holds(cli("features", "e.csv", "--read-as", "events", "--out", "refused", *options.split(), status=1), cause)


def test_labels_may_have_another_encoding_than_the_logs():
    write_events("e.csv", {(name, name + "1"): simulate(i) for i, name in enumerate(["ann", "bob"])})
    write_table("r.csv", [["ann", "müde"], ["bob", "wach"]], ["writer", "mood"], encoding="cp1252")
    command = "features e.csv --read-as events --labels r.csv --out out".split()
    holds(cli(*command, status=1), "--table-encoding")
    cli(*command, "--table-encoding", "windows-1252")
    assert [row["mood"] for row in read_csv("out/features.csv")] == ["müde", "wach"]


def test_text_that_a_step_moved_stays_hidden_in_shared_features():
    write_events("e.csv", {(name, name + "1"): simulate(i) for i, name in enumerate(["ann", "bob"])})
    write_table("r.csv", [["ann", "swordfish"], ["bob", "marlin"]], ["writer", "comment"])
    script = "data e.csv read-as=events roster=r.csv step compute name=remark formula=comment analysis features use features"
    project_tool(*script.split(), "anonymise", "a.interkey")
    with zipfile.ZipFile("a.interkey") as archive:
        assert not [entry for entry in archive.namelist() if b"swordfish" in archive.read(entry)]


def test_a_copy_for_sharing_keeps_the_features_and_no_names():
    write_events("annabel.csv", {(name, f"{name}-{i}"): simulate(i) for i, name in enumerate(2 * ["annabel", "boris", "clarissa"])})
    script = "data annabel.csv read-as=events step filter-levels column=writer levels=boris analysis features use features"
    project_tool(*script.split(), *"save p.interkey share s.interkey anonymise a.interkey".split())
    speeds = []
    for name in "psa":
        cli("run", f"{name}.interkey", "--out", name)
        tables = [read_csv(path) for path in Path(name).rglob("table.csv")]
        speeds += [[row["SPEED"] for row in rows] for rows in tables if "SPEED" in rows[0]]
    assert len(speeds) == 3 and len(speeds[0]) == 4 and speeds[0] == speeds[1] == speeds[2]
    for name, secrets in ("s", [b"annabel.csv"]), ("a", [b"annabel", b"boris", b"clarissa"]):
        with zipfile.ZipFile(f"{name}.interkey") as archive:
            assert not [entry for entry in archive.namelist() for secret in secrets if secret in archive.read(entry)]


run_tests(globals())
