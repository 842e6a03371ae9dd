"""Batches, archives, flags, rules and scopes."""

import struct
import zipfile
from pathlib import Path

import formats
import openpyxl
from formats import Typist, idfx_event, idfx_file, idfx_key, simulate_typing
from support import cli, holds, read_csv, run_tests, write_log


def column(name, table="intervals"):
    return [row[name] for row in read_csv(f"out/{table}.csv")]


def make_mixed_folder():
    Path("logs/deeper").mkdir(parents=True)
    for seed, (writer, name) in enumerate(
        [(formats.inputlog, "a.idfx"), (formats.klicke, "deeper/b.csv"), (formats.observer, "é.log")]
    ):
        Path("logs", name).write_text(writer(simulate_typing(seed)[0]))
    Path("logs/scores.csv").write_text("id,score\na,1\n")
    Path("logs/photo.jpg").write_bytes(bytes(range(256)))
    Path("logs/binary.idfx").write_bytes(bytes(range(256)))
    Path("logs/empty.idfx").touch()


def pack(name, entries):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry, data in entries.items():
            archive.writestr(entry, data)
    return Path(name).read_bytes()


def test_a_folder_and_its_archive_read_alike():
    make_mixed_folder()
    holds(cli("import", "logs", "--out", "plain"), "Read 3 logs", "2 files failed", "“binary.idfx”", "“photo.jpg”")
    files = {str(path): path.read_bytes() for path in sorted(Path("logs").rglob("*.*"), reverse=True)}
    inner = pack("inner.zip", {**files, "__MACOSX/logs/._a.idfx": b"junk", "../escape.txt": b"x"})
    pack("outer.ZIP", {"handed in.zip": inner})
    before = set(Path().rglob("*"))
    holds(cli("import", "outer.ZIP", "--out", "out"), "Read 3 logs", "2 files failed")
    assert read_csv("out/intervals.csv") == read_csv("plain/intervals.csv")
    assert {path for path in Path().rglob("*") if path.parts[0] != "out"} == before
    assert not Path("../escape.txt").exists()


