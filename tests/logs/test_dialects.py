"""What is particular to one format, on short logs whose results are written out."""

import itertools
import re
from pathlib import Path
from random import Random

import formats
from formats import Typist, idfx_event, idfx_file, observer_line, to_csv
from support import cli, holds, read_csv, run_tests

KAGGLE = "id down_time up_time down_event activity text_change cursor_position".split()
KEYLOG = "time type key key_code range_start range_end".split()


def read(text, *options, status=0):
    Path("log.csv").write_text(text)
    return cli("import", "log.csv", "--out", "out", *options, status=status)


def texts():
    return [Path("out/texts", row["session"] + ".txt").read_text() for row in read_csv("out/sessions.csv")]


def column(name, table="intervals"):
    return [row[name] for row in read_csv(f"out/{table}.csv")]


def typed(text, start=0):
    typist = Typist(start, uses_shift=True)
    typist.now += start
    typist.type(text)
    return typist.presses


def test_a_copy_task_has_components_repetitions_and_a_questionnaire():
    tasks = "".join(f'<task title="{title}"><target>ab</target></task>' for title in ("Words & more", "Consonants"))
    events = []
    for start, title, text in [(0, "Words & more", "ab\nab\n"), (60000, "Consonants", "tj")]:
        events.append(idfx_event("focus", start, start, f"<title>{title}</title>"))
        events += formats.web_keys(typed(text, start), lambda press: True)
    events.append('<event type="questions"><part><handedness>-75</handedness><disorder>no</disorder></part></event>')
    header = {"Participant": "Tom & Jerry", "Age": "21", "Session": "pre", "Keyboard": "AZERTY", "Group": ""}
    read(idfx_file({"__copytask": f"<copytask>{tasks}</copytask>"}, events, header))
    assert texts() == ["ab\nab\n\ntj"]
    assert column("component") == 5 * ["Words & more"] + ["Consonants"]
    assert column("repetition") == list("112221")
    assert column("previous_interval") == ["", *column("interval")[:4], ""]
    (session,) = read_csv("out/sessions.csv")
    expected = dict(writer="Tom & Jerry", age="21", logged_session="pre", keyboard="AZERTY", handedness="-75")
    assert expected.items() <= session.items() and "group" not in session
    assert set(column("handedness")) == {"-75"}


def test_a_roster_keeps_its_column_names_beside_the_header():
    Path("roster.tsv").write_text("writer\tgroup\nP1\tours\n")
    keys = (formats.idfx_key(p, p.up, p.caret, p.length + 1) for p in typed("abc"))
    read(idfx_file({}, keys, {"Participant": "P1", "Group": "theirs"}), "--roster", "roster.tsv")
    assert (column("group"), column("logged_group")) == (2 * ["ours"], 2 * ["theirs"])


def test_kaggle_edits_and_masked_capitals():
    rows = [
        ("a", 0, 50, "Leftclick", "Nonproduction", "NoChange", 0),
        ("a", 100, 150, "v", "Paste", "qq qqq.", 7),
        ("a", 200, 250, "Space", "Input", " ", 8),
        *(("a", time, time, "Shift", "Nonproduction", "NoChange", 8) for time in (900, 1400, 1430)),
        ("a", 1500, 1550, "q", "Input", "q", 9),
        ("a", 1600, 1650, "-", "Replace", "qqq => -", 4),
        ("a", 1700, 1700, "Leftclick", "Move From [0, 2] To [5, 7]", "qq", 7),
        ("a", 1800, 1850, "x", "Remove/Cut", " -", 0),
        ("b", 10, 50, "😀", "Input", "😀", 2),
        ("b", 90, 150, "q", "Input", "q", 3),
        ("b", 190, 250, "Backspace", "Remove/Cut", "😀", 0),
    ]
    read(to_csv(KAGGLE, rows))
    assert texts() == [". qqq", "q"]
    assert (column("key_events", "sessions"), column("presses", "sessions")) == (["8", "3"], ["6", "3"])
    first = read_csv("out/intervals.csv")[0]
    assert (first["interval"], first["location"], first["clean"]) == ("700", "before-sentence", "1")
    assert column("detail", "flags") == ["7 characters pasted"]


