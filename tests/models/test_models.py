"""Items, lags, covariates, contrasts, priors and checks, through the command line."""

import subprocess
import zipfile
from math import exp, log, pi, sqrt
from pathlib import Path
from statistics import correlation, mean

from support import cli, holds, project_tool, read_csv, run_tests, write_table

COPY = read_csv(Path(__file__).with_name("data") / "copy.csv")
SMALL = [row for row in COPY if row["writer"] <= "w06" and int(row["position"]) <= 8]
SHORT = ("--chains", 1, "--warmup", 60, "--draws", 60)


def write(rows, path="t.csv"):
    return write_table(path, [list(row.values()) for row in rows], header=list(rows[0]))


def fit(rows, model, *options, status=0, sampling=SHORT):
    columns = ("--interval", "iki", "--writer", "writer", "--model", model)
    return cli("fit", write(rows), *columns, *sampling, *options, "--out", "out", status=status)


def table(model, name):
    return read_csv(f"out/{model}/{name}.csv")


def read_pdf(path):
    return subprocess.check_output(["pdftotext", path, "-"], text=True)


def column(rows, name):
    return [float(row[name]) for row in rows]


def assert_near(actual, expected, tolerance=1e-9):
    assert abs(float(actual) - expected) <= tolerance * max(1, abs(expected)), (actual, expected)


def assert_lags(rows, previous, *options):
    """The same lags give the same draws."""
    fit(rows, "copy-ar", "--no-loo", *options)
    found = table("copy-ar", "summary")
    given = [{**row, "before": value} for row, value in zip(rows, previous, strict=True)]
    rest = [option for option in options if option not in ("--lag", "kept")]
    fit(given, "copy-ar", "--no-loo", "--previous", "before", *rest)
    assert found == table("copy-ar", "summary")


def rows_of(intervals, **columns):
    names = ("iki", *columns)
    return [dict(zip(names, values)) for values in zip(intervals, *columns.values(), strict=True)]


def test_the_lag_is_the_true_neighbour_within_a_writer_and_condition():
    rows = rows_of(
        [100, 200, 300, 110, 0, 120, 130, 210, 140, 310, "", 220],
        writer="abaaaaababbb",
        task="xxyxxxxxxxxx",
        size=[1, 2, 3, 4, 5, 6, "", 8, 9, 1, 2, 3],
    )
    options = ("--by", "task", "--covariates", "size")
    assert_lags(rows, ["", "", "", 100, "", "", "", 200, 130, 210, "", ""], *options)
    assert_lags(rows, ["", "", "", 100, "", 110, "", 200, 120, 210, "", 310], *options, "--lag", "kept")
    assert_lags(rows, ["", "", 100, 300, "", "", "", 200, 130, 210, "", ""], *options, "--sequence", "writer")


def test_sessions_components_and_windows_start_sequences():
    rows = rows_of(
        [100, 150, 200, 250, 300, 350, 400, 450, 120, 170],
        writer="aaaaaaaabb",
        session="1111111233",
        component="xxyyxxxxxx",
        location="pqpqpqpqpq",
        causes=["", "", "", "click", "", "click+window", "", "", "", ""],
        start_ms=range(10),
    )
    assert_lags(rows, ["", 100, "", 200, "", "", 350, "", "", 120], "--by", "location")


def test_writers_who_share_a_session_number_keep_their_own_lags():
    rows = rows_of([100, 200, 110, 210, 120, 220], writer="ababab", session="111111", start_ms=range(6))
    assert_lags(rows, ["", "", 100, 200, 110, 210])


def test_items_of_any_name_are_hidden_in_shared_copies_and_stay_apart():
    write([{**row, "unit": ["Zq", "zq", "qz"][int(row["position"]) % 3]} for row in SMALL])
    analysis = "analysis fit interval=iki writer=writer item=unit model=copy-lmm letter-case=same draws=60".split()
    project_tool("data", "t.csv", *analysis, "share", "a.interkey", "anonymise", "b.interkey")
    for name in ("a", "b"):
        with zipfile.ZipFile(f"{name}.interkey") as archive:
            texts = [archive.read(entry) for entry in archive.namelist() if entry.endswith((".json", ".txt"))]
        assert not any(b"Zq" in text for text in texts)
        cli("run", f"{name}.interkey", "--out", name)
        assert any("made 3 items" in path.read_text() for path in Path(name).rglob("report.txt"))


