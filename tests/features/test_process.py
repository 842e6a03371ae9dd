"""The process features and the classic measures, through the command line."""

import csv
import math
import xml.etree.ElementTree as xml
from pathlib import Path
from random import Random
from statistics import NormalDist, mean, median, stdev, variance

import formats
import openpyxl
from support import cli, holds, project_tool, read_csv, run_tests, shared, write_table
from typists import assert_equal

CLASSES = "Insert InWordInsert BetweenWordInsert WordStartInsert BeforeWordInsert ClauseBreakInsert".split()
CLASSES += "MinorPunctuationInsert StartingBackspace ContinuingBackspace".split()
PLACES = "_within_word _before_word _before_sentence _before_paragraph _after_word _other _before_revision".split()
HELD = "<key>VK_LCONTROL</key>"

# Each is the ms since the step before, and a character, a key, a window, or a click at a position.
# The text becomes “Hi, yo. Go\nnow”, and then “Hi, you. Go\nnow”.
STEPS = [
    (0, "ShiftLeft"), (100, "H"), (150, "i"), (300, ","), (120, " "), (2500, "y"), (140, "x"), (160, "z"),
    (400, "Backspace"), (130, "Backspace"), (2100, "o"), (2200, "."), (110, " "), (6000, "ShiftLeft"),
    (180, "G"), (170, "o"), (190, "\n"), (3000, "n"), (100, "o"), (100, "w"), (500, "Browser"),
    (9000, "Essay.docx - Word"), (700, 7), (2600, "Backspace"), (250, "u"), (150, "."), (2400, "Control"), (100, "Save"),
]  # fmt: skip


def write_steps(path, steps, writer="P1"):
    """As Inputlog logs them in Word."""
    now, caret, length = 1000, 0, 0
    events = [formats.idfx_event("focus", now, now, "<title>Essay.docx - Word</title>")]
    for gap, what in steps:
        now += gap
        if isinstance(what, int):
            caret = min(what, length)
            events.append(formats.idfx_event("mouse", now, now, "<type>click</type><button>LEFT</button>"))
        elif what in ("Browser", "Essay.docx - Word"):
            events.append(formats.idfx_event("focus", now, now, f"<title>{what}</title>"))
        else:
            text = what if len(what) == 1 else ""
            press = formats.Press(now, now + 50, formats.NAMES.get(what, "Key" + what.upper()) if text else what, text, False, 0, 0)
            name, held = {"Control": ("LCONTROL", ""), "Save": ("S", HELD)}.get(what, (None, ""))
            events.append(formats.idfx_key(press, now + 50, caret, length + 1, held, name))
            change = len(text) - (what == "Backspace" and caret > 0)
            caret, length = caret + change, length + change
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(formats.idfx_file({"__MainDocument": "Essay.docx"}, events, {"Participant": writer}))
    return path


def type_text(text, random=None, fluent=150):
    return [(round(random.lognormvariate(math.log(fluent), 0.3)) if random else fluent, c) for c in text]


def run(path, which, *options, status=0):
    printed = cli("features", path, "--set", which, *options, "--out", "out", "--overwrite", status=status)
    return printed, read_csv("out/features.csv") if status == 0 else None


