"""Stability and context, from the command line and in projects."""

import math
import statistics
import zipfile
from pathlib import Path
from random import Random

from support import cli, holds, project_tool, read_csv, run_tests, shared, simulate, write_log, write_table

HEADER = ("student", "school", "grade", "genre", "meanLogPause", "sdLogPause", "words")


def pupils(n=24):
    """School b pauses 50% longer, and nothing else has an effect."""
    random = Random(3)
    return [
        [f"name{i}", "ab"[i % 2], 7 + i // 2 % 2, genre]
        + [random.gauss(own + i % 2 * math.log(1.5), 0.1), random.random(), random.gauss(own, 0.3)]
        for i, own in enumerate(random.gauss(5, 0.1) for _ in range(n))
        for genre in "xyzxy"[: 3 + i % 3]
    ]


def run(command, rows, *options, header=HEADER):
    """What was printed, and the rows of the main table."""
    said = cli(command, write_table("t.csv", rows, header), *options, "--overwrite", "-o", "out")
    return " ".join(said.split()), read_csv("out/icc.csv" if command == "stability" else "out/effects.csv")


def pick(rows, **wanted):
    (row,) = [row for row in rows if all(row[name] == value for name, value in wanted.items())]
    return row


def near(text, value, tolerance=1e-7):
    assert math.isclose(float(text), float(value), rel_tol=tolerance), (text, value)


def test_iccs_of_real_data_equal_lme4():
    cli("stability", shared("reference/expected/mood-probes.features.csv"), "--writer", "participant", "-o", "out")
    expected = read_csv(shared("reference/expected/mood-probes.icc.csv"))
    assert len(expected) == 6
    for row in expected:
        for name in ("icc", "var_writer", "var_residual"):
            near(pick(read_csv("out/icc.csv"), feature=row["feature"])[name], row[name], 1e-5)


def test_a_zero_a_failure_and_bad_features_are_told_apart():
    header = ("writer", "good", "zero", "age", "constant", "empty", "once", "slip")
    rows = [[f"w{w}", w + s, s, 0.1 * w, 0.3, "", w if s == 0 else "", w or "?!"] for w in range(5) for s in range(3)]
    said, found = run("stability", rows, "--features", ",".join(header[1:]), header=header)
    holds(said, "“constant” has a constant value", "“empty” has no values", "“once” has no writer with enough")
    holds(said, "1 feature of 2 is at least", "1 ICC is exactly 0", "REML fails for “age”", "“slip” has text")
    good, zero, age, *rest = [pick(found, feature=name) for name in header[1:]]
    near(good["icc"], (7.5 - 1) / (7.5 + 2))
    assert (good["fit"], good["band"], good["sessions_needed"]) == ("REML", "high", "2")
    assert (zero["fit"], zero["icc"], zero["lower"], zero["sessions_needed"]) == ("zero", "0", "0", "")
    assert (age["fit"], age["icc"], age["lower"]) == ("ANOVA", "1", "")
    assert all(row["icc"] == row["fit"] == "" != row["not_fitted"] for row in rest)
    (counts,) = read_csv("out/cohorts.csv")
    assert [counts[name] for name in ("n_writers", "n_sessions", "at_zero", "no_estimate")] == ["5", "15", "1", "4"]
    assert [row["feature"] for row in read_csv("out/above-zero.csv")] == ["age", "good"]


def test_cohorts_and_repeats_equal_separate_runs():
    rows = pupils() + [["single", "a", 7, "x", 9, 9, 9], ["alone", "c", 7, "x", 9, 9, 9], ["", "a", 7, "x", 9, 9, 9]]
    alone = run("stability", [row for row in rows[:-3] if row[1:3] == ["a", 7]], "--features", "words")[1][0]
    said, found = run("stability", rows, "--cohort", "school,grade")
    holds(said, "2 sessions are left out", "1 row has no “student”", "“c:7” has fewer than two writers")
    assert len(found) == 5 * 3
    near(pick(found, feature="words", school="a", grade="7", cohort="a:7")["upper"], alone["upper"])
    said, found = run("stability", rows, "--cohort", "grade", "--for-each", "school")
    holds(said, "“c” was left out. No writer")
    near(pick(found, feature="words", school="a", cohort="7")["upper"], alone["upper"])
    assert Path("out/forest.pdf").exists() and Path("out/heat-map.pdf").exists()


def test_effects_references_percentages_and_adjustment():
    said, found = run("context", pupils(), "--factors", "school,genre,grade")
    holds(said, "“meanLogPause” is", "higher at school[b] than at school[a]")
    assert [row["term"] for row in found[:4]] == ["school[b]", "genre[y]", "genre[z]", "grade[8]"]
    effect = pick(found, feature="meanLogPause", term="school[b]")
    near(effect["percent"], 100 * math.expm1(float(effect["estimate"])))
    assert float(effect["percent_lower"]) < 50 < float(effect["percent_upper"])
    assert {row["feature"] for row in found if row["percent"]} == {"meanLogPause"}
    assert effect in read_csv("out/significant-school.csv")
    genre = sorted((row for row in found if row["term"] == "genre[y]"), key=lambda row: float(row["p"]))
    for rank, row in enumerate(genre):
        near(row["p"], 2 * statistics.NormalDist().cdf(-abs(float(row["estimate"]) / float(row["se"]))))
        near(row["p_bh"], min(float(genre[i]["p"]) * 3 / (i + 1) for i in range(rank, 3)))
    means = read_csv("out/marginal-means.csv")

    options = ["--reference", "school[b],y", "--logs", "words,sdLogPause", "--as-published", "--q", "0.5"]
    turned = run("context", pupils(), "--factors", "school,genre,grade", *options)[1]
    near(pick(turned, feature="meanLogPause", term="school[a]")["z"], -float(effect["z"]))
    assert {row["term"] for row in turned} == {"school[a]", "genre[x]", "genre[z]", "grade[8]"}
    assert {row["feature"] for row in turned if row["percent"]} == {"meanLogPause", "words"}
    assert all((row["significant"] == "yes") == (float(row["p"]) <= 0.5) for row in turned)
    for row in means:
        near(pick(read_csv("out/marginal-means.csv"), feature=row["feature"], level=row["level"])["se"], row["se"])


def test_aliased_and_idle_factors_are_named():
    plain = run("context", pupils(), "--factors", "school,genre", "--features", "words")[1]
    rows = [[*row, row[1].upper() + "ton", "2024", "" if row[3] == "x" else row[6]] for row in pupils()]
    options = ["--factors", "school,town,year,genre", "--features", "words,gaps"]
    said, found = run("context", rows, *options, header=(*HEADER, "town", "year", "gaps"))
    holds(said, "“town[Bton]” is aliased with “school[b]”", "“year” has only the level “2024”")
    holds(said, "“genre[y]” has no estimate for “gaps”")
    for row in plain:
        near(pick(found, feature="words", term=row["term"])["estimate"], row["estimate"])
    assert pick(found, feature="words", term="town[Bton]")["remark"] == "aliased"
    assert pick(found, feature="words", term="school[b]")["remark"] == "includes an aliased term"
    assert [row["term"] for row in found if row["feature"] == "gaps" and row["p"]] == ["school[b]"]
    means = read_csv("out/marginal-means.csv")
    assert [row["level"] for row in means if row["feature"] == "gaps" and row["mean"]] == ["2024", "y", "z"]
    holds(run("context", pupils(2), "--factors", "school")[0], "too few writers to tell them from the factors")


def test_odd_tables_give_an_estimate_or_a_reason():
    random = Random(5)
    cells = [["", 0, 1], [0.1], [1e308, -1e308, 1e-308, 0], [1, 2, 3, 4.5, ""]]
    for trial in range(16):
        rows = [[writer, "a", "x", 1, 2, 3, 4] for writer in "pp"] + [
            [random.choice(["p", "q", "r", ""]), random.choice("ab"), random.choice("xyz")]
            + [random.choice(own) for own in cells]
            for _ in range(trial * 2)
        ]
        header = ("writer", "one", "two", "f", "g", "h", "i")
        repeat = random.choice([[], ["--for-each", "one"]])
        for row in run("stability", rows, "--cohort", "two", *repeat, header=header)[1]:
            assert (row["fit"] in ("REML", "zero")) != (row["not_fitted"] != ""), (trial, row)
            assert row["not_fitted"] or 0 <= float(row["lower"]) <= float(row["icc"]) < float(row["upper"]) <= 1
        for row in run("context", rows, "--factors", "one,two", *repeat, header=header)[1]:
            assert 0 <= float(row["p"]) <= 1 and row["p_bh"] if row["p"] else row["remark"], (trial, row)


def test_refusals_name_their_cause():
    write_table("t.csv", pupils(), HEADER)
    for words, cause in [
        ("stability --writer words", "No writer in “words” has 2 sessions"),
        ("context --writer words --factors school", "No writer in “words” has 2 sessions"),
        ("stability --writer student --cohort school,student", "names the writers"),
        ("stability --reliability 80", "between 0 and 1"),
        ("context", "Choose the columns"),
        ("context --factors school --reference a,b", "only one reference level"),
        ("context --factors words,sdLogPause", "at most 100 terms"),
    ]:
        holds(" ".join(cli(*words.split(), "t.csv", "-o", "out", status=1).split()), cause)


def test_versions_are_never_mixed_and_families_stand_together():
    header = (*HEADER[:4], "di_1Dur[0]", "BACKSPACE", "di_1D2D[0]")
    alone = run("stability", pupils(), header=header)[1]
    rows = [[*row, "absolute"] for row in pupils()] + [[*row[:4], 0, 0, 0, "relative"] for row in pupils()]
    found = run("stability", rows, "--by-family", header=(*header, "values"))[1]
    assert [row["feature"] for row in found[:3]] == ["di_1Dur[0]", "di_1D2D[0]", "BACKSPACE"]
    assert all(pick(found, feature=row["feature"], values="absolute")["icc"] == row["icc"] for row in alone)
    median = statistics.median(float(row["icc"]) for row in found[:2])
    near(read_csv("out/absolute/families.csv")[0]["median_icc"], median)


def test_writers_estimates_serve_as_features():
    write_table("iki.csv", simulate())
    cli(*"fit iki.csv --model text-mixture --interval iki --writer writer --by task --draws 100 --no-loo -o fit".split())
    cli("context", "fit/text-mixture/writers.csv", "--factors", "cell", "-o", "out")
    found = read_csv("out/effects.csv")
    assert not any(row["feature"] == "n" or row["feature"].endswith(("_lower", "_upper")) for row in found)
    assert "hesitation" in found[0]["feature"] and float(found[0]["z"]) > 3


def test_rows_that_share_a_session_are_warned_of():
    rows = [[*row, i // 2] for i, row in enumerate(pupils())]
    holds(run("stability", rows, "--features", "words", header=(*HEADER, "session"))[0], "some share their “session”")


def test_percentages_need_values_above_zero():
    for change in (lambda i, x: x - 5, lambda i, x: x if i else 0):
        rows = [[*row[:4], change(i, row[4]), *row[5:]] for i, row in enumerate(pupils())]
        said, found = run("context", rows, "--factors", "school")
        holds(said, "No percentages are given for “meanLogPause”")
        holds(pick(found, feature="meanLogPause")["remark"], "0 or less")
        assert not any(row["percent"] or row["percent_upper"] for row in found)
        found = run("context", rows, "--factors", "school", "--logs", "meanLogPause")[1]
        assert pick(found, feature="meanLogPause")["percent"]


def test_factor_tests_equal_the_anova_of_a_balanced_design():
    random = Random(2)
    values = [[own + random.gauss(task, 1) for task in range(3)] for own in (random.gauss(0, 3) for _ in range(12))]
    rows = [[f"w{w}", w % 4, task, value] for w, own in enumerate(values) for task, value in enumerate(own)]
    said = run("context", rows, "--factors", "school,task", header=("writer", "school", "task", "x"))[0]
    holds(said, "1 feature of 1 varies with “task”.")
    means, tasks = [statistics.mean(own) for own in values], [statistics.mean(own) for own in zip(*values)]
    schools = [means[school::4] for school in range(4)]
    between = 3 * statistics.variance(map(statistics.mean, schools)) / statistics.mean(map(statistics.variance, schools))
    error = sum((x - means[w] - tasks[t] + statistics.mean(means)) ** 2 for w, own in enumerate(values) for t, x in enumerate(own))
    school, task = read_csv("out/factor-tests.csv")
    assert [row[name] for row in (school, task) for name in ("df", "df_residual")] == ["3", "8", "2", "22"]
    near(school["f"], between, 1e-5)
    near(task["f"], 12 * statistics.variance(tasks) / (error / 22), 1e-5)
    near(task["p_bh"], 2 * (1 + float(task["f"]) / 11) ** -11)


def test_noise_seldom_makes_a_headline():
    random, n_announced = Random(7), 0
    for _ in range(20):
        rows = [
            [f"w{w}", w % 8, w // 8 % 4, *(random.gauss(mean, 1) for mean in own)]
            for w, own in enumerate([random.gauss(0, 1) for _ in range(4)] for _ in range(64))
            for _ in range(3)
        ]
        said = run("context", rows, "--factors", "school,grade", header=("writer", "school", "grade", *"abcd"))[0]
        n_announced += "No effect of context was found" not in said
    assert n_announced <= 3, n_announced


def test_what_misleads_is_warned_of():
    rows, header = [[*row, "relative"] for row in pupils(8)], (*HEADER, "values")
    holds(run("context", rows, "--factors", "genre", header=header)[0], "baseline subtracted")
    said = run("stability", rows, header=header)[0]
    holds(said, "baseline subtracted", "as few as 8 writers", "sessions differ in “genre”,")
    said = run("stability", [row for row in pupils(30) if row[3] == "x"] * 2)[0]
    assert not any(words in said for words in ("baseline", "as few as", "sessions differ in"))


def test_features_that_are_gone_or_spoilt_are_named():
    rows = pupils()
    rows[3][6] = "absent"
    for command, role in [("stability", "--cohort"), ("context", "--factors")]:
        said, found = run(command, rows, role, "grade", "--features", "old,older")
        holds(said, "guessed again", "“absent”")
        assert {row["feature"] for row in found} == set(HEADER[4:])
        said, found = run(command, rows, role, "grade", "--features", "old,sdLogPause")
        holds(said, "“old” is not in the data")
        assert {row["feature"] for row in found} == {"sdLogPause"}
        holds(cli(command, "t.csv", role, "grade", "--features", "wrods", "-o", "no", status=1), "no column")


def test_a_measurement_as_a_factor_is_named():
    for measure in (lambda i, row: i / 4, lambda i, row: int(row[0][4:]) / 4):
        write_table("t.csv", [[*row, measure(i, row)] for i, row in enumerate(pupils(8))], (*HEADER, "age"))
        said = " ".join(cli("context", "t.csv", "--factors", "age", "-o", "out", status=1).split())
        holds(said, "The factor “age” has", "“0.25”")


def test_figures_explain_themselves_and_headlines_name_plainly():
    header = (*HEADER[:4], "di_1Dur[0]", "noise", "words", "age")
    rows = [[*row, row[0][4:]] for row in pupils()]
    said = run("stability", rows, "--features", "di_1Dur[0],age", header=header)[0]
    assert "The highest is" in said and "for “di_1Dur[0]”" not in said
    steps = ["data", "t.csv", "analysis", "context", "factors=school", "analysis", "stability"]
    project_tool(*steps, "save", "a.interkey")
    with zipfile.ZipFile("a.interkey") as archive:
        content = b"".join(archive.read(member) for member in archive.namelist())
    for words in ("At zero", "By ANOVA", "Moderate", "Only significant effects have colour"):
        assert f'"{words}"'.encode() in content, words


def test_logs_are_sent_to_the_features():
    for command in ("stability", "context"):
        said = cli(command, write_log("a.idfx", "a", "one two"), "-o", "out", status=1)
        holds(" ".join(said.split()), "Keystroke features")


def test_writers_are_guessed_as_in_a_comparison():
    rows = [[f"s{i}", f"s{i}", row[0], row[1], row[6]] for i, row in enumerate(pupils())]
    header = ("session", "writer", "participant", "school", "words")
    assert run("stability", rows, header=header)[1][0]["n_writers"] == "24"


def test_a_project_keeps_the_figures_and_a_shared_copy_no_names():
    write_table("t.csv", pupils(), HEADER)
    steps = ["data", "t.csv", "analysis", "context", "factors=school", "reference=school[b]"]
    project_tool(*steps, "analysis", "stability", "cohort=grade", "save", "a.interkey", "anonymise", "b.interkey")
    project_tool("open", "a.interkey", "save", "c.interkey")
    for name in "abc":
        with zipfile.ZipFile(f"{name}.interkey") as archive:
            content = b"".join(archive.read(member) for member in archive.namelist())
        assert content.count(b'"of-table"') == 6 and content.count(b'"tiles"') == 2
        assert (b"name11" in content) == (name != "b")


run_tests(globals())
