"""Separate fits compared, simulated studies, and the figures of the data."""

import math
import statistics
import zipfile
from pathlib import Path
from random import Random

from support import cli, holds, project_tool, read_csv, run_tests, simulate, write_table

SHORT = "chains=2 warmup=100 draws=200 interval=iki writer=writer".split()


def fit(*settings):
    return ["analysis", "fit", *SHORT, *settings]


def compare(*words):
    """What the project printed, and the comparison's LOO table by model."""
    printed = project_tool(*words, "save", "p.interkey")
    if "“" in printed:
        return printed, None
    cli("run", "p.interkey", "--out", "out", "--overwrite")
    return printed, {row["model"]: row for row in read_csv("out/data/compare-fits/loo.csv")}


def assert_same_differences(rows, others):
    assert len(rows) == len(others)
    for row, other in zip(rows, others):
        for name in ("n", "elpd_loo", "se_elpd_loo", "p_loo", "elpd_diff", "se_diff"):
            assert math.isclose(float(row[name]), float(other[name]), abs_tol=1e-8), (name, row, other)


def test_separate_fits_compare_as_one_analysis_does_in_any_order_of_rows():
    rows = [[writer, task, 32 * round(ms / 32)] for writer, task, ms in simulate()]
    write_table("t.csv", rows)
    write_table("shuffled.csv", Random(1).sample(rows, len(rows)))
    together = "--chains 2 --warmup 100 --draws 200 --writer writer --by task --model text-lognormal,text-mixture"
    cli("fit", "t.csv", "--out", "together", *together.split())
    first = ["data", "t.csv", *fit("by=task", "model=text-lognormal")]
    second = fit("by=task", "model=text-mixture")
    _, loo = compare(*first, *second, "analysis", "compare-fits", "fits=2,3")
    assert_same_differences(list(loo.values()), read_csv("together/loo.csv"))
    _, loo = compare(*first, "data", "shuffled.csv", *second, "source=3", "analysis", "compare-fits", "fits=2,4")
    assert_same_differences(list(loo.values()), read_csv("together/loo.csv"))


def test_data_sets_stay_apart_side_by_side_and_in_a_copy_without_names():
    write_table("t.csv", simulate())
    fits = ["data", "t.csv", *fit("model=text-lognormal"), "data", "t.csv", *fit("model=text-mixture", "source=3")]
    compare(*fits, *"analysis compare-fits fits=2,4,9 other-rows=side-by-side".split())
    names = {path.name for path in Path("out/data/compare-fits").iterdir()}
    assert {"estimates-text-lognormal.csv", "estimates-text-mixture.csv"} <= names
    assert not [name for name in names if name.startswith("writer")]
    holds(Path("out/report.txt").read_text(), "has been deleted")
    project_tool(*fits, *"analysis compare-fits fits=2,4 anonymise a.interkey".split())
    cli("run", "a.interkey", "--out", "hidden")
    assert len(list(Path("hidden").rglob("summary.csv"))) == 2


def test_a_comparison_survives_any_renamed_part_of_a_stored_fit():
    write_table("t.csv", simulate())
    fits = [*fit("model=text-lognormal", "by=task"), *fit("model=text-lognormal", "for-each=task")]
    project_tool("data", "t.csv", *fits, "save", "p.interkey")
    with zipfile.ZipFile("p.interkey") as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    for word in "run symbol reliable pointwise row loo model description cell p_loo estimates".split():
        with zipfile.ZipFile("damaged.interkey", "w") as archive:
            for name, data in entries.items():
                archive.writestr(name, data.replace(f'"{word}"'.encode(), b'"x"') if name.startswith("results") else data)
        both = "analysis compare-fits fits=2,3 analysis compare-fits fits=2,3 other-rows=side-by-side"
        holds(project_tool("open", "damaged.interkey", *both.split()), "analysis compare-fits")


def test_a_strong_lag_keeps_the_interval_that_was_asked_for():
    values = "--model copy-ar --also-fit copy-ar --phi 0.5 --fluent 200 --writers 20 --sd-writer 0.01 --sd-item 0.01 --sd-phi 0.01"
    for n in (5, 20):
        cli("simulate", "--out", n, "--intervals", n, *values.split())
        assert abs(float(read_csv(f"{n}/recovery.csv")[0]["truth"]) - 200) < 8