def test_process_features_are_what_was_worked_out():
    pauses = {
        "InWordInsert": [150, 140, 160, 2100, 170, 100, 100, 250],
        "BetweenWordInsert": [],
        "WordStartInsert": [100, 2500, 180, 3000],
        "BeforeWordInsert": [120, 110, 190],
        "ClauseBreakInsert": [2200, 150],
        "MinorPunctuationInsert": [300],
    }
    pauses["Insert"] = sum(pauses.values(), [])
    pauses.update(StartingBackspace=[400, 500 + 9000 + 700 + 2600], ContinuingBackspace=[130])
    expected = {"numTotalEdits": 21}
    for name, seen in pauses.items():
        logs = [math.log1p(ms) for ms in seen]
        expected[f"num{name}s"] = len(seen)
        for prefix, statistic, least in ("mean", mean, 1), ("median", median, 1), ("sd", stdev, 2), ("var", variance, 2):
            expected[f"{prefix}Log{name}Time"] = statistic(logs) if len(logs) >= least else None
    totals = dict(ActiveWriting=sum(pauses["Insert"]) - 180, Edit=3130, Reading=6180, Navigation=1200, Menu=2500)
    assert sum(totals.values()) + 9000 == sum(gap for gap, _ in STEPS)
    expected.update({f"log{name}Time": math.log1p(ms) for name, ms in totals.items()})
    _, [row] = run(write_steps("a.idfx", STEPS), "process", "--min-words", 4)
    assert len(expected) == 51 and set(list(row)[-51:]) == set(expected) and row["words"] == "4"
    assert_equal(row, expected)

    steps = [(0, "a"), (200, " "), (200_000, "b"), (300, " "), (100, "("), (100, "c")]
    _, [row] = run(write_steps("a.idfx", steps), "process", "--min-words", 0, "--reading", 250)
    expected = dict(numBetweenWordInserts=2, numWordStartInserts=2, numBeforeWordInserts=1, logMenuTime=0)
    expected.update(meanLogBetweenWordInsertTime=math.log(201 * 301) / 2, meanLogWordStartInsertTime=math.log(120_001))
    assert_equal(row, expected | dict(logReadingTime=math.log(120_301), logActiveWritingTime=math.log(401)))


def test_classic_measures_are_what_was_worked_out():
    pauses = dict(zip(PLACES, [[2100], [2500], [6000], [3000], [2200], [2500], [2600]]))
    pauses[""] = sum(pauses.values(), [])
    # P: “Hi, ”, “o”, “. ”, “Go\n”, “now”, “u.”. R: “yxz”.
    of_threshold = dict(p_bursts=6, p_burst_length=15 / 6, p_burst_time=(570 + 0 + 110 + 360 + 200 + 150) / 6000)
    of_threshold.update(r_bursts=1, r_burst_length=3, r_burst_time=0.3)
    of_threshold.update(pauses_per_minute=7 * 60 / 33.85, pause_share=20.9 / 33.85)
    for place, seen in pauses.items():
        of_threshold.update({"pauses" + place: len(seen), "pause_time" + place: sum(seen) / 1000})
        of_threshold["mean_pause" + place] = mean(seen)
    expected = dict(process_time=33.85, chars_typed=18, chars_produced=18, chars_deleted=3, chars_product=15)
    expected.update(chars_per_minute=18 * 60 / 33.85, product_per_minute=15 * 60 / 33.85, product_process_ratio=15 / 18)
    expected.update(deletion_runs=2, distant_deletions=1, distant_chars_deleted=1, distant_insertions=1)
    expected.update(distant_chars_inserted=2, other_window_time=9, other_window_visits=1)
    expected.update({name + "_2000ms": value for name, value in of_threshold.items()})
    _, [row] = run(write_steps("a.idfx", STEPS), "classic", "--thresholds", 2000)
    assert set(list(row)[list(row).index("words") + 1 :]) == set(expected)
    assert_equal(row, expected)

    _, [row] = run("a.idfx", "classic", "--thresholds", "2500,300,7000", "--slices", 2)
    assert_equal(row, dict(pauses_2500ms=5, pauses_300ms=11, pauses_7000ms=0, mean_pause_7000ms=None))
    # The half falls at 16,925 ms, within the pause of 3,000 ms that began at 14,950.
    first, second = read_csv("out/slices.csv")
    assert_equal(first, dict(pauses_before_paragraph_2500ms=0, pause_time_before_paragraph_2500ms=1.975, chars_typed=13))
    assert_equal(second, dict(pauses_before_paragraph_2500ms=1, pause_time_before_paragraph_2500ms=1.025))