def test_a_shared_speed_is_not_reported_as_a_difference():
    holds(fit(SMALL, "custom", "--terms", "lag", "--by", "task"), "cannot compare them")


def test_a_column_of_neighbours_is_used_unasked():
    rows = [{**row, "interval": row["iki"], "previous_interval": row["frequency"]} for row in SMALL]
    for interval, is_used in [("interval", True), ("iki", False)]:
        fit(rows, "copy-ar", "--interval", interval)
        assert ("column “previous_interval”" in Path("out/report.txt").read_text()) == is_used


def test_only_positions_absorb_the_first_lag():
    for item, has_indicator in [("position", False), ("bigram", True)]:
        fit(SMALL, "copy-ar", "--item", item, "--by", "task")
        names = [row["parameter"] for row in table("copy-ar", "summary")]
        assert ("first" in names) == has_indicator, names


def test_items_are_nested_in_components():
    rows = [{**row, "component": row["task"]} for row in SMALL]
    fit(rows, "copy-lmm", "--item", "position")
    holds(Path("out/report.txt").read_text(), "within each component made 16 items")


def test_terms_with_nothing_to_estimate_are_named():
    rows = [{**row, "flat": 3, "each": number} for number, row in enumerate(SMALL)]
    for options, words in [
        (("--covariates", "frequency,flat"), "The covariate “flat” is 3 in every interval"),
        (("--covariates", "iki"), "“iki” has two roles"),
        (("--previous", "iki"), "both the intervals and those before"),
        (("--item", "flat"), "“flat” has a single level"),
        (("--item", "each"), "No item of column “each”"),
        (("--item", "writer"), "“writer” has two roles"),
        (("--sequence", "each"), "no lag to fit"),
        (("--priors", "sigma ~ Normal(0, -1)"), "“sigma ~ Normal(0, -1)” is refused"),
        (("--rope", "-1"), "ROPE"),
    ]:
        holds(fit(rows, "copy-ar", *options, status=1), words)
    assert not Path("out/copy-ar").exists()


def test_settings_without_effect_are_named():
    options = ("--item", "position", "--terms", "lag", "--priors", "phi ~ Normal(0, 1)")
    text = fit(SMALL, "text-gaussian,text-lognormal", *options)
    holds(text, "“position” was not used", "custom model had no effect", "phi had no effect", "keeps its own")


def test_estimates_and_contrasts_follow_from_the_exported_draws():
    model = "copy-ar-mixture"
    fit(SMALL, model, "--item", "position", "--by", "task", "--export-draws", "--rope", 0.3)
    draws = table(model, "draws")
    assert [(row[".chain"], row[".iteration"]) for row in draws[:2]] == [("1", "1"), ("1", "2")]
    fluent = {}
    for place, task in enumerate(("easy", "hard")):
        own = [row for row in SMALL if row["task"] == task]
        lag = sum(log(float(row["iki"])) for row in own if row["position"] != "8") / len(own)
        beta = column(draws, f"beta[{task}]")
        fluent[task] = mean(exp(b + phi * lag) for b, phi in zip(beta, column(draws, "phi")))
        assert_near(table(model, "estimates")[place]["fluent_ms"], fluent[task])
        assert_near(table(model, "estimates-lag-0")[place]["fluent_ms"], mean(map(exp, beta)))

    natural = {row["quantity"]: row for row in table(model, "contrasts")}
    assert natural["fluent_ms"]["contrast"] == "hard − easy"
    assert_near(natural["fluent_ms"]["difference"], fluent["hard"] - fluent["easy"])
    modelled = {row["parameter"]: row for row in table(model, "bayes-factors")}
    logits = [[log(p / (1 - p)) for p in column(draws, f"theta[{task}]")] for task in ("easy", "hard")]
    gaps = [hard - easy for easy, hard in zip(*logits)]
    assert_near(modelled["logit theta"]["difference"], mean(gaps))
    assert_near(modelled["logit theta"]["in_rope"], mean(abs(gap) < 0.3 for gap in gaps))
    for name, multiple in [("beta", 20), ("delta", 1), ("logit theta", 4)]:
        assert_near(modelled[name]["prior_density"], 1 / sqrt(multiple * pi), 1e-5)


