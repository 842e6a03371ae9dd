"""The affect features, through the command line."""

import math
from pathlib import Path
from statistics import mean, stdev

import formats
from support import cli, holds, project_tool, read_csv, run_tests, shared, simulate as simulate_intervals, write_table
from typists import assert_equal, expect, list_differences, run_features, simulate, subtract, write_events, write_presses

# Two segments, as “t” comes 3,100 ms after the space's release.
TEN_KEYS = [
    (1000, 1250, "ShiftLeft", "Shift"),
    (1100, 1200, "KeyH", "H"),
    (1400, 1520, "KeyI", "i"),
    (1500, 1600, "KeyX", "x"),
    (1800, 1900, "Backspace", "Backspace"),
    (2000, 2100, "Space", " "),
    (5200, 5300, "KeyT", "t"),
    (5400, 5550, "ShiftRight", "Shift"),
    (5500, 5600, "KeyO", "O"),
    (5800, 5900, "ArrowLeft", "ArrowLeft"),
]


def test_ten_keys_give_what_was_worked_out():
    worked = {
        "di_1D2D": [100, 300, 100, 300, 200, 200, 100, 300],
        "di_1Dur": [250, 100, 120, 100, 100, 100, 150, 100],
        "di_1KeyLat": [-150, 200, -20, 200, 100, 100, -50, 200],
        "di_2Dur": [100, 120, 100, 100, 100, 150, 100, 100],
        "di_Dur": [200, 420, 200, 400, 300, 350, 200, 400],
        "di_NumEvents": [3, 6, 4, 5, 4, 5, 4, 5],
        "tri_1D2D": [100, 300, 100, 300, 200, 100],
        "tri_1Dur": [250, 100, 120, 100, 100, 150],
        "tri_1KeyLat": [-150, 200, -20, 200, 100, -50],
        "tri_2D3D": [300, 100, 300, 200, 100, 300],
        "tri_2Dur": [100, 120, 100, 100, 150, 100],
        "tri_2KeyLat": [200, -20, 200, 100, -50, 200],
        "tri_3Dur": [120, 100, 100, 100, 100, 100],
        "tri_Dur": [520, 500, 500, 600, 400, 500],
        "tri_NumEvents": [7, 7, 6, 7, 6, 6],
        "L_di_1D2D": [100],
        "L_di_Dur": [200],
        "R_di_1D2D": [100],
        "R_di_Dur": [200],
    }
    expected = {name + "[0]": mean(seen) for name, seen in worked.items()}
    expected.update({name + "[1]": stdev(seen) if len(seen) > 1 else None for name, seen in worked.items()})
    expected.update(L_first_shift_up=0, R_first_shift_up=100, SPACE=0.1, BACKSPACE=0.1, DEL=0, UP=0, DOWN=0)
    expected.update(LEFT=0.1, RIGHT=0, SHIFT_L=0.1, SHIFT_R=0.1, CAPS=2 / 5, SPEED=10 / (1.1 + 0.7))
    _, [row] = run_features(write_events("e.csv", {("w", "s"): TEN_KEYS}), "--set", "affect")
    assert len(expected) == 51 and list(row)[:3] == ["session", "file", "writer"]
    assert_equal(row, expected)
    glossary = read_csv("out/glossary.csv")
    assert [entry["feature"] for entry in glossary] == list(row)[-51:]
    assert len({entry["plain_name"] for entry in glossary}) == 51 and all(all(e.values()) for e in glossary)
    [missing] = read_csv("out/missing.csv")
    assert missing["features"].split() == [name for name in row if expected.get(name, 0) is None]
    holds(Path("out/report.txt").read_text(), "more than 3,000 ms", "Holds were not capped")


