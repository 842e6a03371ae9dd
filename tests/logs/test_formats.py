"""Every format against the same simulated typing, and against damage."""

import csv
import io
import re
import unicodedata
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import formats
from formats import ENGLISH, simulate_typing
from support import cli, holds, read_csv, run_tests


def read(writer, presses, change=lambda text: text.encode(), *options):
    """The files have no extension, so only their content can tell their format."""
    Path("log").write_bytes(change(writer(presses)))
    mapped = ["--read-as", "events"] * writer.__name__.startswith("mapped")
    printed = cli("import", "log", "--out", "out", *mapped, *options)
    (session,) = read_csv("out/sessions.csv")
    text = Path("out/texts", session["session"] + ".txt").read_text()
    rows = read_csv("out/intervals.csv")
    return text, [(round(float(r["interval"]), 2), r["location"], r["clean"]) for r in rows], printed


def work_out(presses):
    """Intervals by the manual's definitions."""
    text, intervals, previous, lead, clean = "", [], None, None, "1"
    for press in presses:
        left = text[: press.caret]
        text = left[: len(left) - len(press.removed)] + press.text + text[press.caret :]
        if press.code in ("ShiftLeft", "Dead"):
            lead = lead or press.down
        elif not press.text:
            clean = "0"
        else:
            if previous:
                intervals.append(((lead or press.down) - previous, locate(left, press.text), clean))
            previous, lead, clean = press.down, None, "1"
    return intervals


def locate(left, typed):
    def is_letter(character):
        return unicodedata.category(character).startswith("L")

    if not is_letter(typed):
        return "after-word" if is_letter(left[-1]) else "other"
    if is_letter(left[-1]) or left[-1] in "'-":
        return "within-word"
    if left[-1] == "\n":
        return "before-paragraph"
    return "before-sentence" if left.rstrip(' "')[-1] in ".!?" else "before-word"


def check_alike(writers, **manner):
    for seed in range(3):
        presses, text = simulate_typing(seed, **manner)
        for writer in writers:
            found_text, found, _ = read(writer, presses)
            assert found_text == text, (writer.__name__, seed, found_text, text)
            differences = [pair for pair in zip(found, work_out(presses), strict=True) if pair[0] != pair[1]]
            assert not differences, (writer.__name__, seed, differences)
            (file,) = read_csv("out/files.csv")
            assert int(file["key_events"]) == len(presses) and not file["flags"], (writer.__name__, file)


def test_the_same_typing_gives_the_same_intervals():
    check_alike(formats.WITH_CARET + formats.WITHOUT_CARET)


def test_so_do_revisions_where_there_is_a_caret():
    check_alike(formats.WITH_CARET, revises=True)


def test_so_do_formats_without_shift():
    check_alike([*formats.WITHOUT_SHIFT, formats.inputlog], uses_shift=False, revises=True)


def test_so_do_key_codes():
    check_alike(formats.US_KEYBOARD, words=ENGLISH)


def sample(writer):
    return simulate_typing(7, ENGLISH, uses_shift=writer not in formats.WITHOUT_SHIFT)[0]


def test_a_log_cut_anywhere_keeps_its_whole_events():
    random = Random(1)
    for writer in formats.ALL:
        presses = sample(writer)
        whole = read(writer, presses)[1]
        for _ in range(2):
            share = random.uniform(0.4, 0.9)
            _, cut, printed = read(writer, presses, lambda text: text.encode()[: int(share * len(text))] + bytes(9))
            # A batch of Google Docs' edits may be missing for the last keys.
            assert len(cut) > len(whole) / 4 and cut[:-12] == whole[: len(cut) - 12], writer.__name__
            (file,) = read_csv("out/files.csv")
            assert int(file["rows_read"]) + int(file["rows_skipped"]) == int(file["rows"])
            assert "breaks off" in printed or not file["skipped_because"].count("cut off"), writer.__name__
        if writer in (formats.inputlog, formats.translog, formats.analysis_xml):
            holds(file["flags"], "breaks off")


TABLES = [formats.analysis_csv, formats.kaggle, formats.flex_csv, formats.keylog_csv, formats.mapped_rows]


def resave(text, change=lambda rows: rows, encoding="utf-8", **dialect):
    text = text.lstrip("\ufeff")
    rows = list(csv.reader(io.StringIO(text), delimiter=";" if '";"' in text else ","))
    header, *rows = change(rows)
    return formats.to_csv(header, rows, **dialect).encode(encoding)