def test_archives_past_a_limit_or_damaged_are_named():
    log = formats.inputlog(simulate_typing(0)[0])
    good = nested = pack("good.zip", {"a.idfx": log})
    for _ in range(3):
        nested = pack("nested.zip", {"inner.zip": nested})
    Path("cut.zip").write_bytes(good[: len(good) // 2])
    Path("flipped.zip").write_bytes(good[:200] + bytes(50) + good[250:])
    bomb = pack("bomb.zip", {f"{i}.idfx": log for i in range(9)})
    Path("bomb.zip").write_bytes(bomb.replace(struct.pack("<I", len(log.encode())), struct.pack("<I", 999 * 10**6)))
    for name, cause in [
        ("nested", "nested more than 3 deep"),
        ("cut", "cut short"),
        ("flipped", "damaged"),
        ("bomb", "limit is 8000 MB"),
    ]:
        holds(cli("import", name + ".zip", "--out", "out", status=1), name, cause)


def test_overlong_fields_are_refused():
    presses = simulate_typing(0)[0]
    for writer in (formats.inputlog, formats.kaggle, formats.observer):
        start, _, rest = writer(presses).rpartition("Space" if writer != formats.inputlog else "VK_SPACE")
        Path("log").write_text(start + "x" * 11 * 10**6 + rest)
        holds(cli("import", "log", "--out", "out", status=1), "10 MB", "ine ")


def test_a_log_in_a_workbook_is_read():
    presses, text = simulate_typing(0)
    book = openpyxl.Workbook()
    book.active.append("DownTime UpTime DownEvent CursorPosition TextChange Activity".split())
    for press in presses:
        book.active.append([press.down, press.up, *formats.web_row(press)])
    book.save("log.xlsx")
    cli("import", "log.xlsx", "--out", "out")
    assert Path("out/texts/log.txt").read_text() == text


def write_eventful_log():
    typist = Typist(0, uses_shift=True)
    typist.type("one two three" + "pw" + " four")
    events = []
    for place, press in enumerate(typist.presses):
        jump = 7200000 * (place >= 7) - 7300000 * (place >= 17)
        press.down, press.up = press.down + jump + 10**6, press.up + jump + 10**6 + 5000 * (place == 2)
        if place in (13, 15):
            title = "Bank login" if place == 13 else "WordLog MainDoc"
            events.append(idfx_event("focus", press.down - 1, 0, f"<title>{title}</title>"))
        events.append(idfx_key(press, press.up, press.caret - 2 * (place >= 15), press.length + 1 - 2 * (place >= 15)))
    events.append(
        '<event type="insert"><part><position>38</position><before> and a pasted ending</before></part></event>'
    )
    Path("a.idfx").write_text(idfx_file({}, events))


def test_flags_name_what_happened_and_when():
    write_eventful_log()
    Path("b.idfx").write_text(Path("a.idfx").read_text())
    cli("import", "a.idfx", "b.idfx", "--out", "out", "--list-events")
    flags = ["stuck-key", "clock-jump", "other-window", "clock-jump", "paste"]
    assert column("flag", "flags") == [*flags, "duplicate", *flags]
    holds(column("flags", "files")[0], "1 paste", "2 clock jumps", "1 stuck key", "1 stretch in another window")
    assert Path("out/texts/a.txt").read_text() == "one two three four and a pasted ending"
    assert all(0 < float(row["interval"]) < 60000 for row in read_csv("out/intervals.csv") if row["clean"] == "1")
    assert column("output", "events").count("elsewhere") == 4 and "p" not in column("output", "events")
    assert not [path for path in Path("out").rglob("*.*") if b"Bank" in path.read_bytes()]


def test_the_main_window_can_be_chosen():
    write_eventful_log()
    cli("import", "a.idfx", "--main-window", "a:2", "--out", "out")
    assert Path("out/texts/a.txt").read_text() == "pw"
    holds(cli("import", "a.idfx", "--main-window", "a:3", "--out", "out", status=1), "from 1 to 2")


def test_crops_split_a_session_without_changing_its_intervals():
    Path("a.idfx").write_text(formats.inputlog(simulate_typing(3, revises=True)[0]))
    cli("import", "a.idfx", "--out", "whole")
    whole = read_csv("whole/intervals.csv")
    for place in range(10, len(whole) - 1, 17):
        seconds = (float(whole[place]["start_ms"]) + 0.5) / 1000
        cli("import", "a.idfx", "--crop", f"a::{seconds}", "--out", "first")
        cli("import", "a.idfx", "--crop", f"*:{seconds}:", "--out", "second")
        assert read_csv("first/intervals.csv") == whole[:place]
        assert read_csv("second/intervals.csv") == [{**whole[place + 1], "previous_interval": ""}, *whole[place + 2 :]]
    holds(cli("import", "a.idfx", "--crop", "a:9:3", "--out", "out", status=1), "a later end")
    holds(cli("import", "a.idfx", "--crop", "b:1:3", "--out", "out"), "no session “b”")


def test_one_encoding_for_several_logs_is_warned_of_and_noise_is_no_log():
    Path("logs").mkdir()
    for name in "ab":
        Path("logs", name).write_text(formats.kaggle(formats.simulate_typing(name, formats.ENGLISH)[0]))
    Path("logs/noise.idfx").write_bytes(bytes(range(255, -1, -1)) * 4)
    holds(cli("import", "logs", "--encoding", "windows-1252", "--out", "out"), "Every log without a byte-order mark")
    holds(cli("import", "logs", "--out", "out"), "bytes that are not text")


def test_written_intervals_are_found_again_as_a_table():
    Path("a.idfx").write_text(formats.inputlog(formats.simulate_typing(1)[0]))
    cli("import", "a.idfx", "--out", "out")
    cli("describe", "out/intervals.csv", "--out", "described")
    cli("fit", "out/intervals.csv", "--model", "text-lognormal", "--no-loo", "--out", "fitted")


def test_the_rules_are_settings():
    write_log("a.idfx", "p", "See fig. two; ask dr. who")

    def starts(*options):
        cli("import", "a.idfx", "--out", "out", *options)
        return [name for name in column("location") if name.startswith("before")][1:]

    word, sentence = "before-word", "before-sentence"
    assert starts() == [sentence, word, word, word]
    assert starts("--abbreviations", "Fig., vs.") == [word, word, word, sentence]
    assert starts("--sentence-ends", ";") == [word, sentence, word, word]
    holds(Path("out/report.txt").read_text(), "marks “;”")


run_tests(globals())