def test_two_factors_give_main_and_simple_effects_and_their_interaction():
    spell = ("no", "yes")
    rows = [
        {**row, "late": spell[int(row["position"]) > 4], "hard": spell[row["task"] == "hard"]}
        for row in SMALL
    ]
    fit(rows, "text-lognormal", "--by", "hard,late")
    found = table("text-lognormal", "bayes-factors")
    assert [row["effect"] for row in found] == 2 * ["main"] + 4 * ["simple"] + ["interaction"]
    assert found[2]["contrast"] == "hard yes − hard no at late no"
    for place, variance in [(0, 2), (2, 4), (6, 8)]:
        assert_near(found[place]["prior_density"], 1 / sqrt(2 * pi * variance))

    rows = [row for row in rows if (row["hard"], row["late"]) != ("no", "yes")]
    text = fit(rows, "text-lognormal", "--by", "hard,late", "--bayes-factor-prior", "standard")
    holds(text, "need an empty cell")
    found = table("text-lognormal", "bayes-factors")
    assert [row["contrast"] for row in found] == [
        "hard yes − hard no at late no",
        "late yes − late no at hard yes",
    ]
    assert_near(found[0]["prior_density"], 1 / sqrt(2 * pi))


def test_hesitations_keep_the_identity_of_their_rows():
    rows = [{**SMALL[0], "iki": 0}, *SMALL, SMALL[5]]
    for model in ("text-mixture", "copy-mixture"):
        fit(rows, model, "--item", "bigram", "--hesitations")
        found = table(model, "hesitations")
        assert [(r["row"], r["writer"], r["interval_ms"]) for r in found] == [
            (str(number), row["writer"], row["iki"]) for number, row in enumerate(rows[1:], 2)
        ]
        assert "bigram" not in found[0]
        found.sort(key=lambda row: float(row["interval_ms"]))
        by_length = column(found, "hesitation_probability")
        assert mean(by_length[:30]) < 0.4 and min(by_length[-5:]) > 0.9, by_length


def test_tasks_stand_side_by_side():
    model = "copy-ar-mixture"
    rows = [row for row in COPY if row["writer"] <= "w12" and (row["writer"], row["task"]) != ("w01", "easy")]
    fit(rows, model, "--item", "position", "--for-each", "task", "--no-loo")
    wide = {row["parameter"]: list(row.values())[2::3] for row in read_csv(f"out/parameters-{model}.csv")}
    assert list(read_csv(f"out/parameters-{model}.csv")[0])[2:] == [
        *(task + end for task in ("easy", "hard") for end in ("", "_lower", "_upper")),
        "reliable",
    ]
    easy, hard = (table(f"{task}/{model}", "writers") for task in ("easy", "hard"))
    for place, task in enumerate(("easy", "hard")):
        summary = {row["parameter"]: row["mean"] for row in table(f"{task}/{model}", "summary")}
        assert wide["fluent_ms"][place] == table(f"{task}/{model}", "estimates")[0]["fluent_ms"]
        assert wide["fluent_ms_lag_0"][place] == table(f"{task}/{model}", "estimates-lag-0")[0]["fluent_ms"]
        assert all(wide[name][place] == summary[name] for name in ("phi", "sigma", "sd_item"))
    found = read_csv(f"out/writer-correlations-{model}.csv")
    assert [row["quantity"] for row in found] == ["fluent_ms", "hesitation_probability", "autocorrelation"]
    for row in found:
        assert row["n"] == "11"
        assert_near(row["r"], correlation(column(easy, row["quantity"]), column(hard[1:], row["quantity"])))
    assert len(read_csv(f"out/writers-{model}.csv")) == 23
    for figure in (f"out/writers-{model}.pdf", f"out/writers-easy-hard-{model}.pdf"):
        holds(read_pdf(figure), "easy", "hard", "reliable")


def test_a_writers_interval_is_their_own():
    """It takes in their lag and a covariate that is theirs."""
    rows = [{**row, "age": int(row["writer"][1:])} for row in COPY[:256]]
    rows = [{**row, "iki": float(row["iki"]) * 1.3 ** row["age"]} for row in rows]
    fit(rows, "copy-ar", "--covariates", "age")
    for writer in table("copy-ar", "writers"):
        own = mean(log(row["iki"]) for row in rows if row["writer"] == writer["writer"])
        assert abs(log(float(writer["median_ms"])) - own) < 0.25, writer


