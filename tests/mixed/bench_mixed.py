"""Times stability and context against a loop over lme4: bench_mixed.py BUILD_FOLDER [RSCRIPT]

Both sides fit an ICC model and a context model to each of 41 features of about 4,000 sessions, from
a table in memory. Interkey's time also covers the ICCs' intervals, marginal means, and every table
and figure description; lme4's covers lmer, VarCorr and the coefficient table. The two whole commands,
which also read the file and write a workbook and 86 PDFs, are timed separately.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LOOP = """
suppressMessages(library(lme4))
rows <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE)
fit <- function(name) {
  VarCorr(lmer(reformulate("(1 | writer)", name), rows))
  full <- lmer(reformulate(c("school", "genre", "(1 | writer)"), name), rows)
  list(VarCorr(full), coef(summary(full)))
}
invisible(fit("y0"))
used <- system.time(for (name in names(rows)[-(1:3)]) fit(name))
cat(used[["elapsed"]], used[["user.self"]] + used[["sys.self"]])
"""
build = Path(sys.argv[1]).absolute()
rscript = sys.argv[2] if len(sys.argv) > 2 else "Rscript"


def numbers(*command):
    return map(float, subprocess.check_output(list(map(str, command))).split())


def time_commands(folder):
    start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    for words in ("stability t.csv -o a", "context t.csv --factors school,genre -o b"):
        command = [build / "interkey-cli", *words.split(), "--overwrite"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


with tempfile.TemporaryDirectory() as scratch:
    bench, table = build / "tests/mixed/bench-mixed", f"{scratch}/t.csv"
    Path(scratch, "loop.R").write_text(LOOP)
    for missing in (0, 0.02):
        n, *ours = numbers(bench, 400, missing, table)
        theirs = numbers(rscript, f"{scratch}/loop.R", table)
        whole = sorted(time_commands(scratch) for _ in range(3))[1]
        print(f"{n:.0f} sessions, {missing:.0%} of values missing")
        for name, own, peer, commands in zip(("wall", "CPU"), ours, theirs, whole):
            print(
                f"  {name}: Interkey {own * 1000:.1f} ms, lme4 {peer:.2f} s, ratio {peer / own:.0f} (target 100);"
                f" whole commands {commands:.2f} s (target 1)"
            )
    for n_writers in (400, 4000, 40000):
        n, wall_s, cpu_s = numbers(bench, n_writers, 0, table)
        print(f"{n_writers} writers: {wall_s:.3f} s wall, {1e6 * cpu_s / n_writers:.1f} µs of CPU a writer")
