#!/usr/bin/env python3
"""Times Interkey beside CmdStan and R's loo. docs/speed.md has the method and the figures."""

import argparse
import csv
import json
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
from support import read_csv, simulate  # noqa: E402

SEEDS = range(1, 6)
TABLES = {
    "text-locations": {"interval": "iki", "writer": "participant", "by": "location"},
    "spl2-word-transitions": {"interval": "IKI", "writer": "SubNo", "by": "Lang,transition_type"},
}


def interkey(*arguments):
    """The mixture's run.csv, with the command's wall time and peak memory."""
    with tempfile.TemporaryDirectory() as out:
        command = [options.build / "interkey-cli", "fit", *map(str, arguments), "--out", out]
        start = time.monotonic()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall_s = time.monotonic() - start
        assert status == 0
        (run,) = read_csv(f"{out}/text-mixture/run.csv")
    assert run["reliable"] == "yes", run
    return {**run, "wall_s": wall_s, "peak_mb": usage.ru_maxrss / 1000}


def stan(table, columns, seed, loo):
    script = options.shared / "reference/run_stan.R"
    settings = {**columns, "seed": seed, "loo": int(loo), "jobs": os.cpu_count()}
    with tempfile.TemporaryDirectory() as out:
        command = [*shlex.split(options.rscript), script, options.stan, "text-mixture", table]
        command += [f"{out}/fit", *(f"{name}={value}" for name, value in settings.items())]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return read_csv(f"{out}/fit.run.csv")[0]


def middle(runs, column):
    return median(float(run[column]) for run in runs)


def report_sampling(who, runs):
    speed = median(float(run["min_ess_bulk"]) / float(run["sampling_wall_s"]) for run in runs)
    print(
        f"  {who}: {speed:.4g} ESS/s ({middle(runs, 'sampling_wall_s'):.3g} s,"
        f" ESS {middle(runs, 'min_ess_bulk'):.0f},"
        f" R-hat up to {max(float(run['max_rhat']) for run in runs):.3f})"
    )
    return speed


def bench_table(name):
    table, columns = options.shared / f"data/intervals/{name}.csv", TABLES[name]
    small = name == "text-locations"
    flags = [part for key, value in columns.items() for part in (f"--{key}", value)]
    ours = [interkey(table, *flags, "--model", "text-mixture", "--seed", seed) for seed in SEEDS]
    speed = report_sampling("Interkey", ours)
    print(f"  Interkey's LOO: {middle(ours, 'loo_wall_s'):.3g} s")
    print(f"  the whole command: {middle(ours, 'wall_s'):.3g} s")
    if options.stan is None:
        return
    theirs = [stan(table, columns, seed, loo=True) for seed in (SEEDS if small else [1])]
    print(f"  ratio: {speed / report_sampling('CmdStan', theirs):.0f}")
    loo_s = middle(theirs, "loo_wall_s")
    print(f"  R's loo: {loo_s:.3g} s; ratio: {loo_s / middle(ours, 'loo_wall_s'):.0f}")


def bench_large():
    """Unrounded times, so that no rows collapse."""
    rows = simulate(writers=range(100), n=1000)
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
        lines = ([writer, task, iki + i / len(rows)] for i, (writer, task, iki) in enumerate(rows))
        csv.writer(file).writerows([("writer", "task", "iki"), *lines])
        file.flush()
        run = interkey(file.name, "--writer", "writer", "--by", "task", "--model", "text-mixture")
    print(
        f"  {run['n']} rows x {int(run['chains']) * int(run['draws'])} draws:"
        f" sampling {float(run['sampling_wall_s']):.3g} s, LOO {float(run['loo_wall_s']):.3g} s,"
        f" peak {run['peak_mb']:.0f} MB"
    )


def bench_essays():
    essays = options.shared / "data/logs/inputlog-essays"
    print(f"  command line: {middle([interkey(essays) for _ in range(3)], 'wall_s'):.3g} s")
    command = [ROOT / "tests/window/headless", options.build / "tests/bench/bench-window", essays]
    runs = [json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL)) for _ in range(3)]
    for name in runs[0]:
        print(f"  window, {name}: {middle(runs, name):.0f}, at most {max(r[name] for r in runs)}")


CASES = {name: lambda name=name: bench_table(name) for name in TABLES}
CASES |= {"large": bench_large, "essays": bench_essays}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("cases", nargs="*", default=CASES, help=f"any of {', '.join(CASES)}")
parser.add_argument("--build", type=Path, default=ROOT / "build")
parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
parser.add_argument("--stan", help="the folder of compiled Stan programs; without it, no peers run")
parser.add_argument("--rscript", default="Rscript", help="the command that runs R scripts")
options = parser.parse_args()
for case in options.cases:
    print(case, flush=True)
    CASES[case]()
