"""The classifiers, through the command line."""

import zipfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean, stdev

import studies
from studies import simulate, write
from support import cli, holds, project_tool, read_csv, run_tests, shared, write_log, write_table

NAMES = ("svm", "random-forest", "naive-bayes", "knn")
QUICK = ("--repeats=1", "--trees=20", "--no-importance")


def classify(rows, *flags, more=(), status=0, out="out"):
    write("t.csv", rows, *more)
    return cli("classify", "t.csv", "--label=mood", *flags, "--overwrite", "--out", out, status=status)


def scores(out="out"):
    return {row["classifier"]: float(row["balanced_accuracy"]) for row in read_csv(f"{out}/scores.csv")}


def balanced_accuracy(rows, given):
    """Of rows of predictions.csv: each class's recall, averaged over folds and then classes."""
    cells = {}
    for row, predicted in zip(rows, given):
        cells.setdefault(row["label"], {}).setdefault(row["fold"], []).append(predicted == row["label"])
    return mean(mean(map(mean, folds.values())) for folds in cells.values())


def test_predictions_are_those_of_scikit_learn():
    """peer.py made the expected files. Forests draw differently, and tuning there averages folds."""
    for protocol, flag in {"default": "--repeats=1", "published": "--as-published"}.items():
        classify(studies.awkward(), flag, "--no-importance")
        ours = read_csv("out/predictions.csv")
        theirs = read_csv(Path(__file__).with_name("data") / f"awkward.{protocol}.csv")
        assert [row["fold"] for row in ours] == [row["fold"] for row in theirs]
        for name in NAMES:
            agreement = mean(a[name] == b[f"{name}-same-parameters"] for a, b in zip(ours, theirs))
            assert agreement >= (0.85 if name == "random-forest" else 1), (protocol, name, agreement)
            folds = [float(r["balanced_accuracy"]) for r in read_csv("out/fold-scores.csv") if r["classifier"] == name]
            expected = balanced_accuracy(ours, [row[name] for row in theirs])
            assert abs(scores()[name] - expected) < stdev(folds), (protocol, name, expected)


def test_every_score_follows_from_the_exported_predictions():
    classify(studies.awkward(), "--trees=20")
    rows, found = read_csv("out/predictions.csv"), {r["classifier"]: r for r in read_csv("out/scores.csv")}
    sizes = Counter(row["label"] for row in rows)
    for name in NAMES:
        counts, f1 = Counter((row["label"], row[name]) for row in rows), 0
        for line in read_csv(f"out/{name}/classes.csv")[:-1]:
            c = line["class"]
            n_given = sum(counts[truth, c] for truth in sizes)
            expected = {f"predicted_{given}": counts[c, given] / 3 for given in sizes}
            expected |= {"precision": counts[c, c] / n_given, "recall": counts[c, c] / sizes[c]}
            assert all(abs(float(line[key]) - value) < 1e-9 for key, value in expected.items()), line
            f1 += 2 * counts[c, c] / (n_given + sizes[c]) * sizes[c] / len(rows)
        repeats = [[row for row in rows if row["repeat"] == n] for n in "123"]
        repeats = [balanced_accuracy(own, [row[name] for row in own]) for own in repeats]
        expected = {"f1_weighted": f1, "balanced_accuracy": mean(repeats), "balanced_accuracy_sd": stdev(repeats)}
        assert all(abs(float(found[name][key]) - value) < 1e-9 for key, value in expected.items()), name
        ranked = read_csv(f"out/{name}/importance.csv")
        assert {row["feature"] for row in ranked[:3]} == {"f0", "f1", "f2"}, ranked
        assert [(r["feature"], r["importance"]) for r in ranked if r["feature"] == "f6"] == [("f6", "")]
    assert abs(float(found["majority-baseline"]["accuracy"]) - max(sizes.values()) / len(rows)) < 1e-9
    assert len({(row["repeat"], row["writer"], row["fold"]) for row in rows}) == 3 * 30


