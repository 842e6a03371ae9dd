"""What the Python tests share: a TAP runner, the command line, and small inputs."""

import csv
import locale
import os
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape


class Skip(Exception):
    pass


def shared(name):
    path = Path(os.environ.get("INTERKEY_SHARED", "../shared"), name).absolute()
    if not path.exists():
        raise Skip(f"the shared folder has no {name}")
    return path


def run_tests(namespace):
    """Runs each test_ function in an empty folder, or those that the arguments name."""
    names = sys.argv[1:] or [name for name in namespace if name.startswith("test_")]
    print(f"1..{len(names)}")
    for number, name in enumerate(names, 1):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                namespace[name]()
                print(f"ok {number} {name}")
            except Skip as reason:
                print(f"ok {number} {name} # SKIP {reason}")
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} {name}")
            os.chdir("/")
        sys.stdout.flush()


def cli(*arguments, status=0, **environment):
    """All that the command printed."""
    done = subprocess.run(
        [os.environ["INTERKEY_CLI"], *map(str, arguments)],
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, (done.returncode, done.stdout, done.stderr)
    assert "Sanitizer" not in done.stderr, done.stderr
    return done.stdout + done.stderr


def project_tool(*words):
    """Runs a script of tests/project/project-tool.c, and returns what it printed."""
    return subprocess.check_output([os.environ["PROJECT_TOOL"], *map(str, words)], encoding="utf-8")


def need_comma_locale():
    try:
        locale.setlocale(locale.LC_NUMERIC, "de_DE.UTF-8")
    except locale.Error:
        raise Skip("the locale de_DE.UTF-8 is not installed") from None
    locale.setlocale(locale.LC_NUMERIC, "C")


def holds(text, *parts):
    for part in parts:
        assert part in text, f"no “{part}” in: {text}"


def read_csv(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def simulate(writers=("a", "b", "c", "d", "e", "f"), cells=("easy", "hard"), n=40):
    """Rows of writer, task and a whole number of ms."""
    random = Random(1)
    rows = []
    for writer in writers:
        level = random.gauss(5, 0.2)
        for place, cell in enumerate(cells):
            for _ in range(n):
                hesitates = random.random() < (0.5 if place else 0.2)
                mean, sd = (level + 1.5, 0.6) if hesitates else (level, 0.25)
                rows.append([writer, cell, round(random.lognormvariate(mean, sd))])
    return rows


def write_table(path, rows, header=("writer", "task", "iki"), encoding="utf-8", **dialect):
    with open(path, "w", newline="", encoding=encoding) as file:
        csv.writer(file, **dialect).writerows([header, *rows])
    return path


def write_log(path, writer, text, seed=0):
    """An IDFX log of typing the text, with one event to a line from line 3."""
    random = Random(seed)
    now = 1000
    entry = f"<entry><key>Participant</key><value>{escape(writer)}</value></entry>"
    lines = ['<?xml version="1.0" encoding="utf-8"?>', f"<log><session>{entry}</session>"]
    for number, character in enumerate(text):
        now += round(random.lognormvariate(5.2, 0.5))
        key = {" ": "SPACE", ".": "OEM_PERIOD"}.get(character, character.upper())
        lines.append(
            f'<event type="keyboard" id="{number}"><part type="winlog"><startTime>{now}</startTime>'
            f"<endTime>{now + 50}</endTime><key>VK_{key}</key><value>{character}</value>"
            "<keyboardstate/></part></event>"
        )
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join([*lines, "</log>\n"]), encoding="utf-8")
    return Path(path)
