import re
import os
import subprocess
from math import exp, isclose
from pathlib import Path

from support import cli, holds, read_csv, run_tests, simulate, write_table

COLUMNS = ("--writer", "writer", "--by", "task")


def fit(table, *options, out="out", model="text-lognormal", **more):
    return cli("fit", table, "--model", model, "--out", out, *options, **more)


def summary(out="out", model="text-lognormal"):
    return Path(out, model, "summary.csv").read_text()


def test_the_example_is_fitted_best_by_the_model_that_made_it():
    holds(cli("example", "--out", "example"), "simulated", "30 writers")
    cli("fit", "example/intervals.csv", "--writer", "writer", "--by", "location", "--out", "out")
    loo = read_csv("out/loo.csv")
    assert [row["model"] for row in loo][::3] == ["text-mixture", "text-gaussian"]
    assert [row["verdict"] for row in loo] == ["best"] + 3 * ["clearly worse"]
    assert {row["reliable"] for row in loo} == {"yes"}

    truth = {"within-word": (0.7, -2.2), "before-word": (1.2, 0.2), "before-sentence": (2, 1.3)}
    for row in read_csv("out/text-mixture/estimates.csv"):
        delta, logit = truth[row["cell"]]
        for name, value in [
            ("fluent_ms", exp(5)),
            ("slowdown_ms", exp(5 + delta) - exp(5)),
            ("hesitation_probability", 1 / (1 + exp(-logit))),
        ]:
            width = float(row[name + "_upper"]) - float(row[name + "_lower"])
            assert abs(float(row[name]) - value) < width < value, (name, row)


def test_files_are_written_although_nobody_reads_the_summary():
    write_table("t.csv", simulate())
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([os.environ["INTERKEY_CLI"], *"describe t.csv --out out".split()], stdout=writer, stderr=writer)
    assert done.returncode == 0 and Path("out/results.xlsx").exists()


def test_a_seed_decides_the_tables_whatever_the_threads():
    write_table("t.csv", simulate())
    for out, threads, seed in [("one", 1, 5), ("three", 3, 5), ("other", 3, 6)]:
        fit("t.csv", *COLUMNS, "--threads", threads, "--seed", seed, out=out, model="text-mixture")
    one, three, other = (summary(out, "text-mixture") for out in ("one", "three", "other"))
    assert one == three != other
    assert Path("one/loo.csv").read_text() == Path("three/loo.csv").read_text()


def test_a_table_uses_only_the_columns_named():
    fit(write_table("t.csv", simulate()), "--no-loo")
    assert [row["parameter"] for row in read_csv("out/text-lognormal/summary.csv")] == ["beta", "sigma"]
    assert not Path("out/loo.csv").exists()


def test_equal_models_show_no_clear_difference():
    text = fit(write_table("t.csv", simulate()), model="text-lognormal,text-lognormal-unequal")
    holds(text, "There is no clear difference")
    assert read_csv("out/loo.csv")[1]["verdict"] == "no clear difference"


def test_an_unreliable_fit_says_so_everywhere():
    write_table("t.csv", simulate())
    holds(fit("t.csv", "--draws", 20, *COLUMNS, model="text-mixture,text-lognormal"), "not reliable")
    holds(Path("out/report.txt").read_text(), "not reliable")
    tables, figures = list(Path("out").rglob("*.csv")), list(Path("out").rglob("*.pdf"))
    assert len(tables) == 14 and len(figures) == 11
    for table in tables:
        assert {row["reliable"] for row in read_csv(table)} == {"no"}, table
    for figure in figures:
        holds(subprocess.check_output(["pdftotext", figure, "-"], text=True), "reliable")


def test_the_smallest_settings_still_give_a_result():
    write_table("t.csv", simulate(n=2))
    for draws in (1, 4):
        text = cli("fit", "t.csv", *COLUMNS, "--chains", 1, "--warmup", 0, "--draws", draws, "-o", "out")
        holds(text, "not reliable")


def test_seconds_get_a_question_and_then_the_same_answer():
    rows = simulate()
    fit(write_table("ms.csv", rows), *COLUMNS, out="ms")
    write_table("s.csv", [[writer, task, iki / 1000] for writer, task, iki in rows])
    holds(fit("s.csv", *COLUMNS, status=1), "looks like seconds", "--unit ms|s")
    fit("s.csv", *COLUMNS, "--unit", "s")
    assert summary() == summary("ms")


def test_other_questions_name_the_option_that_answers_them():
    rows = simulate(writers=("é", "b", "c"))
    fit(write_table("clean.csv", rows), *COLUMNS, out="clean")
    write_table("case.csv", [["É", *rows[0][1:]], *rows[1:]])
    write_table("old.csv", rows, encoding="cp1252")
    write_table("two.csv", [[*row, row[2] + 1] for row in rows], ("writer", "task", "x", "y"))
    for table, option, answer in [
        ("case.csv", "--letter-case", "same"),
        ("old.csv", "--encoding", "windows-1252"),
        ("two.csv", "--interval", "X"),
    ]:
        holds(fit(table, *COLUMNS, status=1), "Answer with " + option)
        fit(table, *COLUMNS, option, answer)
        assert summary() == summary("clean"), table