def test_a_browser_corrects_composes_and_replaces():
    rows = []
    for place, letter in enumerate("teh "):
        rows += [(200 * place, "down", letter, "Key", place, place)]
        rows += [(200 * place + 1, "input", letter, "insertText", place + 1, place + 1)]
    rows += [
        (650, "input", "the", "insertText", 3, 3),
        (900, "down", "Dead", "KeyE", 4, 4),
        (901, "input", "´", "insertCompositionText", 5, 5),
        (1100, "down", "e", "KeyE", 5, 5),
        (1101, "input", "é", "insertCompositionText", 5, 5),
        (1300, "down", "Unidentified", "", 5, 5),
        (1301, "input", "n", "insertCompositionText", 6, 6),
        (1500, "down", "Unidentified", "", 6, 6),
        (1501, "input", "no", "insertCompositionText", 7, 7),
        (1700, "click", "", "", 0, 3),
        (1900, "down", "A", "KeyA", 0, 3),
        (1901, "input", "A", "insertText", 1, 1),
    ]
    read(to_csv(KEYLOG, rows))
    assert texts() == ["A éno"]
    assert column("interval")[3:6] == ["300", "200", "200"]
    assert column("causes")[4:] == ["", "", "deletion+click"]


def test_keylog_input_without_text_is_what_its_key_types():
    rows = []
    for place, (key, code) in enumerate([("a", "KeyA"), ("Enter", "Enter"), ("b", "KeyB"), (" ", "Space"), ("c", "KeyC")]):
        rows.append((100 * place, "down", key, code, place, place))
        rows.append((100 * place + 1, "input", key if code.startswith("Key") else "", "insertText", place + 1, place + 1))
    read(to_csv(KEYLOG, rows))
    assert texts() == ["a\nb c"]


def test_google_docs_begun_late_with_a_paste_and_two_documents():
    def key(time, name, **more):
        return observer_line("keystroke", time, keystroke={"type": "keydown", "key": name, **more})

    def save(time, *commands, **more):
        return observer_line("google_docs_save", time, bundles=[{"commands": commands}], **more)

    lines = [observer_line("document_loaded", 0, title="Secret", url="https://example.org/?token=secret")]
    lines += [key(100, "a"), key(200, "'"), key(300, "x"), key(400, "Backspace")]
    lines += [save(450, {"ty": "is", "ibi": 51, "s": "a’"}), key(500, "v", ctrlKey=True)]
    lines += [save(550, {"ty": "nm", "nmc": {"ty": "is", "ibi": 53, "s": "pasted"}})]
    lines += [key(600, "Backspace"), key(700, "Backspace"), save(750, {"ty": "ds", "si": 57, "ei": 58})]
    lines += [save(800, {"ty": "is", "ibi": 1, "s": "other"}, doc_id="second")]
    read("".join(lines), "--list-events")
    assert texts() == ["a’past", "other"]
    assert (column("document", "sessions"), column("writer", "sessions")) == (["doc", "second"], ["P1", "P1"])
    assert column("session", "sessions") == ["log-1", "log-2"]
    lines += [save(900 + i, {"ty": "ds", "si": 1, "ei": 4_000_000 - i}, doc_id=f"d{i}") for i in range(30)]
    holds(read("".join(lines), status=1), "limit of 5000000 characters")
    assert not [path for path in Path("out").rglob("*.*") if b"ecret" in path.read_bytes()]


def test_a_merged_analysis_is_split_and_a_selection_is_deleted_once():
    header = [f"event_{name}__E_" for name in "type output startTime endTime pauseTime position doclength".split()]
    rows = [("keyboard", letter, 100 * i, 100 * i + 50, 0, i, i + 1, "A") for i, letter in enumerate("abcd")]
    rows += [
        ("replacement", "[2:5] cd·", 300, 350, 0, "", "", "A"),
        ("keyboard", "DELETE", 900, 950, 0, 0, 3, "A"),
        ("replacement", "[2:4] ", 900, 950, 0, "", "", "A"),
        ("keyboard", "e", 1000, 1050, 0, 2, 3, "A"),
        ("keyboard", "z", 10, 50, 0, 0, 1, "B"),
    ]
    read(to_csv([*header, "sessionID_Participant__S_"], rows))
    assert (texts(), column("writer", "sessions")) == (["abe", "z"], ["A", "B"])
    assert column("text_follows", "sessions") == ["caret", "caret"]


