"""Steps and descriptives on seeded random tables. Skips unless pandas and SciPy are installed."""

from random import Random

from support import Skip, cli, project_tool, run_tests, write_table

SEEDS = range(4)


def make_tables(seed):
    global np, pd, stats
    try:
        import numpy as np
        import pandas as pd
        from scipy import stats
    except ImportError:
        raise Skip("pandas and SciPy are not installed") from None
    random = Random(seed)

    def maybe(value):
        return "" if random.random() < 0.08 else value

    rows = [
        [
            maybe(f"w{random.randrange(12)}"),
            maybe(random.choice("abc")),
            maybe(round(random.lognormvariate(5, 1))),
            maybe(round(random.gauss(0, 2), 2)),
            row,
        ]
        for row in range(400)
    ]
    write_table("t.csv", rows, ("writer", "task", "iki", "y", "row"))
    others = [[f"w{i}", maybe(random.randrange(60))] for i in random.sample(range(16), 11)]
    write_table("o.csv", others, ("writer", "age"))
    return pd.read_csv("t.csv"), pd.read_csv("o.csv")


def prepare(*words):
    project_tool("data", "t.csv", "data", "o.csv", "step", *words, "save", "p.interkey")
    cli("run", "p.interkey", "--out", "out")
    return pd.read_csv("out/data/prepared.csv")


def agree(ours, theirs):
    theirs = theirs.reset_index(drop=True)
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, check_names=False, rtol=1e-10)


def test_filters():
    for seed in SEEDS:
        t, _ = make_tables(seed)
        agree(prepare("trim", "column=iki", "high=400"), t[t.iki.between(50, 400)])
        agree(prepare("filter", "column=y", "test=above", "value=0.5"), t[t.y > 0.5])
        agree(prepare("filter-levels", "column=task", "levels=a"), t[t.task != "a"])
        formula = 'formula=iki > 100 and task = "b" or missing(y)'
        agree(prepare("filter-formula", formula), t[(t.iki > 100) & (t.task == "b") | t.y.isna()])
        enough = pd.crosstab(t.writer, t.task).min(axis=1) >= 7
        kept = t[t.writer.isin(enough[enough].index)]
        agree(prepare("drop-writers", "writer=writer", "by=task", "least=7"), kept)


def test_samples():
    for seed in SEEDS:
        t, _ = make_tables(seed)
        ours = prepare("sample-writers", "writer=writer", "n=5", f"seed={seed}")
        assert ours.writer.nunique() == 5
        agree(ours, t[t.writer.isin(ours.writer)])
        ours = prepare("sample-rows", "writer=writer", "by=task", "n=6", f"seed={seed}")
        agree(ours, t[t.row.isin(ours.row)])
        sizes = [x.fillna("-").groupby(["writer", "task"]).size() for x in (ours, t)]
        assert sizes[0].equals(sizes[1].clip(upper=6))


def test_columns():
    for seed in SEEDS:
        t, _ = make_tables(seed)
        logs = np.log(t.iki).groupby(t.writer.fillna("-"))
        z = (np.log(t.iki) - logs.transform("mean")) / logs.transform("std")
        agree(prepare("compute", "name=z", "formula=z(log(iki), writer)"), t.assign(z=z))
        chosen = (t.iki * 2).where(t.y < 0, t.y**2).where(t.y.notna())
        agree(prepare("compute", "name=c", "formula=if(y < 0, iki * 2, y^2)"), t.assign(c=chosen))
        recoded = t.assign(task=t.task.replace({"a": "x", "c": "x"}))
        agree(prepare("recode", "column=task", "levels=a,x,c,x"), recoded)
        names = ["< 100", "100–300", "≥ 300"]
        cut = pd.cut(t.iki, [-np.inf, 100, 300, np.inf], right=False, labels=names).astype(object)
        agree(prepare("cut", "column=iki", "breaks=100 300", "name=k"), t.assign(k=cut))


def test_shapes():
    for seed in SEEDS:
        t, o = make_tables(seed)
        join = ("join", "data=2", "keys=writer", "other-keys=writer")
        agree(prepare(*join), t.merge(o, "left"))
        agree(prepare(*join, "unmatched=drop"), t.merge(o).sort_values("row"))
        agree(prepare("stack", "data=2"), pd.concat([t, o]))
        kinds = dict(n="count", mean="mean", sd="std", sum="sum", median="median", min="min", max="max")
        groups = t.groupby(["writer", "task"], dropna=False)
        theirs = groups.iki.agg(**{f"iki_{name}": how for name, how in kinds.items()}).reset_index()
        summarise = ("summarise", "by=writer,task", "columns=iki", "statistics=" + ",".join(kinds))
        agree(prepare(*summarise), theirs)
        long = t.melt(["writer", "task", "row"], var_name="name")
        agree(prepare("pivot-long", "columns=iki,y"), long)
        widen = ("step", "pivot-wide", "by=row", "names=name", "values=value")
        agree(prepare("pivot-long", "columns=iki,y", *widen), t[["row", "iki", "y"]])


def test_descriptives_and_correlations():
    for seed in SEEDS:
        t, _ = make_tables(seed)
        cli("describe", "t.csv", "--by", "task", "--writer", "writer", "--threshold", 200, "-o", "d")
        groups = t.groupby(t.task.fillna("z")).iki
        theirs = groups.describe().assign(share=groups.apply(lambda x: (x.dropna() >= 200).mean()))
        ours = pd.read_csv("d/descriptives.csv").drop(columns=["group", "missing"])
        np.testing.assert_allclose(ours, theirs, rtol=1e-12)
        means = t[t.task == "b"].groupby("writer").iki.mean().dropna()
        interval = stats.t.interval(0.95, len(means) - 1, means.mean(), stats.sem(means))
        np.testing.assert_allclose(pd.read_csv("d/means.csv").iloc[1, 2:].astype(float), [means.mean(), *interval])
        pairs = t[["iki", "y"]].dropna()
        for method, test in [("spearman", stats.spearmanr), ("pearson", stats.pearsonr)]:
            cli("correlate", "t.csv", "--columns", "iki,y", "--method", method, "-o", "c")
            ours, theirs = pd.read_csv("c/correlations.csv").iloc[0], test(pairs.iki, pairs.y)
            np.testing.assert_allclose([ours.n, ours.r, ours.p], [len(pairs), *theirs], rtol=1e-8)
        np.testing.assert_allclose([ours.r_lower, ours.r_upper], theirs.confidence_interval())


run_tests(globals())