def test_a_custom_model_is_written_out_and_takes_its_priors():
    options = ("--terms", "lag", "--covariates", "frequency", "--by", "task")
    fit(SMALL, "custom", *options, "--priors", "phi ~ normal(0.5, 0.001)")
    report = Path("out/report.txt").read_text()
    holds(report, "μ = beta + u[i] + φ[i] × lag + first × is_first + b[frequency]", "phi ~ Normal(0.5, 0.001)")
    summary = {row["parameter"]: row["mean"] for row in table("custom", "summary")}
    assert " ".join(summary) == "beta phi first b[frequency] sigma[easy] sigma[hard] sd_writer sd_phi"
    assert_near(summary["phi"], 0.5, 0.005)


def test_priors_are_shown_without_a_fit():
    narrow = "beta ~ Normal(0, 1); sigma ~ half-Normal(0, 0.01); sd_writer ~ half-Normal(0, 0.01)"
    text = fit(SMALL, "text-lognormal", "--checks", "priors", "--priors", narrow, "--for-each", "task")
    assert_near(text.split("priors alone, ")[1].split("%")[0], 50, 0.06)
    (row,) = table("easy/text-lognormal", "priors")
    assert_near(log(float(row["median_upper"])), 1.96, 0.08)
    assert not list(Path("out").rglob("summary.csv"))


def test_checks_find_a_wrong_model_and_a_wrong_prior():
    rows = [row for row in COPY if row["task"] == "easy"]
    text = fit(rows, "text-lognormal", "--checks", "all", "--priors", "beta ~ Normal(4, 0.05)")
    holds(text, "statistics beyond anything", "LOO-PIT", "may disagree about “beta”")
    observed = {row["statistic"]: float(row["observed"]) for row in table("text-lognormal", "predictive")}
    assert observed["median_ms"] == sorted(column(rows, "iki"))[len(rows) // 2 - 1]
    assert_near(observed["percent_over_2_s"], 100 * mean(x > 2000 for x in column(rows, "iki")))
    highest = table("text-lognormal", "pareto-k")[0]
    assert highest["pareto_k"] == read_csv("out/loo.csv")[0]["max_pareto_k"]
    assert highest["interval_ms"] == rows[int(highest["row"]) - 1]["iki"]
    for name in ("ranks", "autocorrelation", "pairs", "energy", "prior-posterior", "loo-pit"):
        holds(read_pdf(f"out/text-lognormal/{name}.pdf"), "reliable")

    text = fit(rows, "copy-mixture", "--checks", "all", "--item", "position")
    assert "statistics beyond" not in text and "LOO-PIT" not in text, text


def test_every_output_is_the_same_on_any_number_of_threads():
    def tables(threads):
        options = ("--item", "bigram", "--by", "task", "--checks", "all", "--hesitations")
        fit(SMALL, "copy-ar-mixture", *options, "--chains", 2, "--threads", threads)
        return {path: path.read_text() for path in Path("out").rglob("*.csv") if path.name != "run.csv"}

    assert tables(1) == tables(3)


def test_a_project_keeps_every_result_and_a_shared_copy_no_name():
    rows = [{**row, "writer": row["writer"] + "-smith"} for row in SMALL]
    settings = "model=copy-ar-mixture interval=iki writer=writer item=position checks=all hesitations=yes"
    script = f"data {write(rows)} analysis fit {settings} for-each=task chains=1 warmup=60 draws=60"
    script += " use writers-copy-ar-mixture save own.interkey anonymise shared.interkey"
    project_tool(*script.split())
    cli("run", "own.interkey", "--out", "saved")
    options = ("--item", "position", "--checks", "all", "--hesitations", "--for-each", "task")
    fit(rows, "copy-ar-mixture", *options)
    saved = next(Path("saved").rglob("parameters-copy-ar-mixture.csv")).parent
    for path in Path("out").rglob("*.*"):
        if path.suffix == ".csv" and path.name != "run.csv":
            assert (saved / path.relative_to("out")).read_text() == path.read_text(), path
        assert path.suffix != ".pdf" or (saved / path.relative_to("out")).exists(), path
    for name, has_names in [("own", True), ("shared", False)]:
        with zipfile.ZipFile(f"{name}.interkey") as archive:
            assert any(b"smith" in archive.read(entry) for entry in archive.namelist()) == has_names


def test_the_shortest_run_survives_every_check():
    options = ("--item", "position", "--by", "task", "--checks", "all", "--hesitations")
    text = fit(SMALL, "copy-mixture-both", *options, sampling=("--chains", 1, "--warmup", 0, "--draws", 1))
    holds(text, "not reliable")


run_tests(globals())
