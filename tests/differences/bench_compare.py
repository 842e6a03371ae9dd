"""Times compare against SciPy with scikit-learn: bench_compare.py INTERKEY_CLI [PEER_PERMUTATIONS]

Both sides run the four tests, Benjamini-Hochberg, and mutual information with permutations within
writer, on 51 features and 2,400 rows, on all cores. Interkey's time is that of whole commands, with
reading, effect sizes and figures. The peers' permutations take minutes, so by default 40 are timed
and scaled to 1,000.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import stats
from sklearn.feature_selection import mutual_info_classif

N_WRITERS, N_EACH, N_FEATURES, N_PERMUTATIONS = 60, 40, 51, 1000
program = os.path.abspath(sys.argv[1])
n_timed = int(sys.argv[2]) if len(sys.argv) > 2 else 40

random = np.random.default_rng(1)
writers = np.repeat(np.arange(N_WRITERS), N_EACH)
sides = (random.random(len(writers)) < 0.4).astype(int)
values = random.normal(size=(N_WRITERS, N_FEATURES))[writers] + random.normal(size=(len(writers), N_FEATURES))
values += np.outer(sides, np.linspace(0, 0.5, N_FEATURES))
table = pd.DataFrame(values).add_prefix("x").assign(writer=writers, side=sides)


def run_interkey(folder):
    """Mutual information does not depend on the test, so only the first run permutes."""
    start, used = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    for i, (test, unit) in enumerate([("t", "writer"), ("ranks", "writer"), ("t", "row"), ("ranks", "row")]):
        options = f"--group side --test {test} --unit {unit} --permutations {0 if i else N_PERMUTATIONS}"
        command = [program, "compare", "t.csv", *options.split(), "--overwrite", "-o", f"out{i}"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(used[:2])


def run_tests():
    means = table.groupby(["side", "writer"]).mean()
    paired, apart = (means.loc[0], means.loc[1]), (values[sides == 0], values[sides == 1])
    found = [stats.ttest_rel(*paired), stats.wilcoxon(*paired)]
    found += [stats.ttest_ind(*apart, equal_var=False), stats.mannwhitneyu(*apart)]
    return [stats.false_discovery_control(test.pvalue) for test in found]


def permute(seed):
    start = time.process_time()
    shuffled = np.random.default_rng(seed).permuted(sides.reshape(N_WRITERS, N_EACH), axis=1)
    mutual_info_classif(values, shuffled.ravel(), random_state=seed)
    return time.process_time() - start


with tempfile.TemporaryDirectory() as scratch:
    table.to_csv(f"{scratch}/t.csv", index=False)
    wall_s, cpu_s = map(statistics.median, zip(*(run_interkey(scratch) for _ in range(3))))
    ours = [pd.read_csv(f"{scratch}/out{i}/tests.csv") for i in range(4)]

start = time.perf_counter()
adjusted, information = run_tests(), mutual_info_classif(values, sides, random_state=0)
once_s = time.perf_counter() - start
for own, theirs in zip(ours, adjusted):
    np.testing.assert_allclose(own.p_bh, theirs, rtol=1e-6)
np.testing.assert_allclose(ours[0].mutual_information, information, atol=1e-3)

with Parallel(n_jobs=-1) as parallel:
    parallel(delayed(permute)(seed) for seed in range(os.cpu_count()))  # starts the workers
    start = time.perf_counter()
    peer_cpu_s = once_s + N_PERMUTATIONS * statistics.mean(parallel(map(delayed(permute), range(n_timed))))
    peer_wall_s = once_s + (time.perf_counter() - start) * N_PERMUTATIONS / n_timed

print(f"The peers' times are scaled from {n_timed} of {N_PERMUTATIONS} permutations.")
for name, own, theirs in [("wall", wall_s, peer_wall_s), ("CPU", cpu_s, peer_cpu_s)]:
    print(f"{name}: Interkey {own:.2f} s, peers {theirs:.1f} s, ratio {theirs / own:.0f} (target 20)")