def test_tables_that_were_saved_again_read_alike():
    def commas(rows):
        return [[c.replace(".", ",") if c[:1].isdigit() else c for c in row] for row in rows]

    ways = [
        dict(delimiter=";", change=commas, lineterminator="\r\n"),
        dict(delimiter="\t", encoding="utf-16"),
        dict(change=lambda rows: [["Study 1"], [], *rows[:9], [], *rows[9:], ["", ""]]),
        dict(change=lambda rows: [[name.upper() for name in rows[0]], *rows[1:]]),
        dict(change=lambda rows: [row[::-1] for row in rows], quoting=csv.QUOTE_ALL),
        dict(change=lambda rows: [rows[0], *([i, *row] for i, row in enumerate(rows[1:], 1))]),
        dict(change=lambda rows: [*rows[:20], rows[0], *rows[20:]]),
    ]
    for writer in TABLES:
        presses = sample(writer)
        expected = read(writer, presses)[:2]
        for way in ways:
            assert read(writer, presses, lambda text: resave(text, **way))[:2] == expected, (writer.__name__, way)


def test_padding_thousands_and_totals_change_nothing():
    def group(rows):
        return [[f"{int(c):,}" if c.isdigit() and 3 < len(c) < 7 else c for c in row] for row in rows]

    for writer in TABLES:
        presses = simulate_typing(7, ENGLISH, ends=[". "])[0]
        expected = read(writer, presses)[:2]
        assert read(writer, presses, lambda text: resave(text).replace(b",", b", "))[:2] == expected, writer.__name__
        if writer in (formats.analysis_csv, formats.kaggle, formats.flex_csv):
            for delimiter in ",;\t":
                assert read(writer, presses, lambda text: resave(text, group, delimiter=delimiter))[:2] == expected
    expected = read(formats.kaggle, presses)[:2]
    assert read(formats.kaggle, presses, lambda text: (text + "Total,,48,49,,16,,,0\n").encode())[:2] == expected


def test_dates_in_any_spelling_run_over_midnight():
    presses = sample(formats.mapped_clock)
    expected = read(formats.mapped_clock, presses)[1]
    start = datetime(2024, 2, 1, 23, 59, 50)
    spellings = ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d", "%d-%m-%Y", "%d %b %Y", "%b %d, %Y", "%Y-%m-%d"]
    for date in spellings:
        for clock in (" %H:%M:%S,%f", " %I:%M:%S.%f %p"):

            def respell(rows):
                stamps = [(start + timedelta(milliseconds=press.down)).strftime(date + clock) for press in presses]
                return [rows[0], *([stamp, *row[1:]] for stamp, row in zip(stamps, rows[1:], strict=True))]

            assert read(formats.mapped_clock, presses, lambda text: resave(text, respell))[1] == expected, date + clock


def test_indentation_changes_nothing():
    presses = sample(formats.inputlog)
    for indent in ("\n    ", "\r\n\t", "\n\n "):
        indented = read(formats.inputlog, presses, lambda text: text.replace("><", f">{indent}<").replace(f"<value>{indent}<", "<value><").encode())
        assert indented[:2] == read(formats.inputlog, presses)[:2]


def test_numbers_in_json_may_be_text():
    for writer in (formats.keylog_json, formats.observer):
        presses = sample(writer)
        quoted = read(writer, presses, lambda text: re.sub(r'(": ?)([0-9.]+)', r'\1"\2"', text).encode())
        assert quoted[:2] == read(writer, presses)[:2], writer.__name__


def test_a_damaged_row_is_counted_and_spoils_only_its_interval():
    def spoil(rows):
        place = next(i for i, row in enumerate(rows) if i > 30 and "o" in row and not {"up", "KeyUp", "input"} & {*row})
        rows[place] = rows[place][:2]
        return rows

    for writer in TABLES:
        presses = sample(writer)
        whole = read(writer, presses)[1]
        n_rows = int(read_csv("out/files.csv")[0]["rows"])
        _, found, printed = read(writer, presses, lambda text: resave(text, spoil))
        holds(printed, "1 damaged row", "line ", "2 cells")
        (file,) = read_csv("out/files.csv")
        assert (int(file["rows"]), int(file["rows_read"]), file["rows_skipped"]) == (n_rows, n_rows - 1, "1")
        assert {i[0] for i in found if i[2] == "1"} <= {i[0] for i in whole if i[2] == "1"}, writer.__name__


def test_mutations_are_read_or_refused():
    random = Random(2)
    pieces = [b'"', b",", b"\n", b"<", b"&", b"{", b"}", b"-", b"9999999", b"1e308", b"\0", b"\\", b"\xc3", b":"]
    Path("logs").mkdir()
    for writer in formats.ALL:
        text = writer(sample(writer)[:40]).encode()
        for trial in range(25):
            data = bytearray(text)
            for _ in range(random.randint(1, 4)):
                at = random.randrange(len(data))
                data[at : at + random.randint(0, 3)] = random.choice(pieces)
            Path("logs", f"{writer.__name__}-{trial}").write_bytes(data)
    mapping = "--map-time timestamp --map-key key --map-action eventType --map-code code".split()
    cli("import", "logs", "--out", "out", "--list-events", *mapping)
    files = read_csv("out/files.csv")
    assert len(files) + len(read_csv("out/skipped.csv")) == 25 * len(formats.ALL) and len(files) > 100
    assert all(int(f["rows_read"]) + int(f["rows_skipped"]) == int(f["rows"]) for f in files)


run_tests(globals())
