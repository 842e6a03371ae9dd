import json
import os
import resource
import shutil
import signal
import subprocess
import time
import zipfile
from pathlib import Path
from random import Random

from support import (
    cli,
    holds,
    need_comma_locale,
    project_tool,
    read_csv,
    run_tests,
    simulate,
    write_log,
    write_table,
)

FIXTURES = Path(__file__).parent / "fixtures"
STUDY = (
    "data t.csv data roster.csv step join data=2 keys=writer other-keys=id step trim column=iki low=90"
    " analysis describe column=iki by=task writer=writer for-each=group"
    " analysis correlate columns=iki,age"
    " analysis fit model=text-lognormal,text-mixture writer=writer by=task use loo"
).split()


def make_study(*more):
    write_table("t.csv", simulate())
    roster = [[name, "xy"[i % 2], 20.5 + i] for i, name in enumerate("abcdeg")]
    write_table("roster.csv", roster, ("id", "group", "age"))
    project_tool(*STUDY, "save", "study.interkey", *more)
    os.remove("t.csv")
    os.remove("roster.csv")


def entries(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_entries(path, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)


def tables(folder):
    paths = [path for path in Path(folder).rglob("*.csv") if path.name != "run.csv"]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def resolve(contents, value):
    """JSON with each entry's name replaced by its contents, since those names are arbitrary."""
    if isinstance(value, dict):
        return {key: resolve(contents, inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [resolve(contents, inner) for inner in value]
    if isinstance(value, str) and value in contents:
        data = contents[value]
        return resolve(contents, json.loads(data)) if value.endswith(".json") else data
    return value


def whole(path):
    return resolve(entries(path), "project.json")


def test_a_reopened_project_is_the_same_and_recomputes_nothing():
    make_study()
    project_tool("open", "study.interkey", "save", "again.interkey")
    # Timings and all, which a second fit would not repeat.
    assert whole("again.interkey") == whole("study.interkey")
    fit = whole("study.interkey")["nodes"][4]["result"]["entry"]
    assert "draws" in [item["name"] for item in fit["parts"][1]["items"]]


def test_reruns_agree_on_any_threads_and_locale():
    need_comma_locale()
    make_study()
    cli("run", "study.interkey", "--out", "one", "--threads", 1)
    cli("run", "study.interkey", "--out", "two", "--threads", 2, LC_ALL="de_DE.UTF-8")
    assert tables("one") == tables("two") and len(tables("one")) > 15


def test_the_ledger_counts_rows_and_writers():
    make_study()
    holds(cli("run", "study.interkey", "--out", "out"), "“f”", "“g”")
    kept = sum(iki >= 90 for _, _, iki in simulate())
    join, trim = read_csv("out/data/ledger.csv")
    assert (join["rows_after"], trim["rows_after"], trim["writers_after"]) == ("480", str(kept), "6")
    holds(Path("out/report.txt").read_text(), f"from 90 to 30000: from 480 to {kept} rows")
    assert read_csv("out/data/fit/loo.csv")[0]["n"] == str(kept)
    assert read_csv("out/loo/table.csv") == read_csv("out/data/fit/loo.csv")
    assert [row["key"] for row in read_csv("out/data/unmatched.csv")] == ["f", "g"]


def test_a_failing_step_keeps_its_settings_and_the_rest_runs():
    make_study("step", "trim", "column=gone", "save", "broken.interkey")
    text = cli("run", "broken.interkey", "--out", "out", status=1)
    holds(text, "Step 3, Trim", "no column “gone”", "The rest was written")
    assert whole("broken.interkey")["nodes"][0]["steps"][2]["settings"]["column"] == ["gone"]
    assert Path("out/data (2)/table.csv").exists()


def test_every_released_format_still_opens_whole():
    for fixture in sorted(FIXTURES.glob("*.interkey")):
        text = project_tool("open", fixture, "save", "again.interkey")
        assert "damaged" not in text
        before, after = whole(fixture)["nodes"], whole("again.interkey")["nodes"]
        assert [node["result"] for node in after] == [node["result"] for node in before]
        assert [node.get("steps") for node in after] == [node.get("steps") for node in before]
        cli("run", fixture, "--out", fixture.stem)
    assert read_csv("format-1/data/ledger.csv")[-1]["writers_after"] == "6"
    project_tool("open", FIXTURES / "format-2.interkey", "revise", "-", "save", "measured.interkey")
    cli("run", "measured.interkey", "--out", "measured")
    for row, stored in zip(read_csv("measured/data/intervals.csv"), read_csv("format-2/data/intervals.csv"), strict=True):
        assert stored.items() <= row.items()


def test_no_setting_quotes_a_hidden_value_in_a_shared_copy():
    rows = [[w, ["Zimmer", "Adler"][i % 2], ["swordfish", "cod"][i // 2 % 2], ms] for i, (w, _, ms) in enumerate(simulate())]
    write_table("t.csv", rows, header=["writer", "teacher", "word", "score"])
    context = "analysis context writer=writer features=score factors=teacher,word reference=teacher[Zimmer],word[swordfish]"
    project_tool("data", "t.csv", *context.split(), "share", "s.interkey", "anonymise", "a.interkey")
    for name, secrets in ("s", [b"swordfish"]), ("a", [b"swordfish", b"Zimmer"]):
        assert not [secret for data in entries(f"{name}.interkey").values() for secret in secrets if secret in data]


def test_other_files_are_refused_and_left_alone():
    make_study()
    good = Path("study.interkey").read_bytes()
    contents = entries("study.interkey")
    index = json.loads(contents["project.json"])
    newer = {**index, "version": 99, "program": "Interkey 9.1"}
    write_entries("newer.interkey", {**contents, "project.json": json.dumps(newer)})
    write_entries("other.interkey", {"word/document.xml": "<w/>"})
    write_entries("deep.interkey", {"project.json": "[" * 10**6})
    index["nodes"][0]["steps"][0]["settings"]["data"] = ["6"]
    write_entries("loop.interkey", {**contents, "project.json": json.dumps(index)})
    for name, data in [("cut", good[: len(good) // 2]), ("empty", b""), ("text", b"a,b\n1,2\n")]:
        Path(name + ".interkey").write_bytes(data)
    for name, cause in [
        ("newer", "Interkey 9.1 in format 99"),
        ("loop", "is damaged"),
        *((name, "not an Interkey project") for name in ("other", "deep", "cut", "empty", "text")),
    ]:
        before = Path(name + ".interkey").read_bytes()
        holds(cli("run", name + ".interkey", "--out", "out", status=1), cause)
        assert Path(name + ".interkey").read_bytes() == before


def test_one_damaged_result_does_not_stop_the_rest():
    make_study()
    data = bytearray(Path("study.interkey").read_bytes())
    with zipfile.ZipFile("study.interkey") as archive:
        entry = archive.getinfo("results/3-result.json")
    data[entry.header_offset + 100 + entry.compress_size // 2] ^= 0xFF
    Path("hurt.interkey").write_bytes(data)
    text = project_tool("open", "hurt.interkey", "save", "mended.interkey")
    assert text.count("damaged") == 1
    holds(text, "“describe” is damaged")
    assert whole("mended.interkey") == whole("study.interkey")


def test_random_damage_never_crashes():
    make_study()
    contents = entries("study.interkey")
    random = Random(3)
    for _ in range(40):
        name = random.choice(sorted(contents))
        data = bytearray(contents[name])
        digits = [i for i, byte in enumerate(data) if 48 <= byte <= 57 or "arrays" in name]
        for place in random.sample(digits, min(5, len(digits))):
            data[place] = random.randrange(48, 58)
        write_entries("hurt.interkey", {**contents, name: data[: random.choice([len(data), 8])]})
        done = subprocess.run([os.environ["PROJECT_TOOL"], "open", "hurt.interkey"], capture_output=True)
        assert done.returncode in (0, 1) and done.stderr == b"", (name, done)


def test_a_killed_save_leaves_the_previous_version_whole():
    write_table("t.csv", simulate(n=400))
    project_tool("data", "t.csv", "save", "study.interkey")
    before = whole("study.interkey")
    random = Random(1)
    command = [os.environ["PROJECT_TOOL"], "open", "study.interkey", "save-forever", "study.interkey"]
    for _ in range(100):
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            time.sleep(random.uniform(0, 0.02))
            process.kill()
        assert process.returncode == -signal.SIGKILL
        assert whole("study.interkey") == before


def test_a_full_disk_leaves_the_previous_version_whole():
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    make_study()
    shutil.copy("study.interkey", "before.interkey")
    command = [os.environ["PROJECT_TOOL"], "open", "study.interkey", "save", "study.interkey"]
    assert subprocess.run(command, preexec_fn=limit_file_size, capture_output=True).returncode == 1
    assert sorted(os.listdir()) == ["before.interkey", "study.interkey"]
    assert Path("study.interkey").read_bytes() == Path("before.interkey").read_bytes()


def test_a_copy_for_sharing_holds_no_secret():
    names = ["Annabel", "Bartholomew", "Cornelia", "Dropped"]
    for seed, name in enumerate(names):
        write_log(f"hideaway/inner/{name}-log.idfx", name, "my password is swordfish. " * 6, seed)
    Path("hideaway/confidential.idfx").write_text("<log>swordfish")
    roster = [[name, name.lower() + "@example.org", "xy"[i % 2]] for i, name in enumerate(names)]
    write_table("hideaway/roster.csv", roster, ("writer", "email", "group"))
    project_tool(
        *("data", Path("hideaway").absolute(), "roster=hideaway/roster.csv"),
        *"step filter-levels column=writer levels=Dropped analysis describe by=writer".split(),
        *"analysis fit model=text-lognormal writer=writer by=group".split(),
        *"save own.interkey share named.interkey anonymise numbered.interkey".split(),
    )
    secrets = ["swordfish", "hideaway", "inner", "confidential", "roster.csv", ".idfx", os.getcwd()]
    people = [*names, "example.org"]

    def search(path, words):
        text = b"".join(entries(path).values()).lower()
        return [word for word in words if word.lower().encode() in text]

    assert search("own.interkey", secrets + people) == secrets + people
    assert search("named.interkey", secrets + people) == people
    assert search("numbered.interkey", secrets + people) == []
    for name in ("own", "named", "numbered"):
        cli("run", name + ".interkey", "--out", name)
    (summary,) = {path.read_bytes() for path in Path().rglob("summary.csv")}
    holds(summary.decode(), "sd_writer")


def test_text_and_paths_in_tables_are_hidden_too():
    rows = [[*row, "hunter2 " * 9, f"/home/bob/{row[0]}.idfx", "Zelda"] for row in simulate(("Anna", "Bert"))]
    write_table("t.csv", rows, ("writer", "task", "iki", "said", "origin", "pupil"))
    project_tool(*"data t.csv step pivot-long columns=said share a.interkey anonymise b.interkey".split())
    for name, words in [("a", [b"hunter2", b"bob"]), ("b", [b"hunter2", b"bob", b"Anna", b"Zelda"])]:
        assert not [word for word in words if word in b"".join(entries(name + ".interkey").values())]
    widen = "step summarise by=writer,task columns=iki step pivot-wide by=task names=writer values=iki_n"
    command = [os.environ["PROJECT_TOOL"], "data", "t.csv", *widen.split(), "anonymise", "c.interkey"]
    holds(subprocess.run(command, capture_output=True, encoding="utf-8").stdout, "cannot be replaced")
    assert not Path("c.interkey").exists()


def test_steps_on_hidden_values_are_not_shared():
    write_table("t.csv", simulate(), ("writer", "word", "iki"))
    write_table("o.csv", [["hard", 1], ["easy", 2]], ("word", "n"))
    for step in [
        ("filter-levels", "column=word", "levels=easy"),
        ("recode", "column=word", "levels=easy,simple"),
        ("compute", "name=x", 'formula=Word = "easy"'),
        ("correct", "column=word", "owner=a", "was=easy", "value=hard"),
        ("join", "data=2", "keys=word", "other-keys=word"),
        *(
            ("pivot-long", "columns=word", "step", *renamed)
            for renamed in [
                ("filter-levels", "column=value", "levels=easy"),
                ("recode", "column=value", "levels=easy,simple"),
                ("compute", "name=x", 'formula=value = "easy"'),
            ]
        ),
    ]:
        words = ["data", "t.csv", "data", "o.csv", "step", *step]
        command = [os.environ["PROJECT_TOOL"], *words, "share", "a.interkey"]
        holds(subprocess.run(command, capture_output=True, encoding="utf-8").stdout, "must hide")
        assert not Path("a.interkey").exists()
        project_tool(*words, "anonymise", "b.interkey")
        assert b"easy" not in b"".join(entries("b.interkey").values())


run_tests(globals())