def test_bad_columns_and_values_are_named():
    rows = simulate()
    write_table("t.csv", rows)
    holds(fit("t.csv", "--writer", "who", status=1), "no column “who”", "“writer”, “task”, “iki”")
    holds(fit("t.csv", "--interval", "task", status=1), "“task” holds no numbers")
    holds(fit("t.csv", "--writer", "task", "--by", "task", status=1), "two roles")
    for value, cause in [("slow", "“slow” on line 11"), (1.7e12, "clock times")]:
        write_table("bad.csv", [*rows[:9], ["a", "easy", value], *rows[9:]])
        holds(fit("bad.csv", status=1), cause)
    holds(fit(write_table("flat.csv", 9 * [["a", "x", 100]]), status=1), "nothing to fit")
    write_table("many.csv", simulate(cells=[f"c{i}" for i in range(101)], n=1))
    holds(fit("many.csv", *COLUMNS, status=1), "limit is 100")


def test_rows_that_cannot_be_used_are_counted():
    rows = simulate()
    fit(write_table("clean.csv", rows), *COLUMNS, out="clean")
    extra = [["a", "easy", 0], ["a", "easy", -5], ["a", "easy", ""], ["", "easy", 90]]
    text = fit(write_table("t.csv", extra + rows), *COLUMNS)
    holds(text, "1 with no value", "2 of 0 ms or less", "1 with no writer")
    assert summary() == summary("clean")


def test_a_single_writer_is_fitted_without_the_writer_term():
    holds(fit(write_table("t.csv", simulate(writers=["solo"])), *COLUMNS), "single writer, “solo”")
    assert "sd_writer" not in summary()


def test_an_empty_cell_is_named_and_the_others_are_fitted():
    rows = [[*row, "L2" if row[0] < "c" and row[1] == "easy" else "L1"] for row in simulate()]
    write_table("t.csv", rows, ("writer", "task", "iki", "language"))
    holds(fit("t.csv", "--by", "language,task"), "“L2:hard” of the design is empty")
    estimates = read_csv("out/text-lognormal/estimates.csv")
    assert [(row["cell"], row["n"]) for row in estimates] == [
        ("L1:easy", "160"),
        ("L1:hard", "240"),
        ("L2:easy", "80"),
    ]


def test_wrong_usage_is_refused_before_any_work():
    write_table("t.csv", simulate())
    holds(fit("t.csv", model="mixture", status=2), "--model", "“text-mixture”")
    holds(fit("t.csv", "--chains", 0, status=2), "--chains", "from 1 to 64")
    holds(cli("fit", "t.csv", status=2), "--out")
    holds(cli("fit", "--out", "out", status=2), "files or folders")
    holds(cli("frobnicate", status=2), "import")
    holds(cli("fit", "--help"), "--no-loo", "--encoding")
    assert not Path("out").exists()


def test_estimates_and_headlines_follow_the_parameters():
    text = fit(write_table("t.csv", simulate()), *COLUMNS, model="text-lognormal,text-mixture")
    easy, hard = read_csv("out/text-mixture/estimates.csv")
    of = {row["parameter"]: row for row in read_csv("out/text-mixture/summary.csv")}
    assert hard["hesitation_probability"] == of["theta[hard]"]["mean"]
    assert isclose(float(hard["fluent_ms_upper"]), exp(float(of["beta"]["q97.5"])), rel_tol=1e-4)
    slowdown = exp(float(of["beta"]["mean"])) * (exp(float(of["delta[hard]"]["mean"])) - 1)
    assert isclose(float(hard["slowdown_ms"]), slowdown, rel_tol=0.03)
    share = [round(100 * float(row["hesitation_probability"])) for row in (hard, easy)]
    assert re.search(rf"in {share[0]}% \[.*?\] of “hard” .* in {share[1]}% \[.*?\] of “easy”", text)
    low, high = (round(float(row["median_ms"])) for row in read_csv("out/text-lognormal/estimates.csv"))
    assert re.search(rf"from {low}\sms \[.*?\] for “easy” to {high}\sms \[.*?\] for “hard”", text)
    assert float(read_csv("out/text-mixture/run.csv")[0]["loo_wall_s"]) > 0


def test_an_interval_that_sways_a_fit_is_pointed_out():
    write_table("t.csv", [*simulate(), ["a", "easy", 900000]])
    holds(fit("t.csv", model="text-gaussian"), "Warning:", "1 interval sways its fit")


def test_what_has_no_effect_or_no_rows_is_pointed_out():
    write_table("t.csv", [*simulate(), ["gone", "easy", 0], ["a", "void", ""]])
    holds(fit("t.csv", *COLUMNS, "--unclean"), "“unclean” is for logs", "for “gone”", "for “void”")
    write_table("us.csv", [[writer, task, iki * 1000] for writer, task, iki in simulate()])
    holds(fit("us.csv", status=1), "very long for milliseconds", "--unit")


def test_a_model_that_the_data_cannot_support_does_not_sink_the_others():
    write_table("t.csv", [*simulate(), *2 * [["a", "tied", 100]]])
    text = fit("t.csv", "--by", "task", model="text-lognormal-unequal,text-lognormal")
    holds(text, "Unequal log-normal model was left out")
    assert [row["model"] for row in read_csv("out/loo.csv")] == ["text-lognormal"]


run_tests(globals())