def test_random_typing_equals_the_definitions():
    for writes, loses in (write_events, False), (write_presses, True):
        sessions = {(f"w{i % 4}", f"s{i}"): simulate(i, 20 + 15 * i, loses_releases=loses) for i in range(12)}
        path = writes("e.csv", sessions)
        for options, ours in ([], {}), (["--idle", 400, "--hold-cap", 200], dict(idle=400, cap=200)):
            printed, rows = run_features(path, "--values", "both", *options)
            assert [row["values"] for row in rows] == 12 * ["absolute"] + 12 * ["relative"]
            assert ("consider “Cap holds at”" in printed) == (not options)
            baselines = {w: expect(*(p for key, p in sessions.items() if key[0] == w), **ours) for w, _ in sessions}
            for absolute, relative, (key, presses) in zip(rows, rows[12:], sessions.items()):
                own = expect(presses, **ours)
                assert_equal(absolute, own)
                assert_equal(relative, subtract(own, baselines[key[0]]))
                assert int(absolute["long_holds"]) == sum(up is not None and up - down > 2000 for down, up, *_ in presses)


def test_an_auto_repeat_is_no_press_and_passes_its_release_on():
    repeats = [(1030, None, "ShiftLeft", "Shift"), (1060, 1250, "ShiftLeft", "Shift")]
    held = [(1000, None, "ShiftLeft", "Shift"), *repeats, *TEN_KEYS[1:]]
    _, [row] = run_features(write_events("e.csv", {("w", "s"): held}))
    assert_equal(row, expect(TEN_KEYS))


def test_keys_count_by_what_they_are():
    keys = [("KeyA", "a"), ("KeyB", "B"), ("Backspace", "Process"), ("Numpad8", "ArrowUp"), ("Numpad9", "PageUp")]
    keys += [("CapsLock", "CapsLock"), ("KeyZ", "É"), ("ControlLeft", "Control"), ("KeyX", "x"), ("Delete", "Delete")]
    presses = [(1000 + 200 * i, 1100 + 200 * i + 200 * (key[1] == "Control"), *key) for i, key in enumerate(keys)]
    _, [row] = run_features(write_events("e.csv", {("w", "s"): presses}), "--extras")
    assert_equal(row, dict(BACKSPACE=0.1, UP=0.1, DEL=0.1, CAPS_LOCK=0.1, CAPS=2 / 3))


def test_no_pair_spans_a_clock_that_was_set_back():
    first, second = simulate(1, 60, start=900000), simulate(2, 60, start=1000)
    _, [row] = run_features(write_presses("e.csv", {("w", "s"): first + second}))
    assert_equal(row, expect(first, second))


def test_each_format_gives_what_it_can_and_says_why_not_more():
    presses, _ = formats.simulate_typing(3, formats.ENGLISH, revises=True)
    full = expect([(p.down, p.up, p.code, p.name) for p in presses])
    timed = [name for name in full if "_" in name and "SHIFT" not in name]
    sided = [name for name in full if name[:2] in ("L_", "R_") or "SHIFT" in name]
    for name, writer, lacks, reason in [
        ("a.idfx", formats.inputlog, [], "right Shift"),
        ("b.csv", formats.keylog_csv, [], "right Shift"),
        ("c.xml", formats.analysis_xml, [], "right Shift"),
        ("d.txt", formats.aalto, sided, "does not tell the left Shift from the right"),
        ("e.idfx", formats.copy_task, timed + sided, "no key releases"),
    ]:
        Path(name).write_text(writer(presses))
        holds(cli("features", name, "--out", "out", "--overwrite"), reason)
        [row] = read_csv("out/features.csv")
        expected = {**full, **dict.fromkeys(lacks)}
        if "releases" in reason:
            expected["SPEED"] = expect([(p.down, None, p.code, p.name) for p in presses])["SPEED"]
        assert_equal(row, expected)
        explained = {feature for entry in read_csv("out/missing.csv") for feature in entry["features"].split()}
        assert explained == {feature for feature in full if row[feature] == ""}


def test_a_crop_is_honoured():
    presses = simulate(5)
    _, [row] = run_features(write_events("e.csv", {("w", "s"): presses}), "--crop", "s:5:20")
    assert_equal(row, expect([p for p in presses if 5000 <= p[0] - presses[0][0] <= 20000]))


def test_a_lone_sample_has_no_relative_values_and_standardising_gives_z_scores():
    path = write_events("e.csv", {("ab"[i > 0], f"s{i}"): simulate(i) for i in range(5)})
    printed, rows = run_features(path, "--values", "relative", "--standardise")
    holds(printed, "relative values have no baseline")
    assert set(list(rows[0].values())[-51:]) == {""}
    speeds = [float(row["SPEED"]) for row in rows[1:]]
    assert abs(mean(speeds)) < 1e-12 and math.isclose(stdev(speeds), 1)
    printed, rows = run_features(path, "--as-published", "--hold-cap", 50, "--standardise")
    holds(printed, "As published")
    assert len(rows) == 10
    assert_equal(rows[0], expect(simulate(0)))