def test_the_leading_edge_is_the_end_of_what_is_written():
    steps = type_text("one two\n\n") + [(300, 7)] + type_text(" x") + [(300, 0), (99, "a"), (99, "Backspace"), (99, "b")]
    steps += [(300, 4), (99, "c"), (300, 11), (99, "Backspace"), (99, "y")]
    _, [row] = run(write_steps("a.idfx", steps), "classic")
    assert_equal(row, dict(distant_insertions=2, distant_chars_inserted=3, distant_deletions=1, deletion_runs=2))


def test_a_break_of_hours_is_no_pause_and_no_process_time():
    _, [row] = run(write_steps("a.idfx", type_text("ab ") + [(86_400_000, "c"), (150, "d")]), "classic")
    assert_equal(row, dict(process_time=0.45, pauses_2000ms=0, p_bursts_2000ms=2))


def test_what_follows_the_last_key_changes_nothing():
    def measure(tail):
        return run(write_steps("a.idfx", type_text("hello world") + tail), "classic", "--slices", 1)[1]

    assert measure([]) == measure([(30000, 3)]) == measure([(500, "Browser")])


def test_a_break_is_timed_in_neither_set():
    _, [row] = run(write_steps("a.idfx", [(0, "a"), (100, "b"), (4000000, "c"), (100, "d")]), "process", "--min-words", 0)
    assert_equal(row, dict(meanLogInWordInsertTime=math.log(101)))


def test_the_wait_for_an_auto_repeat_is_no_pause():
    path = Path(write_steps("a.idfx", type_text("abcdef") + [(100, "Backspace"), (500, "Backspace"), (33, "Backspace")]))
    first, rest = path.read_text().split("<key>VK_BACK</key><value>&#x8;</value><keyboardstate>", 1)
    held = "&#x8;</value><keyboardstate>"
    path.write_text(f"{first}<key>VK_BACK</key><value>{held}" + rest.replace(held, held + "<key>VK_BACK</key>"))
    assert_equal(run(path, "classic")[1][0], dict(pauses_200ms=0, chars_deleted=3))


def test_a_short_last_slice_is_not_in_the_graph():
    run(write_steps("a.idfx", type_text(41 * "a", fluent=500) + [(40, "b")]), "classic", "--slice-seconds", 10)
    speeds = [float(row["mean"]) for row in read_csv("out/fluency.csv") if row["feature"] == "chars_per_minute"]
    assert len(read_csv("out/slices.csv")) == 3 and speeds == [126, 120]


def simulate_steps(seed):
    random, steps = Random(seed), type_text("so")
    for _ in range(random.randint(0, 200)):
        gap = random.choice([0, 100, 100, 200, 500, 2000, random.randint(1, 20_000)])
        what = random.choice([*"etaoin  .,\n", "Backspace", "Backspace", "ShiftLeft", "Browser", random.randint(0, 50)])
        # A key at the very time of a change of window counts as typed there.
        steps += [(gap + (what == "Browser"), what)] + [(random.randint(0, 9000), "Essay.docx - Word")] * (what == "Browser")
    return steps


