"""Real logs, against the facts that another program counted."""

from collections import defaultdict
from pathlib import Path

from support import cli, read_csv, run_tests, shared


def load(folder, *options):
    """The facts, and by file its row of the report and its sessions."""
    source = shared("data/logs/" + folder)
    cli("import", source, "--out", "out", *options)
    sessions = defaultdict(list)
    for row in read_csv("out/sessions.csv"):
        sessions[row["file"]].append(row)
    files = {Path(row["file"]).name: (row, sessions[Path(row["file"]).name]) for row in read_csv("out/files.csv")}
    facts = read_csv(source / "facts.csv") if (source / "facts.csv").exists() else []
    assert not facts or {fact["file"] for fact in facts} == set(files)
    return facts, files


def span(sessions):
    return min(float(s["first_key_ms"]) for s in sessions), max(float(s["last_key_ms"]) for s in sessions)


def text_of(session):
    return Path("out/texts", session["session"] + ".txt").read_text()


def test_essays():
    facts, files = load("inputlog-essays")
    for fact in facts:
        file, sessions = files[fact["file"]]
        assert file["key_events"] == fact["keyboard"]
        assert span(sessions) == (float(fact["first_down"]), float(fact["last_down"]))


def test_scriptlog_texts_are_rebuilt_exactly():
    facts, files = load("scriptlog")
    for fact in facts:
        file, sessions = files[fact["file"]]
        final = shared("data/logs/scriptlog") / fact["file"].replace("_il_", "_ft_").replace(".idfx", ".txt")
        assert text_of(sessions[0]).strip() == final.read_text(encoding="utf-8-sig").strip()
        assert int(file["rows"]) == sum(int(fact[kind]) for kind in ("keyboard", "replacement", "insert"))
        assert span(sessions) == (float(fact["first_down"]), float(fact["last_down"]))


def test_aalto():
    facts, files = load("aalto")
    for fact in facts:
        file, sessions = files[fact["file"]]
        assert (file["rows"], file["key_events"], file["sessions"]) == (fact["rows"], fact["rows"], fact["sentences"])
        assert span(sessions) == (float(fact["min PRESS_TIME"]), float(fact["max PRESS_TIME"]))


def test_keylogjs():
    facts, files = load("keylogjs")
    for fact in facts:
        file, sessions = files[fact["file"]]
        assert file["key_events"] == fact["down"]
        # The facts have their own noise in the seventeenth digit.
        assert [round(t, 6) for t in span(sessions)] == [round(float(fact[f"{e} down"]), 6) for e in ("first", "last")]
        downs = [row for row in read_csv(shared("data/logs/keylogjs/logs") / fact["file"]) if row["type"] == "down"]
        assert int(sessions[0]["presses"]) == sum(row["is_repeat"] == "false" for row in downs)


def test_general_analysis():
    _, files = load("inputlog-general-analysis", "--encoding", "windows-1252")
    for name, figures in {
        "Anonymous_20210913_3_GA.csv": (328, 280, 3265, 89202, [143]),
        "Anonymous_20210913_4_GA.csv": (400, 340, 2517, 109693, [136]),
        "Anonymous_20220512_9_GA.xml": (81, 76, 1296, 20591, [53]),
        "demo_data_nonlinearity.csv": (728, 620, 3265, 109693, [143, 136]),
    }.items():
        file, sessions = files[name]
        times = float(sessions[0]["first_key_ms"]), float(sessions[-1]["last_key_ms"])
        lengths = [int(session["text_length"]) for session in sessions]
        assert (int(file["rows"]), int(file["key_events"]), *times, lengths) == figures
    assert files["demo_data_nonlinearity.csv"][0]["flags"] == "2 duplicates"


def test_kaggle():
    _, files = load("kaggle")
    for name, figures in {
        "315bdafd.csv": (1379, 19, 1084, 212),
        "69916fc0.csv": (2867, 4, 1762, 301),
        "b73648cf.csv": (2700, 31, 1912, 309),
    }.items():
        file, (session,) = files[name]
        n_rows, text = int(file["rows"]), text_of(session)
        assert (n_rows, n_rows - int(file["key_events"]), len(text), len(text.split())) == figures


def test_translog_and_word():
    file, sessions = load("translog")[1]["A02_translation.xml"]
    assert (file["rows"], file["key_events"], file["writer"], file["flags"]) == ("1645", "1532", "A02", "")
    assert (span(sessions), len(text_of(sessions[0]))) == ((115082, 1429219), 1181)
    ((file, sessions),) = load("inputlog9-word")[1].values()
    assert (span(sessions), text_of(sessions[0])) == ((1866592532, 1866604538), "vi skriver räksmörgås\n\ntestar lite io")


def test_mood_probes_through_a_mapping():
    file, sessions = load("mood-probes", "--read-as", "events")[1]["events.csv"]
    assert (file["sessions"], file["writer"], file["key_events"]) == ("2371", "52 writers", "57276")
    assert int(file["rows_read"]) == 57276 + 54532
    assert "clock" not in file["flags"]


run_tests(globals())