def test_a_session_without_intervals_keeps_its_row_and_its_roster():
    sessions = {("w", "long"): simulate(1), ("w", "brief"): TEN_KEYS[:2]}
    write_table("r.csv", [["long", "ann", "copy"], ["brief", "bo", "free"]], ["session", "writer", "task"])
    _, rows = run_features(write_events("e.csv", sessions), "--roster", "r.csv")
    assert [(row["writer"], row["task"]) for row in rows] == [("ann", "copy"), ("bo", "free")]
    assert_equal(rows[1], expect(TEN_KEYS[:2]))


def test_steps_choose_the_sessions_and_a_project_keeps_the_features():
    sessions = {(f"w{i % 3}", f"s{i}"): simulate(i) for i in range(6)}
    write_events("e.csv", sessions)
    script = "data e.csv read-as=events step filter-levels column=writer levels=w1 step trim column=interval"
    script += " step compute name=own formula=mean(interval,session) step compute name=each formula=log(interval)"
    project_tool(*script.split(), *"analysis features use features save p.interkey".split())
    Path("e.csv").unlink()
    cli("run", "p.interkey", "--out", "out")
    rows = read_csv("out/data/features/features.csv")
    assert [row["session"] for row in rows] == ["s0", "s2", "s3", "s5"] and "own" in rows[0] and "each" not in rows[0]
    for row in rows:
        assert_equal(row, expect(sessions[row["writer"], row["session"]]))


def test_bad_input_names_its_cause():
    write_table("t.csv", simulate_intervals())
    holds(cli("features", "t.csv", "--out", "out", status=1), "need keystroke logs")
    path = write_events("e.csv", {("w", "s"): TEN_KEYS})
    for options, cause in [
        (["--idle", 0], "above 0"),
        (["--hold-cap", -1], "is in ms"),
        (["--for-each", "location"], "single intervals"),
        (["--for-each", "session", "--values", "both"], "needs all of a writer’s sessions"),
    ]:
        holds(run_features(path, *options, status=1)[0], cause)


def compare_with_reference(name, key, their_key):
    rows = {row[key]: row for row in read_csv("out/features.csv")}
    reference = read_csv(shared(f"reference/expected/{name}.features.csv"))
    assert len(rows) == len(reference)
    features = list(reference[0])[4 if name == "mood-probes" else 3 :]
    expected = {row[their_key]: {f: float(row[f]) if row[f] else None for f in features} for row in reference}
    # The tables have ten digits.
    differences = {session: sorted(list_differences(rows[session], values, 1e-8)) for session, values in expected.items()}
    return rows, reference, {session: names for session, names in differences.items() if names}


def test_the_classroom_logs_equal_the_reference():
    logs = shared("data/logs/keylogjs")
    cli("features", logs / "logs", "--roster", logs / "roster.csv", "--out", "out")
    rows, reference, differences = compare_with_reference("keylogjs", "file", "file")
    assert all(rows[row["file"]][name] == row[name] for row in reference for name in ("writer", "task"))
    # The reference takes the A of Ctrl+A or Command+A for a typed letter, twice and once.
    assert differences == {"keylogs-1705507793635.csv": ["CAPS"], "keylogs-1705507970001.csv": ["CAPS"]}
    assert [float(rows[name]["CAPS"]) for name in differences] == [9 / (336 - 2), 10 / (210 - 1)]


def test_the_mood_probes_equal_the_reference():
    logs = shared("data/logs/mood-probes")
    run_features(logs / "events.csv", "--labels", logs / "ratings.csv")
    rows, reference, differences = compare_with_reference("mood-probes", "session", "probe")
    assert all(rows[row["probe"]][name] == row[name] for row in reference for name in ("valence", "arousal"))
    # There the clock was set back while Shift was down, and the reference holds it for -1,161 ms.
    assert list(differences) == ["P30-08"]


run_tests(globals())