def test_slices_add_up_to_the_whole():
    for seed in range(40):
        write_steps(f"logs/{seed}.idfx", simulate_steps(seed), f"P{seed % 7}")
    for options in ("--slices", 2), ("--slices", 7), ("--slices", 30), ("--slice-seconds", 20):
        _, rows = run("logs", "classic", *options)
        entries, slices = read_csv("out/glossary.csv"), read_csv("out/slices.csv")
        sums = [e["feature"] for e in entries if e["unit"] in ("count", "characters", "s") and "mean" not in e["plain_name"]]
        assert len(rows) == 40 and len(sums) == 12 + 2 * 18
        for row in rows:
            own = [s for s in slices if s["session"] == row["session"]]
            assert [s["slice_start_s"] for s in own] == ["0"] + [s["slice_end_s"] for s in own[:-1]]
            assert_equal(row, {name: sum(float(s[name]) for s in own) for name in sums})
            for count, average in ("p_bursts", "p_burst_length"), ("r_bursts", "r_burst_time"), ("pauses", "mean_pause"):
                whole, *parts = (float(s[count + "_200ms"]) * float(s[average + "_200ms"] or 0) for s in [row, *own])
                assert math.isclose(whole, sum(parts))
            in_bursts = sum(float(row[f"{t}_bursts_2000ms"]) * float(row[f"{t}_burst_length_2000ms"] or 0) for t in "pr")
            assert_equal(row, dict(chars_typed=in_bursts, pauses_200ms=sum(int(row[f"pauses{p}_200ms"]) for p in PLACES)))
            assert all(float(s["pause_share_200ms"]) < 1 + 1e-9 for s in own)


def test_the_graph_averages_within_writers_first():
    for i, (writer, gap) in enumerate([("a", 100), ("a", 200), ("b", 400), ("c", 500)]):
        write_steps(f"logs/{i}.idfx", type_text("abcdefghi", fluent=gap), writer)
    write_table("r.csv", [[0, "x"], [1, "x"], [2, "x"], [3, "y"]], ["session", "class"])
    run("logs", "classic", "--slices", 2, "--labels", "r.csv", "--group", "class")
    means = {(m["class"], m["slice"]): m for m in read_csv("out/fluency.csv") if m["feature"] == "chars_per_minute"}
    assert [means["x", "2"][name] for name in ("writers", "mean")] == ["2", "300"] and means["y", "2"]["mean"] == "120"
    assert math.isclose(float(means["x", "2"]["mean_upper"]), 300 + 12.706204736 * 150) and Path("out/fluency.pdf").exists()


def test_every_format_gives_the_same_or_a_reason():
    presses, _ = formats.simulate_typing(3, formats.ENGLISH, uses_shift=False, revises=False, n_sentences=8, ends=[". ", ", "])
    writers = [w for w in formats.ALL if w not in (formats.aalto_without_letters, formats.mapped_codes) and "mapped" not in w.__name__]
    Path("logs").mkdir()
    for write in writers:
        Path("logs", write.__name__ + ".txt").write_text(write(presses))
    for which in "process", "classic":
        _, rows = run("logs", which, *["--min-words", 0] * (which == "process"))
        reasons = {(m["session"], name): m["reason"] for m in read_csv("out/missing.csv") for name in m["features"].split()}
        names = [entry["feature"] for entry in read_csv("out/glossary.csv")]
        of = {row["file"][:-4]: row for row in rows}
        assert len(of) == len(writers)
        for row in rows:
            assert all((row[name] == "") == ((row["session"], name) in reasons) for name in names)
            both = [name for name in names if row[name] and of["observer"][name]]
            assert len(both) > 0.7 * len(names)
            assert_equal(row, {name: float(of["observer"][name]) for name in both})
        lacking = [("scriptlog", "logMenuTime", "shortcuts")]
        if which == "classic":
            lacking = [("aalto", "distant_deletions", "caret"), ("kaggle", "other_window_time", "window")]
        for file, name, word in lacking:
            assert word in reasons[of[file]["session"], name] and of["observer"][name] == "0"


def test_clicks_on_writing_observers_menus_are_menu_time():
    def key(time):
        return formats.observer_line("keystroke", time, keystroke=dict(type="keydown", key="a", code="KeyA"))

    def click(time, classes):
        return formats.observer_line("mouseclick", time, mouseclick={"type": "mousedown", "target.className": classes})

    Path("a.log").write_text(key(0) + click(700, "menu-button goog-control") + click(1000, "kix-page") + key(1100))
    _, [row] = run("a.log", "process", "--min-words", 0)
    assert_equal(row, dict(logMenuTime=math.log(701), logNavigationTime=math.log(301)))


