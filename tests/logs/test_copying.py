"""Copy tasks against their targets: bigrams worked out here, and by a plain edit distance."""

import math
import re
from pathlib import Path
from random import Random

import formats
from formats import Typist, idfx_event, idfx_file
from support import cli, holds, project_tool, read_csv, run_tests, shared, write_table

TASKS = {
    "Typing speed": "dkdkdkdkdkdkdkdk... ",
    "Words 4": "some awkward zigzags",
    "Consonants": "tjxgfl pgkfkq dtdrgt npwdvf",
}
DEFINITION = "<copytask>{}</copytask>".format(
    "".join(f'<task title="{title}"><target>{target}</target></task>' for title, target in TASKS.items())
)
KEYS = {"<": "Backspace", "[": "ArrowLeft", "]": "End"}


def press(script, seed=0, start=0):
    typist = Typist(seed, uses_shift=True)
    typist.now += start
    for key in script:
        typist.press(KEYS[key]) if key in KEYS else typist.type(key)
    return typist.presses


def write_copy_log(path, scripts, definition=DEFINITION, seed=0):
    events = []
    for place, (title, script) in enumerate(scripts.items()):
        start = place * 600000
        events.append(idfx_event("focus", start, start, f"<title>{title}</title>"))
        events += formats.web_keys(press(script, seed * 10 + place, start), lambda key: True)
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(idfx_file({"__copytask": definition}, events, {"Participant": f"P{seed}"}))


def align(script, target, *options):
    Path("log.idfx").write_text(formats.inputlog(press(script)))
    text = cli("import", "log.idfx", "--out", "out", "--overwrite", "--target", target, *options)
    return text, read_csv("out/intervals.csv")


def spell(rows):
    """Repetition, position and bigram; ! where it is not correct, and ~ where it is not clean."""
    marks = (("!" * (row["correct"] == "0")) + ("~" * (row["clean"] == "0")) for row in rows)
    return " ".join(f"{r['repetition']}.{r['position']}{r['bigram']}{mark}" for r, mark in zip(rows, marks))


def check_worked_example(definition):
    scripts = {
        "Typing speed": "dkdkkdk",
        "Words 4": "some awl<kward zigzags\nsme awkward zigzags somme",
        "Consonants": "tjxhfl pg",
    }
    write_copy_log("log.idfx", scripts, definition)
    cli("import", "log.idfx", "--out", "out")
    rows = read_csv("out/intervals.csv")
    tapping, words, consonants = ([row for row in rows if row["component"] == title] for title in scripts)
    assert spell(tapping) == "1.1dk 1.0kd 1.1dk 1.0kd! 1.0kd! 1.1dk"
    rest = "{0}.8kw {0}.9wa {0}.10ar {0}.11rd {0}.12d␣ {0}.13␣z {0}.14zi {0}.15ig {0}.16gz {0}.17za {0}.18ag {0}.19gs {0}.20s␣"
    assert spell(words) == " ".join(
        [
            "1.1so 1.2om 1.3me 1.4e␣ 1.5␣a 1.6aw 1.7wk! 1.7wk~",  # l for k, corrected
            rest.format(1),
            "2.0␣s 2.1so! 2.3me! 2.4e␣ 2.5␣a 2.6aw 2.7wk",  # the o left out
            rest.format(2),
            "3.0␣s 3.1so 3.2om 3.3me! 3.3me!",  # the m doubled
        ]
    ), spell(words)
    assert spell(consonants) == "1.1tj 1.2jx 1.3xg! 1.4gf! 1.5fl 1.6l␣ 1.7␣p 1.8pg"
    copies = {row["component"]: row for row in read_csv("out/copies.csv")}
    assert [(row["typed"], row["errors_left"]) for row in copies.values()] == [("7", "1"), ("47", "2"), ("9", "1")]
    assert math.isclose(float(copies["Words 4"]["accuracy"]), 44 / 47)
    minutes = sum(float(row["interval"]) for row in consonants) / 60000
    assert math.isclose(float(copies["Consonants"]["cpm"]), 8 / minutes)
    assert [row["component"] for row in read_csv("out/components.csv")] == list(scripts)


def test_typos_corrections_and_repetitions_give_the_bigrams_worked_out():
    check_worked_example(DEFINITION)


def test_the_sample_task_definition_gives_the_same():
    text = shared("data/logs/inputlog-copy-task/CopyTask_English_UK_definition.xml").read_text("utf-8-sig")
    check_worked_example(re.sub(r"<\?xml.*?\?>", "", text))


