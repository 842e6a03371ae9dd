"""Whole fits of real data, against CmdStan and the location paper."""

from math import hypot
from pathlib import Path

from support import cli, holds, read_csv, run_tests, shared

MODELS = ("text-gaussian", "text-lognormal", "text-lognormal-unequal", "text-mixture")


def fit_locations(*options):
    table = shared("data/intervals/text-locations.csv")
    columns = ("--interval", "iki", "--writer", "participant", "--by", "location")
    cli("fit", table, *columns, "--out", "out", *options)


def assert_agrees(folder, stan):
    ours = {row["parameter"]: row for row in read_csv(f"{folder}/summary.csv")}
    assert set(ours) == {row["parameter"] for row in stan}
    for theirs in stan:
        own, sd = ours[theirs["parameter"]], float(theirs["sd"])
        mcse = hypot(float(own["mcse_mean"]), float(theirs["mcse_mean"]))
        assert abs(float(own["mean"]) - float(theirs["mean"])) <= 4 * mcse + 0.05 * sd, own
        assert abs(float(own["sd"]) / sd - 1) <= 0.2, own


def assert_matches_stan(data, model):
    assert_agrees(f"out/{model}", read_csv(shared(f"reference/expected/{data}.{model}.summary.csv")))
    (run,) = read_csv(shared(f"reference/expected/{data}.{model}.run.csv"))
    (loo,) = (row for row in read_csv("out/loo.csv") if row["model"] == model)
    allowed = 3 + 0.02 * float(run["p_loo"]) + (15 if model == "text-gaussian" else 0)
    assert abs(float(loo["elpd_loo"]) - float(run["elpd_loo"])) <= allowed, model
    assert loo["reliable"] == "yes", model


def test_posteriors_and_loo_match_stan():
    fit_locations()
    for model in MODELS:
        assert_matches_stan("text-locations", model)


def test_the_copy_models_match_stan():
    for data, models in [
        ("simulated-copy-lf", "copy-lmm,copy-ar,copy-mixture,copy-ar-mixture"),
        ("simulated-copy-consonants", "copy-lmm,copy-mixture,copy-ar-mixture"),
    ]:
        columns = ("--interval", "iki", "--writer", "writer", "--item", "position")
        cli("fit", shared(f"data/intervals/{data}.csv"), *columns, "--model", models, "--out", "out")
        for model in models.split(","):
            assert_matches_stan(data, model)


def test_the_follow_up_and_custom_models_match_stan():
    """tests/models/make-stan-fixtures.R made these data, and fitted them."""
    data = Path(__file__).resolve().parents[1] / "models/data"
    every_term = ("--terms", "speed,mixture,writer-theta,writer-delta,items,lag")
    for model, *options in [
        ("copy-mixture-slowdown", "--item", "position"),
        ("copy-mixture-both", "--item", "position", "--by", "task"),
        ("custom", "--item", "bigram", "--by", "task", "--covariates", "frequency", *every_term),
    ]:
        columns = ("--interval", "iki", "--writer", "writer")
        cli("fit", data / "copy.csv", *columns, *options, "--model", model, "--out", "out")
        assert_agrees(f"out/{model}", [r for r in read_csv(data / "stan.csv") if r["case"] == model])
        assert read_csv(f"out/{model}/run.csv")[0]["reliable"] == "yes", model


def test_the_mixture_is_reliable_on_twenty_seeds():
    for seed in range(1, 21):
        fit_locations("--model", "text-mixture", "--no-loo", "--seed", seed)
        assert read_csv("out/text-mixture/run.csv")[0]["divergences"] == "0", seed
        for row in read_csv("out/text-mixture/summary.csv"):
            assert float(row["rhat"]) <= 1.01, (seed, row)
            assert min(float(row["ess_bulk"]), float(row["ess_tail"])) >= 400, (seed, row)


def test_the_location_papers_simulation():
    for name, gain, se in [("mixture", 191.3, 16.5), ("lognormal", -0.5, 0.7)]:
        table = shared(f"data/intervals/simulated-{name}.csv")
        cli("fit", table, "--model", "text-mixture,text-lognormal", "--out", name)
        rows = {row["model"]: row for row in read_csv(f"{name}/loo.csv")}
        mixture, lognormal = rows["text-mixture"], rows["text-lognormal"]
        assert abs(float(mixture["elpd_loo"]) - float(lognormal["elpd_loo"]) - gain) <= 1.5, rows
        assert abs(float(mixture["se_diff"]) + float(lognormal["se_diff"]) - se) <= 1.5, rows


def test_the_mixture_wins_on_the_essays():
    holds(cli("fit", shared("data/logs/inputlog-essays"), "--out", "out"), "75 logs")
    loo = read_csv("out/loo.csv")
    assert loo[0]["model"] == "text-mixture"
    assert [row["verdict"] for row in loo] == ["best"] + 3 * ["clearly worse"]


run_tests(globals())