def test_short_texts_are_left_out_and_counted():
    for n in 49, 50, 60:
        write_steps(f"logs/w{n}.idfx", type_text(n * "it " + "- x") + [(99, "Backspace")])
    printed, rows = run("logs", "process", "--standardise")
    holds(printed, "minimum of 50 words left out 1 of 3 sessions")
    assert [(row["session"], row["words"]) for row in rows] == [("w50", "50"), ("w60", "60")]
    assert_equal(rows[1], dict(numInserts=0.5**0.5))
    assert read_csv("out/short-texts.csv") == [{"session": "w49", "words": "49"}]
    holds(run("logs", "process", "--min-words", 61, status=1)[0], "the longest has 60")


def test_parts_count_their_own_typing():
    write_steps("a.idfx", type_text("one two ") + [(5000, "s")] + type_text("ix "))
    write_table("parts.csv", [["a", 0, 3, "early"], ["a", 3, 60, "late"]], ["session", "start_s", "end_s", "part"])
    _, rows = run("a.idfx", "classic", "--parts", "parts.csv")
    assert [(row["chars_typed"], row["words"], row["process_time"]) for row in rows] == [("8", "2", "1.05"), ("4", "1", "0.45")]


def test_own_thresholds_recover_the_mixture():
    random, truth = Random(1), {}
    for writer, fluent in ("fast", 120), ("slow", 260):
        quick, halting = NormalDist(math.log(fluent), 0.25), NormalDist(math.log(fluent) + 1.6, 0.6)
        truth[writer] = next(ms for ms in range(fluent, 9999) if 0.2 * halting.pdf(math.log(ms)) > 0.8 * quick.pdf(math.log(ms)))
        logs = quick.samples(3200, seed=fluent) + halting.samples(800, seed=fluent)
        write_steps(f"logs/{writer}.idfx", [(round(math.exp(x)), "a") for x in random.sample(logs, 4000)], writer)
    write_steps("logs/brief.idfx", type_text("too few"), "brief")
    write_steps("logs/even.idfx", type_text(900 * "a", random), "even")
    printed, rows = run("logs", "classic", "--own-thresholds")
    holds(printed, "missing in 2 sessions. The writer has no threshold")
    for row in (row for row in rows if row["writer"] in truth):
        assert abs(float(row["own_threshold_ms"]) / truth[row["writer"]] - 1) < 0.03, (row["own_threshold_ms"], truth)
        _, [fixed] = run(f"logs/{row['writer']}.idfx", "classic", "--thresholds", row["own_threshold_ms"])
        assert fixed[f"p_bursts_{row['own_threshold_ms']}ms"] == row["p_bursts_own"]

    write_table("t.csv", [["fast", 200], ["slow", 2000]], ["writer", "limit"])
    project_tool("data", "logs", "data", "t.csv", "step", "join", "data=2", "keys=writer", "other-keys=writer",
                 "analysis", "features", "set=classic", "threshold-column=limit", "use", "slices",
                 "save", "p.interkey", "anonymise", "shared.interkey")  # fmt: skip
    cli("run", "p.interkey", "--out", "again")
    for row in read_csv("again/data/features/features.csv"):
        assert row["pauses_own"] == (row[f"pauses_{row['limit']}ms"] if row["limit"] else "")
    cli("run", "shared.interkey", "--out", "copy")
    assert all("brief" not in path.read_text() for path in Path("copy").rglob("*.csv"))


def test_bad_settings_are_named():
    write_steps("a.idfx", STEPS)
    for options, words in [
        (("--thresholds", "0.2"), "“0.2” is none"),
        (("--thresholds", "2,000"), "“2” is none"),
        (("--thresholds", " "), "need a threshold"),
        (("--thresholds", "10,20,30,40,50,60,70"), "at most 6"),
        (("--slice-seconds", 0), "at least 1 s"),
        (("--group", "location"), "one value for each session"),
        (("--threshold-column", "interval"), "one value for each session"),
        (("--threshold-column", "x", "--own-thresholds"), "one of the two"),
    ]:
        holds(run("a.idfx", "classic", *options, status=1)[0], words)
    holds(run("a.idfx", "classic", "--values", "both")[0], "“Values” has no effect")