def count_errors(text, target):
    """The least edit distance to any start of the repeated target."""
    endless = (target + " ") * (2 * len(text) // len(target) + 2)
    costs = list(range(len(endless) + 1))
    for typed in text:
        last, costs = costs, [costs[0] + 1]
        for j, due in enumerate(endless):
            costs.append(min(last[j] + (due != typed), last[j + 1] + 1, costs[j] + 1))
    return min(costs)


def test_every_verdict_follows_from_the_edit_distance_of_the_text_left_of_the_caret():
    for seed in range(12):
        random, script = Random(seed), ""
        target = " ".join("".join(random.choices("abcde", k=random.randint(2, 7))) for _ in range(4))
        for due in (target + " ") * 3:
            script += random.choices([due, "", due + "e", "a", "ab<<" + due, due + "[c]"], [40, 1, 1, 1, 1, 1])[0]
        _, rows = align(script, target)
        text, caret, expected = "", 0, []
        for key in press(script):
            text, caret = text[: key.caret - len(key.removed)] + key.text + text[key.caret :], key.after
            if key.text:
                expected.append(caret > 1 and count_errors(text[:caret], target) == count_errors(text[: caret - 2], target))
                if expected[-1]:
                    assert rows[len(expected) - 2]["bigram"] == text[caret - 2 : caret].replace(" ", "␣")
        assert [row["correct"] == "1" for row in rows] == expected[1:], seed
        assert read_csv("out/copies.csv")[0]["errors_left"] == str(count_errors(text, target))


def test_a_target_may_be_long_curly_or_broken_over_lines_and_a_line_be_skipped():
    words = Random(1).choices(formats.ENGLISH, k=400)
    _, rows = align(" ".join(["it's", *words[:100], *words[108:]]), "it’s\n\n" + "  ".join(words))
    assert {row["correct"] for row in rows[:300] + rows[-1000:]} == {"1"}
    assert (rows[-1]["position"], rows[-1]["repetition"]) == (str(len(" ".join(words)) + 4), "1")


def test_other_typing_is_flagged_and_not_aligned():
    write_copy_log("log.idfx", {"Words 4": "the quick brown fox jumps", "Consonants": "tjxgfl"})
    holds(cli("import", "log.idfx", "--out", "out"), "Warning", "“log: Words 4” does not resemble its target")
    assert {(row["component"], row["correct"]) for row in read_csv("out/intervals.csv")} == {("Words 4", ""), ("Consonants", "1")}
    assert [(row["aligned"], row["accuracy"]) for row in read_csv("out/copies.csv")] == [("no", ""), ("yes", "1")]


def test_a_part_of_the_target_gets_a_warning():
    first, second = "the cat was sleeping under the apple tree", "five important behaviours of some zigzags"
    holds(align(f"{first} {second}", first)[0], "whole text that was copied")
    assert "Warning" not in align(f"{first} {second}", f"{first} {second}")[0]


def test_a_roster_gives_each_session_its_own_target():
    write_table("roster.csv", [["log", "one two"]], header=["session", "target_text"])
    assert spell(align("one", "something else", "--roster", "roster.csv")[1]) == "1.1on 1.2ne"
    assert "position" not in align("one", " ")[1][0]
    holds(cli("fit", "log.idfx", "--out", "fit", "--bigrams", "paper", status=1), "not aligned", "--target")


def test_speed_counts_only_what_a_crop_keeps():
    for crop in ("*::", "*:5:", "*:3:12"):
        _, rows = align("some awkward zigzags " * 4, "some awkward zigzags", "--crop", crop)
        assert math.isclose(float(read_csv("out/copies.csv")[0]["cpm"]), 60000 * len(rows) / sum(float(row["interval"]) for row in rows))


def write_study(n=6):
    for seed in range(n):
        write_copy_log(f"logs/{seed}.idfx", {title: "\n".join(2 * [TASKS[title]]) for title in list(TASKS)[1:]}, seed=seed)


def test_the_papers_selection_is_the_within_word_bigrams_of_the_first_repetition():
    write_study()
    short = "--chains 1 --warmup 50 --draws 50 --model copy-ar --for-each component".split()
    cli("fit", "logs", "--out", "paper", "--bigrams", "paper", *short)
    assert [row["n"] for row in read_csv("paper/loo.csv")] == [str(6 * 20), str(6 * 15)]
    holds(Path("paper/report.txt").read_text(), "“position” made 20 items", "last interval before it that was fitted")
    holds(cli("fit", "logs", "--out", "idle", "--bigrams", "paper", "--unclean", *short), "had no effect")
    holds(cli("overview", "logs", "--out", "pooled"), "pools the 2 levels of “component”")
    project_tool(*"data logs use copies share s.interkey".split())
    cli("fit", "logs", "--out", "all", "--bigrams", "correct", "--locations", "within-word", *short)
    assert [row["n"] for row in read_csv("all/loo.csv")] == [str(6 * 40), str(6 * 30)]


def test_a_shared_copy_fits_as_before_and_names_no_chosen_writer():
    write_study()
    steps = "analysis overview bigrams=paper show=P3 analysis fit bigrams=paper item=bigram model=copy-lmm draws=50"
    assert "“" not in project_tool("data", "logs", *steps.split(), "save", "own.interkey", "anonymise", "a.interkey")
    for name in ("own", "a"):
        cli("run", f"{name}.interkey", "--out", name)
    own, hidden = (read_csv(next(Path(name).rglob("summary.csv"))) for name in ("own", "a"))
    assert own == hidden
    assert not any("P3" in path.read_text() for kind in ("csv", "txt") for path in Path("a").rglob(f"*.{kind}"))


def test_aalto_sentences_are_aligned():
    cli("import", shared("data/logs/aalto/logs"), "--out", "out")
    copies = read_csv("out/copies.csv")
    assert len(copies) == 480 and {row["aligned"] for row in copies} == {"yes"}
    assert 0.9 < float(read_csv("out/components.csv")[0]["accuracy"]) < 0.97


run_tests(globals())