def test_times_that_a_spreadsheet_has_rounded_are_refused():
    text = formats.aalto(typed("some words"))
    for start in range(14719343835, 14719343935):
        text = text.replace(f"\t{start}", "\t1.47193E+12\t#")
    text = "\n".join("\t".join(c for c in line.split("\t") if c[:1] != "#") for line in text.split("\n"))
    holds(read(text, status=1), "PRESS_TIME", "1.47193E+12", "line 2")


def test_thousands_are_told_from_decimals_by_the_unit_or_asked_about():
    rows = [("a", "1,286", 0, "a", "Input", "a", 1), ("a", "1,500", 0, "b", "Input", "b", 2)]
    for delimiter in ",;":
        read(to_csv(KAGGLE, rows, delimiter=delimiter))
        assert column("interval") == ["214"]
    keys = [row[1:4:2] for row in rows]
    mapped("time key", keys)
    assert column("interval") == ["214"]
    for unsure in ([(950, "c"), *keys], [*keys, (950, "c")]):
        holds(read(to_csv(["time", "key"], unsure), "--read-as", "events", status=1), "--decimal")


def test_unix_times_may_have_become_seconds():
    text = formats.aalto(typed("some words"))
    read(text)
    expected = column("interval")
    read(re.sub(r"\t(147\d{7})(\d{3})", r"\t\1.\2", text))
    assert column("interval") == expected


def test_only_words_own_titles_are_the_document():
    others = ["casa - WordReference.com - Chrome", "essay - Google Search", "write an essay - Bing", "Word Count - Edge"]
    own = ["essay.docx - Word", "essay [Compatibility Mode] - Microsoft Word", "Microsoft Word - essay"]
    header = "type output startTime endTime pauseTime position doclength".split()
    for other, title in itertools.product(others, own):
        rows, events, caret = [], [], 0
        for start, window, text in [(0, own[0], "first"), (2000, other, "zzz"), (4000, title, "second")]:
            rows.append(("focus", window, start, start, 0, "", ""))
            events.append(idfx_event("focus", start, start, f"<title>{window}</title>"))
            for i, press in enumerate(typed(text, 0)):
                press.down = start + 100 * (i + 1)
                place = ("", "") if window == other else (caret, caret + 1)
                rows.append(("keyboard", press.text, press.down, press.down + 50, 0, *place))
                events.append(formats.idfx_key(press, press.down + 50, caret, caret + 1))
                caret += window != other
        for log in (to_csv(header, rows), idfx_file({"__MainDocument": "essay.docx"}, events)):
            read(log)
            assert (texts(), column("flag", "flags")) == (["firstsecond"], ["other-window"]), (other, title)


def mapped(header, rows):
    return read(to_csv(header.split(), rows), "--read-as", "events")


def test_mapped_rows_may_stand_in_any_order():
    downs = [(150 * i + 20000 * (i > 40), letter, "down") for i, letter in enumerate(3 * "some more words are here ")]
    ups = [(time + 60, letter, "up") for time, letter, _ in downs]
    mapped("time key event", sorted(downs + ups))
    expected = read_csv("out/intervals.csv")
    assert len(expected) == len(downs) - 1
    for rows in (downs + ups, sorted(downs + ups, reverse=True), Random(1).sample(downs + ups, 2 * len(downs))):
        mapped("time key event", rows)
        assert read_csv("out/intervals.csv") == expected


