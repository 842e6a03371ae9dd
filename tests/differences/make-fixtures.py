"""Writes data/samples.csv, and what SciPy and scikit-learn make of it: make-fixtures.py [FOLDER SEED]

The committed tables are from SciPy 1.18.1 and scikit-learn 1.9.1.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import optimize, stats
from sklearn.feature_selection import mutual_info_classif

N = 56
folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("data")
random = np.random.default_rng(int(sys.argv[2]) if len(sys.argv) > 2 else 1)


def draw(n_first, n_second, shift, decimals, n_missing=0):
    both = np.round(random.normal([[shift], [0]], [[1], [1.6]], (2, N)), decimals)
    both[0, n_first:] = both[1, n_second:] = np.nan
    both.flat[random.choice(2 * N, n_missing, replace=False)] = np.nan
    return both.ravel()


def noncentrality(t, df, probability):
    reach = 3 + 3 * abs(t) / df**0.5
    below = lambda at: np.nan_to_num(stats.nct.cdf(t, df, at), nan=float(at < t))  # noqa: E731
    return optimize.brentq(lambda at: below(at) - probability, t - reach, t + reach)


def t_test(test, a, b, sd):
    found = test(a, b)
    effect = (a.mean() - b.mean()) / sd
    ends = [noncentrality(found.statistic, found.df, p) * effect / found.statistic for p in (0.975, 0.025)]
    names = ["t", "df", "difference_lower", "difference_upper", "effect", "effect_lower", "effect_upper"]
    return dict(zip(names, [found.statistic, found.df, *found.confidence_interval(), effect, *ends]))


def welch(a, b, **options):
    return stats.ttest_ind(a, b, equal_var=False, **options)


# Sizes lie on both sides of each limit between exact and approximate p values.
samples = {f"plain{n}": draw(n, n, 0.8, 6) for n in (2, 3, 8, 9, 50, 51)}
samples |= {f"tied{n}": draw(n, n, -0.7, 0) for n in (6, 13, 14, N)}
samples |= {"uneven": draw(5, N, 1, 6), "apart": draw(12, 12, 40, 6)}
samples |= {"missing": draw(N, N, 0.5, 6, 20), "decimals": draw(N, N, 0.2, 1, 9)}
table = pd.DataFrame({"couple": [*range(N)] * 2, "side": N * ["a"] + N * ["b"], **samples})
table.to_csv(folder / "samples.csv", index=False)

rows = []
for name, values in samples.items():
    present = ~np.isnan(values)
    both = present[:N] & present[N:]
    x, y = values[:N][both], values[N:][both]
    a, b = values[:N][present[:N]], values[N:][present[N:]]
    tests = {
        "paired": (stats.ttest_rel, x, y, t_test(stats.ttest_rel, x, y, np.std(x - y, ddof=1))),
        "welch": (welch, a, b, t_test(welch, a, b, np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / 2))),
        "wilcoxon": (stats.wilcoxon, x, y, {"W": stats.wilcoxon(x, y).statistic}),
        "mann-whitney": (stats.mannwhitneyu, a, b, {"U": stats.mannwhitneyu(a, b).statistic}),
    }
    sums = [stats.wilcoxon(*order, alternative="greater").statistic for order in ((x, y), (y, x))]
    tests["wilcoxon"][3]["effect"] = (sums[0] - sums[1]) / sum(sums)
    tests["mann-whitney"][3]["effect"] = np.sign(np.subtract.outer(a, b)).mean()
    # For a group under 8, scikit-learn takes distances from dot products, and its counts go astray.
    if len(set(values[present])) == present.sum() and min(len(a), len(b)) >= 8:
        found = mutual_info_classif(values[present, None], table.side[present], random_state=0)
        tests["welch"][3]["mutual_information"] = found[0]
    for title, (test, first, second, more) in tests.items():
        p = {side: test(first, second, alternative=side).pvalue for side in ("two-sided", "greater", "less")}
        n = len(first) + len(second) * (first is a)
        rows.append({"test": title, "feature": name, "n": n, "p": p.pop("two-sided"), **p, **more})
expected = pd.DataFrame(rows)
expected["p_bh"] = expected.groupby("test").p.transform(stats.false_discovery_control)
expected.to_csv(folder / "scipy.csv", index=False, float_format="%.11g")
