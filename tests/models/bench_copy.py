#!/usr/bin/env python3
"""Times the copy models beside CmdStan. docs/copy-models.md has the method and the figures."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))
from support import read_csv  # noqa: E402

MODEL = "copy-ar-mixture"
COLUMNS = {"interval": "iki", "writer": "writer", "item": "position"}


def interkey(table, out, *more):
    flags = [f"--{name}={column}" for name, column in COLUMNS.items()]
    command = [options.build / "interkey-cli", "fit", table, *flags, *more, "--out", out]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def run_interkey(table, seed, out):
    out = f"{out}/{MODEL}"
    interkey(table, out, f"--model={MODEL}", f"--seed={seed}", "--no-loo")
    (run,) = read_csv(f"{out}/{MODEL}/run.csv")
    assert run["reliable"] == "yes", run
    return run


def run_stan(table, seed, out):
    settings = {**COLUMNS, "seed": seed, "loo": 0, "jobs": os.cpu_count()}
    command = [*shlex.split(options.rscript), options.shared / "reference/run_stan.R", options.stan]
    command += [MODEL, table, f"{out}/stan", *(f"{name}={value}" for name, value in settings.items())]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return read_csv(f"{out}/stan.run.csv")[0]


def report(who, runs):
    ess, seconds = ([float(run[name]) for run in runs] for name in ("min_ess_bulk", "sampling_wall_s"))
    speed = median(n / s for n, s in zip(ess, seconds))
    print(f"  {who}: {speed:.4g} ESS/s ({median(seconds):.3g} s, ESS {median(ess):.0f})", flush=True)
    return speed


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--build", type=Path, default=ROOT / "build")
parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
parser.add_argument("--stan", type=Path, help="the folder of the compiled copy_mixture")
parser.add_argument("--stan-seeds", type=int, default=5, help="each takes about two minutes a table")
parser.add_argument("--rscript", default="Rscript")
options = parser.parse_args()

whole_s = 0
with tempfile.TemporaryDirectory() as folder:
    for name in ("simulated-copy-lf", "simulated-copy-consonants"):
        print(name)
        path = options.shared / f"data/intervals/{name}.csv"
        ours = report("Interkey", [run_interkey(path, seed, folder) for seed in range(1, 6)])
        if options.stan is not None:
            runs = [run_stan(path, seed + 1, folder) for seed in range(options.stan_seeds)]
            print(f"  ratio: {ours / report('CmdStan', runs):.0f}")
        start = time.monotonic()
        interkey(path, f"{folder}/all", "--model=copy-lmm,copy-ar,copy-mixture,copy-ar-mixture")
        whole_s += time.monotonic() - start
print(f"four models on both tables, with LOO and every file: {whole_s:.3g} s")
