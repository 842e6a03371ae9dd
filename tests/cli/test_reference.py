"""Whole fits of real data, against CmdStan and the location paper."""

from math import hypot

from support import cli, holds, read_csv, run_tests, shared

MODELS = ("text-gaussian", "text-lognormal", "text-lognormal-unequal", "text-mixture")


def fit_locations(*options):
    table = shared("data/intervals/text-locations.csv")
    columns = ("--interval", "iki", "--writer", "participant", "--by", "location")
    cli("fit", table, *columns, "--out", "out", *options)


def test_posteriors_and_loo_match_stan():
    fit_locations()
    elpd = {row["model"]: float(row["elpd_loo"]) for row in read_csv("out/loo.csv")}
    for model in MODELS:
        stan = read_csv(shared(f"reference/expected/text-locations.{model}.summary.csv"))
        ours = {row["parameter"]: row for row in read_csv(f"out/{model}/summary.csv")}
        assert set(ours) == {row["parameter"] for row in stan}
        for theirs in stan:
            own, sd = ours[theirs["parameter"]], float(theirs["sd"])
            mcse = hypot(float(own["mcse_mean"]), float(theirs["mcse_mean"]))
            assert abs(float(own["mean"]) - float(theirs["mean"])) <= 4 * mcse + 0.05 * sd, own
            assert abs(float(own["sd"]) / sd - 1) <= 0.2, own
        (run,) = read_csv(shared(f"reference/expected/text-locations.{model}.run.csv"))
        allowed = 3 + 0.02 * float(run["p_loo"]) + (15 if model == "text-gaussian" else 0)
        assert abs(elpd[model] - float(run["elpd_loo"])) <= allowed, model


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
