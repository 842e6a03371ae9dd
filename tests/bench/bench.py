#!/usr/bin/env python3
"""Times Interkey beside CmdStan and R's loo. docs/speed.md has the method and the figures."""

import argparse
import csv
import json
import os
import re

import shlex
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))
sys.path.insert(0, str(ROOT / "tests/logs"))
import formats  # noqa: E402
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


def bench_preparation():
    """Needs pandas, to make the table and to be timed beside it."""
    import numpy as np
    import pandas as pd

    n, random = 2_000_000, np.random.default_rng(1)
    writers = np.array([f"w{i}" for i in range(2000)])
    table = pd.DataFrame({"writer": random.choice(writers, n)})
    for i in range(3):
        table[f"c{i}"] = random.choice(list("abcde"), n)
    table["iki"] = random.lognormal(5, 1, n).round()
    for i in range(7):
        table[f"x{i}"] = random.normal(size=n).round(5)
    roster = pd.DataFrame({"writer": writers, "group": random.choice(list("xy"), 2000), "age": range(2000)})
    groups = ["writer", "c0"]
    cases = {
        "trim column=iki": lambda: table[table.iki.between(50, 30000)],
        "join data=2 keys=writer other-keys=writer": lambda: table.merge(roster, "left"),
        "summarise by=writer,c0 columns=iki": lambda: table.groupby(groups).iki.agg(["count", "mean", "std"]),
    }
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(f"{folder}/t.csv", index=False)
        roster.to_csv(f"{folder}/r.csv", index=False)

        def script(words):
            command = [options.build.absolute() / "tests/project-tool", *words.split()]
            process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
            seconds = [float(line.split()[-1]) for line in process.stdout]
            return seconds, os.wait4(process.pid, 0)[2].ru_maxrss / 1000

        script("data t.csv data r.csv save plain.interkey")
        for step, peer in cases.items():
            ours = median(script("open plain.interkey" + 5 * f" step {step} undo - step trim column=x0 low=-1 undo -")[0][1::4])
            print(f"  {step.split()[0]}: {ours:.3f} s; pandas: {median(timeit.repeat(peer, number=1, repeat=5)):.3f} s")
        seconds, _ = script("open plain.interkey step trim column=iki" + 3 * " save p.interkey open p.interkey")
        print(f"  with a trim, save: {median(seconds[2::2]):.2f} s; open: {median(seconds[3::2]):.2f} s")
        grid = [ROOT / "tests/window/headless", options.build / "tests/bench/bench-grid", f"{folder}/p.interkey"]
        print("  longest stall of the grid:", subprocess.check_output(grid, stderr=subprocess.DEVNULL, text=True), end="")
        for n_edits in (1, 50):
            edits = "".join(f" change - low={51 + i}" for i in range(n_edits))
            print(f"  peak memory after {n_edits} edits: {script('open p.interkey' + edits)[1]:.0f} MB")


def time_reading(path, repeats=5):
    """The seconds from files to a data set, without writing it out."""
    command = [options.build / "tests/project-tool", "data", path]
    return median(float(subprocess.check_output(command).split()[-1]) for _ in range(repeats))


def time_command(path):
    """The seconds and peak MB of the whole import command."""
    with tempfile.TemporaryDirectory() as out:
        start = time.monotonic()
        process = subprocess.Popen([options.build / "interkey-cli", "import", path, "--out", out], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return time.monotonic() - start, usage.ru_maxrss / 1000


def bench_idfx():
    logs = options.shared / "data/logs/inputlog-essays/logs"
    with tempfile.TemporaryDirectory() as folder:
        for path in logs.iterdir():
            Path(folder, path.name).write_bytes(re.sub(rb"&#x(1[0-9a-f]|[0-8bcef]);", b"?", path.read_bytes(), flags=re.I))
        peer_s = median(timeit.repeat(lambda: all(map(ElementTree.parse, Path(folder).iterdir())), number=1, repeat=5))
    read_s, whole_s = time_reading(logs), median(time_command(logs)[0] for _ in range(5))
    print(f"  ElementTree {peer_s:.2f} s; to intervals {read_s:.2f} s ({peer_s / read_s:.1f} x);", end="")
    print(f" the whole command {whole_s:.2f} s ({peer_s / whole_s:.1f} x)")


def write_kaggle(path, n_rows):
    """Essays of about 3,400 rows, made from 20 simulated ones with their clocks stretched."""
    essays = [formats.simulate_typing(seed, formats.ENGLISH, n_sentences=130)[0] for seed in range(20)]
    essays = [[(p.down, p.up, formats.to_csv(formats.web_row(p), [])[:-1]) for p in essay] for essay in essays]
    with open(path, "w") as file:
        file.write("id,event_id,down_time,up_time,action_time,up_event,down_event,cursor_position,text_change,activity,word_count\n")
        for number in range(10**9):
            pace, essay = 1 + number / 5000, essays[number % 20][:n_rows]
            for i, (down, up, rest) in enumerate(essay):
                file.write(f"{number:08x},{i},{int(down * pace)},{int(up * pace)},{up - down},q,{rest},{i // 5}\n")
            if (n_rows := n_rows - len(essay)) == 0:
                return


def bench_csv():
    """Needs pandas."""
    import numpy as np
    import pandas as pd

    random = np.random.default_rng(1)
    with tempfile.TemporaryDirectory() as folder:
        write_kaggle(f"{folder}/kaggle.csv", 8 * 10**6)
        # First, since a child's peak memory starts from its parent's.
        print("  the whole command on kaggle.csv: {:.1f} s, peak {:.0f} MB".format(*time_command(f"{folder}/kaggle.csv")))
        long = {"writer": np.repeat([f"w{i}" for i in range(2000)], 1000), "location": random.choice(["within", "before"], 2 * 10**6)}
        pd.DataFrame({**long, "iki": random.lognormal(5, 1, 2 * 10**6).round()}).to_csv(f"{folder}/intervals.csv", index=False)
        pd.DataFrame(random.normal(size=(100_000, 50))).add_prefix("x").to_csv(f"{folder}/doubles.csv", index=False)
        for path in sorted(Path(folder).iterdir()):
            peer_s = median(timeit.repeat(lambda: pd.read_csv(path), number=1, repeat=3))
            print(f"  {path.name}, {path.stat().st_size / 1e6:.0f} MB: {time_reading(path, 3):.2f} s; pandas {peer_s:.2f} s")


def bench_scrub():
    for name, ends in [("paragraphs", ".\n"), ("one paragraph", "")]:
        presses, _ = formats.simulate_typing(1, formats.ENGLISH, revises=True, n_sentences=800, ends=[". "] * 9 + [ends or ". "])
        pace = 7200_000 / presses[-1].down
        for press in presses:
            press.down, press.up = int(press.down * pace), int(press.up * pace)
        with tempfile.NamedTemporaryFile("w", suffix=".idfx") as file:
            print(formats.inputlog(presses), file=file, flush=True)
            command = [ROOT / "tests/window/headless", options.build / "tests/bench/bench-scrub", file.name]
            print(f"  {len(presses)} keys, {name}:", subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True), end="")


CASES = {name: lambda name=name: bench_table(name) for name in TABLES}
CASES |= {"large": bench_large, "essays": bench_essays, "preparation": bench_preparation}
CASES |= {"idfx": bench_idfx, "csv": bench_csv, "scrub": bench_scrub}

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