def test_labels_of_the_writer_alone_and_shuffled_labels_score_at_chance():
    for design in ({"by_writer": True, "writer_sd": 3}, {"shares": (3, 1)}):
        found, n_claims = [], 0
        for seed in range(12):
            n_claims += "was predicted better" in classify(simulate(40, effect=0, seed=seed, **design), *QUICK)
            found.append(scores())
        assert n_claims <= 1
        for name in NAMES:
            own = [run[name] for run in found]
            assert abs(mean(own) - 0.5) < 3 * stdev(own) / len(own) ** 0.5, (design, name, own)


def test_the_plain_protocol_recognises_writers_and_says_so():
    rows = simulate(effect=0, by_writer=True, writer_sd=4)
    holds(classify(rows, *QUICK, "--protocol=plain"), "both training and testing")
    assert scores()["knn"] > 0.9
    holds(classify(rows, *QUICK, "--writer="), "same “writer” were used for both")
    holds(classify(rows, *QUICK, "--as-published"), "As published", "By default folds are by writer")
    holds(Path("out/report.txt").read_text(), "plain stratified 10-fold", "not scaled")


def test_a_seed_gives_one_result_on_any_number_of_threads():
    def run(out, *flags):
        classify(studies.awkward(), "--trees=20", "--repeats=2", *flags, out=out)
        return {path.relative_to(out): path.read_bytes() for path in Path(out).rglob("*.csv")}

    assert run("a", "--threads=1") == run("b", "--threads=5") != run("c", "--seed=2")


def test_new_sessions_get_labels():
    rows = simulate(effect=5)
    truth = [row[1] for row in rows]
    new = [[*row[2:], row[0]] for row in rows[:6]] + [[*[""] * 6, "w"]]
    write_table("new.csv", [row[::-1] for row in new], ["writer", *(f"f{i}" for i in range(5, -1, -1))])
    for row in rows[-4:]:
        row[1] = ""
    holds(classify(rows, *QUICK, "--new-table=new.csv"), "1 row to label has no value")
    found = read_csv("out/new-labels.csv")
    for column in ("predicted", *(f"predicted_{name}" for name in NAMES)):
        assert [row[column] for row in found] == [*truth[-4:], *truth[:6], ""], column
    assert [(row["origin"], row["row"]) for row in found[3:5]] == [("data", "96"), ("new-table", "1")]

    for names in (["row", "origin"], ["predicted", "label"]):
        write_table("named.csv", [row[:4] for row in rows], ["writer", "mood", *names])
        cli("classify", "named.csv", "--label=mood", *QUICK, "--out", names[0])
        assert [row["predicted"] for row in read_csv(f"{names[0]}/new-labels.csv")] == truth[-4:]

    write_table("short.csv", [[1, 2]], ["f0", "f1"])
    holds(classify(rows, "--new-table=short.csv", status=1), "“short.csv”", "lacks “f2”")
    holds(classify(rows, "--new-table=absent.csv", status=1), "“absent.csv”")
    holds(classify(rows, f"--new-table={write_log('a.idfx', 'a', 'one two')}", status=1), "Compute their features")