def test_a_repeated_fit_counts_as_one_model_of_all_its_rows():
    write_table("t.csv", Random(1).sample(simulate(), 480))
    twice = [*fit("for-each=task", "model=text-lognormal"), *fit("by=task", "model=text-lognormal-unequal")]
    _, loo = compare("data", "t.csv", *twice, "analysis", "compare-fits", "fits=2,3")
    repeats = read_csv("out/data/fit/loo.csv")
    assert math.isclose(float(loo["fit: text-lognormal"]["elpd_loo"]), sum(float(row["elpd_loo"]) for row in repeats))
    # Nearly the same model, so any row that met a stranger would swell the SE.
    assert max(float(row["se_diff"]) for row in loo.values()) < 4


def test_fits_of_other_rows_are_refused_then_refitted_or_set_side_by_side():
    rows = simulate()
    write_table("t.csv", rows)
    write_table("fewer.csv", kept := [row for row in rows if row[2] < 900])
    write_table("other.csv", [[*row[:2], row[2] + 0.5 * (place % 5 > 0)] for place, row in enumerate(rows)])
    model = ["by=task", "model=text-lognormal,text-mixture"]

    def against(other, *settings):
        fits = ["data", "t.csv", *fit(*model), "data", other, *fit(*model, "source=3")]
        return [*fits, "analysis", "compare-fits", "fits=2,4", *settings]

    holds(compare(*against("fewer.csv"))[0], "different intervals", "480 in “data, fit”", f"{len(kept)} in “data (2), fit (2)”")
    holds(compare(*against("other.csv"))[0], "different data")
    holds(compare(*against("other.csv", "other-rows=refit"))[0], "different data")
    _, loo = compare(*against("fewer.csv", "other-rows=refit"))
    assert {row["n"] for row in loo.values()} == {str(len(kept))}
    assert loo["data, fit: text-mixture"]["elpd_loo"] == loo["data (2), fit (2): text-mixture"]["elpd_loo"]
    compare(*against("other.csv", "other-rows=side-by-side"))
    for name in ("loo-pairs", "contrasts-text-mixture"):
        assert {row["analysis"] for row in read_csv(f"out/data/compare-fits/{name}.csv")} == {"data, fit", "data (2), fit (2)"}


def test_a_comparison_names_what_it_lacks():
    write_table("t.csv", simulate())
    start = ["data", "t.csv", *fit("model=text-lognormal"), *fit("model=text-lognormal", "loo=no")]
    holds(compare(*start, "analysis", "compare-fits", "fits=2,3")[0], "no LOO score")
    holds(compare(*start, "analysis", "compare-fits", "fits=2,1,4,99,x")[0], "Choose two fits")


def test_covariates_that_repeat_a_condition_or_each_other_are_named():
    rows = [[*row, int(row[1] == "hard"), place % 7, 3 - 2 * (place % 7)] for place, row in enumerate(simulate())]
    write_table("t.csv", rows, header="writer task iki hard x y".split())
    short = "fit t.csv --out out --overwrite --interval iki --by task --model text-lognormal --draws 20 --warmup 20".split()
    holds(cli(*short, "--covariates", "hard,x,y"), "“hard” is constant within each condition", "“x” and “y” measure the same")
    assert "covariate" not in cli(*short, "--covariates", "x")


def test_two_items_do_not_swamp_the_typical_interval():
    random = Random(1)
    rows = [[w, i % 2, round(random.lognormvariate(math.log(105), 0.2))] for w in range(10) for i in range(40)]
    write_table("t.csv", rows, header=["writer", "position", "iki"])
    holds(cli(*"fit t.csv --out out --writer writer --item position --model copy-lmm".split()), "only two items")
    (row,) = read_csv("out/copy-lmm/estimates.csv")
    assert 100 < float(row["median_ms_lower"]) < float(row["median_ms_upper"]) < 110


def test_many_tasks_still_have_their_scatter_plots():
    write_table("t.csv", simulate(cells="abcd", n=10))
    text = cli(*"fit t.csv --out out --writer writer --for-each task --model text-gaussian,text-lognormal".split())
    holds(text, "The Log-normal model is ahead in 4.")
    assert len(list(Path("out").glob("writers-*-median_ms-text-lognormal.pdf"))) == 6


