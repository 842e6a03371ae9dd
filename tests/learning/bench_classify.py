#!/usr/bin/env python3
"""Times nested cross-validation beside scikit-learn, on the same folds, grids and cores.

Needs a Python with scikit-learn and pandas. docs/classifying.md has the method."""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))
import pandas as pd  # noqa: E402
import peer  # noqa: E402
import studies  # noqa: E402
from sklearn.metrics import balanced_accuracy_score  # noqa: E402
from support import cli  # noqa: E402

TABLES = {"196 x 51": (49, 4), "2,400 x 51": (60, 40)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--build", type=Path, default=ROOT / "build")
parser.add_argument("--repeats", type=int, default=2)
parser.add_argument("--threads", type=int, default=os.cpu_count())
parser.add_argument("--cpu", action="store_true", help="CPU time on one thread, for a busy machine")
options = parser.parse_args()
os.environ["INTERKEY_CLI"] = str(options.build / "interkey-cli")
threads = 1 if options.cpu else options.threads


def timed(function, *arguments):
    clock = (lambda: sum(os.times()[:4])) if options.cpu else time.perf_counter
    start = clock()
    value = function(*arguments)
    return clock() - start, value


def interkey(table, out, *flags):
    flags = [f"--repeats={options.repeats}", f"--threads={threads}", *flags]
    return timed(cli, "classify", table, "--label=mood", *flags, "--out", out)[0]


def report(name, ours_s, theirs_s, more=""):
    print(f"  {name:14} {ours_s:7.2f} s, scikit-learn {theirs_s:7.2f} s: {theirs_s / ours_s:6.1f} x{more}", flush=True)


with tempfile.TemporaryDirectory() as folder:
    for title, shape in TABLES.items():
        print(title)
        os.chdir(tempfile.mkdtemp(dir=folder))
        table = studies.write("t.csv", studies.simulate(*shape, 51, 0.7, shares=(3, 2), missing=0.01))
        whole_s, peer_s = interkey(table, "all", "--no-importance"), 0
        ours = pd.read_csv("all/predictions.csv")
        peer.predict("naive-bayes", table, "all", threads, tunes=False)  # starts the workers, untimed
        for name in peer.NAMES:
            seconds, theirs = timed(peer.predict, name, table, "all", threads)
            peer_s += seconds
            scores = [balanced_accuracy_score(ours["label"], given) for given in (ours[name], theirs)]
            noise = pd.read_csv("all/fold-scores.csv").query("classifier == @name")["balanced_accuracy"].std()
            own_s = interkey(table, name, "--no-importance", f"--classifiers={name}")
            report(name, own_s, seconds, "; scores {:.3f} and {:.3f}, fold SD {:.3f}".format(*scores, noise))
        report("all four", whole_s, peer_s, " (wanted: 2)")
        report("+ importance", interkey(table, "importance"), peer_s, " (scikit-learn without it)")