def test_repeats_give_the_papers_tables():
    rows = simulate(n_each=8)
    for i, row in enumerate(rows):
        row += ["" if i % 7 == 0 else row[1], int(row[2] + row[3] > 0), ("absolute", "relative")[i // 4 % 2]]
    more = ("L1", "L2", "values")
    holds(classify([r[:-1] for r in rows], *QUICK, "--for-each-outcome=L1,L2", "--as-published", more=more[:-1]), "for “L2”")
    holds(Path("out/report.txt").read_text().split("“L1” was")[0], "both training and testing")
    table = read_csv("out/classes-svm.csv")
    assert [(row["outcome"], row["class"]) for row in table[:3]] == [("L1", "high"), ("L1", "low"), ("L1", "Weighted average")]
    assert (table[2]["n"], table[5]["n"]) == ("164", "192")
    assert read_csv("out/L1/svm/tuning.csv")[0]["features"] == "6", "a label is no feature"

    write("new.csv", rows[:6], *more)
    classify(rows, *QUICK, "--for-each=values", "--new-table=new.csv", more=more)
    assert [row["values"] for row in read_csv("out/scores.csv")] == 5 * ["absolute"] + 5 * ["relative"]
    assert [row["row"] for row in read_csv("out/relative/new-labels.csv")] == ["5", "6"]
    classify(rows, *QUICK, "--for-each=values", "--for-each-outcome=L1,L2", more=more, out="grid")
    parts = [next(iter(row.values())) for row in read_csv("grid/classes-svm.csv")[::3]]
    assert parts == ["absolute:L1", "absolute:L2", "relative:L1", "relative:L2"]


def test_absolute_and_relative_values_are_never_mixed():
    rows = simulate(12, 8)
    for i, row in enumerate(rows):
        row += [1 + i // 2 % 2, ("absolute", "relative")[i // 4 % 2]]
        row[2] += 20 * (row[1] == "low" and row[-2:] == [2, "relative"])
    more, flags = ("topic", "values"), (*QUICK, "--classifiers=naive-bayes")
    classify(rows, *flags, more=more)
    classify(rows, *flags, "--for-each=values", more=more, out="asked")
    assert read_csv("out/scores.csv") == read_csv("asked/scores.csv")

    write("new.csv", rows[:8], *more)
    holds(classify(rows, *flags, "--for-each=topic", "--new-table=new.csv", more=more), "%, for “2:relative” (Naive Bayes)")
    assert [(row["topic"], row["values"]) for row in read_csv("out/scores.csv")[::2]] == [
        (topic, values) for topic in "12" for values in ("absolute", "relative")
    ]
    assert [row["row"] for row in read_csv("out/2/relative/new-labels.csv")] == ["7", "8"]
    assert "constant: “topic”" not in Path("out/report.txt").read_text(), "the topic is no feature"


def test_a_label_that_mentions_people_is_not_the_writer():
    write_table("t.csv", [[row[1], row[0], *row[2:4]] for row in simulate(by_writer=True)], ("participant_group", "writer", "x", "y"))
    for flags in ([], ["--label=participant_group"]):
        holds(cli("classify", "t.csv", *QUICK, *flags, "--overwrite", "--out=out"), "“writer” was taken", "“participant_group” was")


def test_what_cannot_be_done_names_its_cause():
    rows = simulate()
    for changed, cause in [
        ([[r[0], "low", *r[2:]] for r in rows], "only the class “low”"),
        ([["w", *r[1:]] for r in rows], "one writer’s"),
        ([["", *r[1:]] for r in rows], "names no writer"),
        ([[r[0], "", *r[2:]] for r in rows], "No row has both"),
        ([[r[0], r[2], *r[2:]] for r in rows], "at most 20 classes"),
        ([[*r[:2], 1, ""] for r in rows], "constant or empty"),
        ([[r[0], "high" if r[0] == "w0000" else "low", *r[2:]] for r in rows], "Only one writer has “high”"),
        ([[r[0], r[1].upper() if i == 0 else r[1], *r[2:]] for i, r in enumerate(rows)], "--letter-case"),
        (simulate(10001, 2, 2), "limit is 20000"),
    ]:
        holds(classify(changed, "--writer=writer", status=1), cause)
    holds(classify(rows, "--features=f0,f9", status=1), "no column “f9”")
    holds(classify(rows, "--most-correlation=95", status=1), "between 0 and 1")
    holds(cli("classify", write_log("a.idfx", "a", "one two"), "--out=o", status=1), "Keystroke features")


def test_what_can_be_done_still_is():
    rows = simulate(effect=2)
    for row in rows[:2]:
        row[1] = "lone"
    for row in rows[4:14]:
        row[1], row[4] = "rare", row[4] + 4
    rows[20][0], rows[21][2], rows[22][3], rows[23][2:] = "", -1e200, 1e300, [""] * 6
    said = classify([[*r, 3 if r[2] != "" else ""] for r in rows], *QUICK)
    holds(said, "Only one writer has “lone”", "Fewer writers have “rare” than 5 folds need, so there are 3 folds", "has no writer")
    holds(said, "constant: “f6”", "no value for any feature", "2 of 552 values")
    assert scores()["majority-baseline"] == 1 / 3 and min(scores()[name] for name in NAMES) > 0.6
    rows[30][4] = "1.2.3"
    holds(classify(rows, *QUICK), "“f2” was not taken as a feature", "“1.2.3” on line 32")
    holds(classify(simulate(2, 20), *QUICK), "each was a fold", "none to tune on")
    holds(classify([[*r, r[1] == "low" and 1 or 0] for r in simulate()], *QUICK), "do not overlap at all in “f6”")
    holds(classify(simulate(), *QUICK, "--least-variance=1e9"), "In 5 of 5 folds no feature")
    flags = ("--classifiers=svm,naive-bayes", "--folds=2")
    holds(classify(simulate(2501, 2, 2), *QUICK, *flags), "SVM was left out")


def test_small_tables_of_any_shape_are_scored_or_refused():
    random = Random(1)
    for _ in range(25):
        cells = random.choice([["", 0, 1], [0, 0, 0, 1e-300, 1e90], [-1, 0.5, 2, 3]])
        rows = [[f"w{random.randrange(5)}", random.choice("aabbc"), *random.choices(cells, k=3)] for _ in range(random.randint(14, 24))]
        classify(rows, "--trees=10", "--repeats=2", random.choice(["--no-scale", "--as-published", "--folds=2"]))
        for row in read_csv("out/scores.csv"):
            low, score, high = (float(row["balanced_accuracy" + end]) for end in ("_lower", "", "_upper"))
            assert 0 <= low <= score + 1e-12 and score - 1e-12 <= high <= 1, row


def test_a_project_keeps_its_classifiers_and_shares_no_names():
    rows = [[f"Secret{row[0]}", "" if i < 3 else row[1], *row[2:]] for i, row in enumerate(simulate())]
    write("t.csv", rows)
    write("Secret.csv", rows[:2])
    script = ["data", "t.csv", "analysis", "classify", "trees=10", f"new-table={Path('Secret.csv').absolute()}"]
    project_tool(*script, "use", "new-labels", "save", "p.interkey")
    project_tool("open", "p.interkey", "anonymise", "shared.interkey")
    for project, n_new in {"p": 5, "shared": 3}.items():
        cli("run", f"{project}.interkey", "--out", project)
        assert len(read_csv(next(Path(project).rglob("new-labels.csv")))) == n_new
    assert len({next(Path(out).rglob("scores.csv")).read_text() for out in ("p", "shared")}) == 1
    with zipfile.ZipFile("shared.interkey") as archive:
        assert not any(b"Secret" in archive.read(name) for name in archive.namelist())
    write("t.csv", rows[3:])
    project_tool(*script, "use", "new-labels", "share", "without-new-rows.interkey")


def test_real_features_are_known_by_name():
    table = shared("reference/expected/keylogjs.features.csv")
    rows = [{**row, "age": 20 + i} for i, row in enumerate(read_csv(table))]
    write_table("t.csv", [row.values() for row in rows], rows[0])
    holds(cli("classify", "t.csv", "--label=task", "--out=out"), "and not “age”", "was predicted better")
    assert len(read_csv("out/svm/importance.csv")) == 51


def test_the_verdict_agrees_with_every_interval():
    verdicts = set()
    for seed in range(12):
        said = classify(simulate(13, 2, effect=0.5 + seed / 5, seed=seed), *QUICK)
        above = any(float(row["balanced_accuracy_lower"]) > 0.5 for row in read_csv("out/scores.csv"))
        assert above == ("not predicted clearly" not in said), said
        verdicts.add(above)
    assert len(verdicts) == 2


def test_a_surer_classifier_outweighs_a_higher_score():
    logs = shared("data/logs/keylogjs")
    cli("features", logs / "logs", "--roster", logs / "roster.csv", "--values=relative", "-o", "f")
    said = cli("classify", "f/features.csv", "--label=task", "--no-importance", "-o", "out")
    holds(said, "has the highest score")
    assert "not predicted clearly" not in said


def test_unlabelled_rows_are_counted():
    rows = simulate()
    rows[0][1] = rows[5][1] = ""
    holds(classify(rows, *QUICK), "2 rows have no “mood”, and were left out of training")


run_tests(globals())