def test_every_model_recovers_what_it_simulates():
    n, n_recovered = 0, 0
    for model in ("text-gaussian", "text-lognormal-unequal", "text-mixture", "copy-ar-mixture", "copy-mixture-both"):
        values = "--writers 15 --intervals 20 --fluent 150,250 --slowdown 300 --probability 0.2,0.4"
        cli("simulate", "--out", model, "--model", model, "--also-fit", model, *values.split())
        rows = {row["quantity"]: row for row in read_csv(f"{model}/recovery.csv")}
        second = next(row for name, row in rows.items() if name.endswith("_ms[B]"))
        assert abs(float(second["truth"]) - 250) < (20 if model == "copy-ar-mixture" else 1e-9), (model, second)
        n += len(rows)
        n_recovered += sum(float(r["estimate_lower"]) <= float(r["truth"]) <= float(r["estimate_upper"]) for r in rows.values())
    assert n > 50 and n_recovered > 0.85 * n, (n, n_recovered)


def test_power_is_that_of_the_z_test_where_that_is_known():
    values = "--model text-lognormal --writers 5,20 --intervals 10 --fluent 200,200,215 --repetitions 100 --clock 0"
    cli("simulate", "--out", "out", *values.split())
    for row in read_csv("out/power.csv"):
        z = math.log(215 / 200) * (row["quantity"] == "median_ms[C-A]") / (0.3 * math.sqrt(2 / (10 * int(row["writers"]))))
        power = statistics.NormalDist(z).cdf(-1.96) + 1 - statistics.NormalDist(z).cdf(1.96)
        assert abs(float(row["power"]) - power) < 3 * math.sqrt(power * (1 - power) / 100), (row, power)
    assert 0.92 < statistics.mean(float(row["coverage"]) for row in read_csv("out/precision.csv")) < 0.98


def test_a_simulation_is_the_same_on_any_number_of_threads():
    for threads in (1, 3):
        cli("simulate", "--out", threads, "--threads", threads, *"--writers 4 --intervals 10 --repetitions 3".split())
    assert all(read_csv(f"1/{name}.csv") == read_csv(f"3/{name}.csv") for name in ("precision", "choice", "intervals"))


def test_impossible_scenarios_are_refused():
    for options, cause in [
        ("--probability 0,2", "a point for decimals"),
        ("--slowdown 1,200", "no mark for thousands"),
        ("--writers 2,500", "no mark for thousands"),
        ("--fluent 100,200,300", "has 2 values"),
        ("--writers many", "“Writers” takes numbers"),
        ("--writers 5000 --intervals 1000", "2 million"),
        ("--phi 1.2", "from -0.6 to 0.6"),
        ("--sigma-fluent 1", "vary at least as much"),
    ]:
        holds(cli("simulate", "--out", "out", *options.split(), status=1), cause)


def test_positions_are_summed_up_over_writers():
    random = Random(2)
    rows = [[f"w{w}", p, round(random.lognormvariate(5 + p / 10, 0.5))] for w in range(400) for p in (1, 2, 10)]
    write_table("t.csv", rows, header=["writer", "position", "iki"])
    holds(cli("overview", "t.csv", "--out", "out", "--writer", "writer", "--show", "w7,nobody"), "“nobody”")
    for row, position in zip(read_csv("out/positions.csv"), (1, 2, 10), strict=True):
        own, mu = [ms for _, p, ms in rows if p == position], 5 + position / 10
        assert math.isclose(float(row["mean"]), statistics.mean(own)) and float(row["median"]) == statistics.median(own)
        assert math.isclose(float(row["mean_se"]), statistics.stdev(own) / 20)
        assert 0.6 < float(row["median_se"]) / (math.exp(mu) * 0.5 * math.sqrt(math.pi / 2) / 20) < 1.5
        assert abs(float(row["mode"]) - math.exp(mu - 0.25)) < 3 * float(row["mode_se"])
    assert all(Path(f"out/{name}.pdf").exists() for name in ("normals", "along-target", "positions"))


run_tests(globals())