def test_mapped_times_keep_their_unit_and_their_day():
    rows = [(1000 + 150 * i, letter) for i, letter in enumerate("abcdefghijk")]
    holds(mapped("time key", [*rows, ("Exported: 3 May", ""), ("12:00:00", "")]), "2 damaged rows")
    assert set(column("interval")) == {"150"}
    mapped("time key", zip(["23:59:59.700", "23:59:59.900", "0:00:00.100", "0:00:00.300"], "abcd", strict=True))
    assert (texts(), column("interval")) == (["abcd"], 3 * ["200"])
    for scale, hold in itertools.product((1, 1000), (80, 0.08)):
        mapped("time key hold", [(200 * i / scale, key, hold) for i, key in enumerate(["a", "Control", "b", "c"])])
        assert (texts(), column("flags", "files")) == (["abc"], [""])


def test_mapped_rows_between_keys_spoil_the_interval():
    for word, cause in dict(paste="paste", cut="deletion", blur="window", mousewheel="navigation", load="").items():
        keys = [(100 * i, key, event) for i, key in enumerate("aabbcc") for event in [["keydown", "keyup"][i % 2]]]
        mapped("time key event", [*keys, (150, "", word)])
        assert (texts(), column("causes")) == (["abc"], [cause, ""]), word
        assert ("paste" in column("flags", "files")[0]) == (word == "paste")


def test_durations_are_not_taken_for_times_and_a_coarse_clock_is_named():
    random = Random(1)
    holds(read(to_csv(["time", "key"], [(random.randint(80, 400), "a") for _ in range(60)]), "--read-as", "events", status=1), "durations")
    holds(mapped("time key", [(f"10:00:{i // 5:02}", "a") for i in range(60)]), "too coarse")


def test_pynput_quotes_its_characters():
    text = "café's \\ end."
    keys = ["Key.space" if letter == " " else repr(letter) for letter in text]
    holds(mapped("time key", enumerate([*keys, "<65437>"])), "1 press is of an unknown key")
    assert texts() == [text]


def test_damage_stays_in_its_own_session():
    rows = [(who, "?" if (who, i) == ("a", 3) else 100 * i, "k", i) for i in range(6) for who in "ab"]
    for log in (
        lambda: mapped("writer time key n", rows),
        lambda: read(to_csv(KAGGLE, [(who, t, "", key, "Input", key, min(i + 1, 3)) for who, t, key, i in rows])),
    ):
        log()
        assert [row["writer"] for row in read_csv("out/intervals.csv") if "damage" in row["causes"]] == ["a"]


def test_one_lost_release_makes_no_repeat_of_masked_letters():
    read(to_csv(KAGGLE, [("a", 400 * i, 400 * i + 60 * (i != 2), "q", "Input", "q", i + 1) for i in range(6)]))
    assert column("interval") == 5 * ["400"]


def test_a_mapping_is_saved_and_used_again():
    rows = [(who, trial, 100 * i, state, letter) for who in "xy" for trial in (1, 2) for i, (state, letter) in
            enumerate([("in", "a"), ("in", "a"), ("uit", "a"), ("in", '"'), ("uit", '"'), ("in", "b")])]  # fmt: skip
    text = "".join("\t".join(map(str, row)) + "\n" for row in [("wie", "beurt", "wanneer", "wat", "welke"), *rows])
    holds(read(text, "--read-as", "events", status=1), "time of each event", "--map-time")
    columns = "--map-time wanneer --map-key welke --map-action wat --map-writer wie --map-session beurt".split()
    holds(read(text, *columns, status=1), "No row is a key press")
    holds(read(text, *columns, "--map-code", "none", status=1), "no column “none”")
    read(text, *columns, "--map-down", "in", "--map-up", "uit")
    assert column("session", "sessions") == ["x-1", "x-2", "y-1", "y-2"]
    assert (texts(), set(column("presses", "sessions"))) == (4 * ['aa"b'], {"3"})
    cli("import", "log.csv", "--mapping", "out/mapping.txt", "--out", "again")
    assert read_csv("again/intervals.csv") == read_csv("out/intervals.csv")
    holds(read(text, "--mapping", "log.csv", status=1), "not a saved mapping")


def test_a_table_of_events_is_data_until_it_is_mapped_and_a_log_can_be_a_table():
    holds(read(formats.mapped_rows(typed("abc"))), "Read a table", "--read-as events")
    holds(read(formats.kaggle(typed("abc")), "--read-as", "table"), "Read a table of 3 rows")


run_tests(globals())