def read_code_book(folder):
    book = openpyxl.load_workbook(next(Path(folder).glob("*.xlsx")))
    return list(book["Code book"].values)[1:] if "Code book" in book else None


def test_workbooks_have_a_code_book():
    for seed in range(6):
        write_steps(f"logs/{seed}.idfx", simulate_steps(seed), f"P{seed}")
    for which, options in ("affect", ()), ("process", ("--min-words", 0)), ("classic", ("--thresholds", 750)):
        _, rows = run("logs", which, *options)
        entries = read_code_book("out")
        assert [entry[0] for entry in entries] == list(rows[0])[-len(entries) :] and all(map(all, entries))
        assert len({entry[1] for entry in entries}) == len(entries) == (47 if which == "classic" else 51)
        assert {entry[2] for entry in entries} <= {"Fluency", "Revision", "Complexity", "Engagement"}
    write_table("later.csv", [[i % 2, i * i, i % 5, i] for i in range(9)], ["g", "pauses_750ms", "numInserts", "SPEED"])
    cli("compare", "later.csv", "--group", "g", "--features", "pauses_750ms,numInserts", "--out", "later")
    assert {entry[1] for entry in read_code_book("later")} == {"All pauses (750 ms)", "Inserts"}
    write_table("cars.csv", [[i % 2, i * i] for i in range(9)], ["g", "SPEED"])
    cli("compare", "cars.csv", "--group", "g", "--out", "cars")
    assert read_code_book("cars") is None


def read_general_analysis(path):
    if path.suffix == ".xml":
        return [{field.tag: field.text or "" for field in event} for event in xml.parse(path).iter("event")]
    with open(path, encoding="utf-16", newline="") as file:
        return [{name[6:-4]: cell for name, cell in row.items()} for row in csv.DictReader(file, delimiter=";")]


def test_pauses_reconcile_with_inputlog():
    """Inputlog's own pause times, changed in just the ways that docs/process.md lists."""
    paths = sorted(shared("data/logs/inputlog-general-analysis").glob("Anonymous*"))
    assert len(paths) == 3
    for path in paths:
        events = read_general_analysis(path)
        keys = [i for i, event in enumerate(events) if event["type"] == "keyboard"]
        pauses, waited, shift = [], 0, None
        for before, event in zip(events[keys[0] : keys[-1]], events[keys[0] + 1 :]):
            gap = int(event["pauseTime"]) + (int(before["actionTime"]) if before["type"] == "mouse" else 0)
            # A row that starts during a mouse action or a replacement has a pause all the same.
            overlaps = before["type"] != "keyboard" and int(event["startTime"]) < int(before["endTime"])
            waited += int(event["startTime"]) - int(before["startTime"]) if overlaps else gap
            if event["output"] == "LSHIFT":
                shift = waited if shift is None else shift
            elif event["type"] == "keyboard" and event["output"] == before["output"] and before["actionTime"] == "0":
                waited, shift = 0, None  # an auto-repeat
            elif event["type"] == "keyboard" or "Click" in event["output"]:
                pauses.append(shift if shift is not None and event["output"].isupper() and len(event["output"]) == 1 else waited)
                waited, shift = 0, None
        _, [row] = run(path, "classic", "--thresholds", "200,500,2000")
        for threshold in 200, 500, 2000:
            long = [ms for ms in pauses if ms >= threshold]
            assert_equal(row, {f"pauses_{threshold}ms": len(long), f"pause_time_{threshold}ms": sum(long) / 1000})


if __name__ == "__main__":
    run_tests(globals())
