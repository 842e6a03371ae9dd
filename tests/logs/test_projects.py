"""Logs in a project: kept, added to, measured again and shared."""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path
from random import Random

import formats
from formats import Typist, idfx_event, idfx_file, idfx_key, simulate_typing
from support import cli, holds, project_tool, read_csv, run_tests


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def found_in(path, *words):
    whole = b"".join(contents(path).values())
    return [word for word in words if word.encode() in whole]


def refusal(*words):
    done = subprocess.run([os.environ["PROJECT_TOOL"], *words], capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    return done.stdout


def write_logs(folder, writers):
    Path(folder).mkdir()
    for writer in writers:
        presses, _ = simulate_typing(writer.__name__, uses_shift=writer not in formats.WITHOUT_SHIFT, revises=True)
        Path(folder, writer.__name__ + ".log").write_text(writer(presses))


def test_saved_logs_are_measured_again_without_their_files():
    write_logs("logs", formats.WITH_CARET + formats.WITHOUT_SHIFT)
    Path("roster.csv").write_text("session,group\ninputlog,x\ntranslog,y\n")
    project_tool("data", "logs", "roster=roster.csv", "save", "p.interkey")
    changes = ["interval-end=character", "abbreviations=on", "crop=*:2:20"]
    cli("import", "logs", "--roster", "roster.csv", "--out", "direct", *("--" + change for change in changes))
    shutil.rmtree("logs")
    os.remove("roster.csv")
    project_tool("open", "p.interkey", "revise", "-", *changes, "save", "p.interkey")
    cli("run", "p.interkey", "--out", "out")
    for path in Path("direct").rglob("*.*"):
        if path.suffix == ".csv" or path.parent.name == "texts":
            assert Path("out/data", *path.parts[1:]).read_bytes() == path.read_bytes(), path


def test_a_second_import_adds_to_the_first():
    write_logs("first", [formats.inputlog, formats.kaggle])
    write_logs("second", [formats.keylog_csv])
    shutil.copy("first/inputlog.log", "second/again.log")
    project_tool("data", "first", "save", "p.interkey")
    os.remove("first/kaggle.log")
    project_tool("open", "p.interkey", "revise", "-", "add=first,second", "save", "p.interkey")
    holds(cli("run", "p.interkey", "--out", "out"), "1 file had been read before", "“again.log” is a copy of")
    assert [row["session"] for row in read_csv("out/data/sessions.csv")] == ["inputlog", "e1", "again", "keylog_csv"]
    project_tool("open", "p.interkey", "revise", "-", "add=second", "save", "same.interkey")
    holds(cli("run", "same.interkey", "--out", "same"), "were not added again")
    Path("notes.txt").write_text("no log")
    holds(refusal("open", "p.interkey", "revise", "-", "add=notes.txt"), "Nothing was added")


def write_private_log():
    typist = Typist(0, uses_shift=False)
    typist.type("plain text and more ЖЖЖ")
    events = [idfx_key(press, press.up, -1, -1) for press in typist.presses]
    events.insert(-3, idfx_event("focus", typist.presses[-3].down - 1, 0, "<title>Bank login</title>"))
    header = {"Participant": "P1", "Gender": "undisclosed", "Group": "control"}
    Path("a.idfx").write_text(idfx_file({"__LogFileName": "C:/Users/Ann"}, events, header))


def test_a_project_holds_nothing_from_other_windows():
    write_private_log()
    project_tool("data", "a.idfx", "save", "p.interkey")
    assert found_in("p.interkey", "plain text", "Ж", "Bank", "Ann") == ["plain text"]
    holds(refusal("open", "p.interkey", "revise", "-", "main-window=a:2"), "Reload")
    project_tool("data", "a.idfx", "revise", "-", "main-window=a:2", "save", "p.interkey")
    assert found_in("p.interkey", "plain text", "VK_P", "ЖЖЖ", "Bank") == ["ЖЖЖ"]


def test_a_shared_copy_has_no_keys_and_only_the_header_fields_in_use():
    write_private_log()
    analysis = "analysis describe column=interval by=group".split()
    project_tool("data", "a.idfx", "crop=a:0:99", *analysis, "share", "a.interkey", "anonymise", "b.interkey")
    for name in ("a.interkey", "b.interkey"):
        assert found_in(name, "plain text", "VK_", "undisclosed", "first_key", "a:0", "control") == ["control"]


def test_a_pasted_table_is_not_in_a_shared_copy_as_text():
    project_tool("data", "-", "pasted=word\tiki\nswordfish\t100\nother\t200\n", "save", "a.interkey", "share", "b.interkey")
    assert (found_in("a.interkey", "swordfish"), found_in("b.interkey", "swordfish")) == (["swordfish"], [])


def test_damaged_events_are_refused_or_harmless():
    write_logs("logs", [formats.copy_task, formats.kaggle])
    project_tool("data", "logs", "save", "p.interkey")
    whole, random = contents("p.interkey"), Random(1)
    logs = json.loads(whole["results/1-result.json"])["data"]["logs"]
    outcomes = set()
    for _ in range(30):
        name = logs[random.choice(["times", "integers", "integers", "texts"])]
        data = bytearray(whole[name])
        for _ in range(3):
            data[random.randrange(len(data))] = random.randrange(256)
        with zipfile.ZipFile("q.interkey", "w") as archive:
            for entry, value in {**whole, name: bytes(data)}.items():
                archive.writestr(entry, value)
        outcomes.add(is_damaged := "damaged" in project_tool("open", "q.interkey"))
        if not is_damaged:
            project_tool("open", "q.interkey", "revise", "-", "list-events=yes")
    assert outcomes == {True, False}


run_tests(globals())
