"""Simulated presses, and the affect features of them by the plainest reading of their definitions.

A press is (down, up or None, code, name). Nothing here shares code or method with the product.
"""

import math
from random import Random
from statistics import mean, stdev

from support import cli, read_csv, write_table

SHARES = {"SPACE": "Space", "BACKSPACE": "Backspace", "DEL": "Delete", "UP": "ArrowUp", "DOWN": "ArrowDown"}
SHARES.update({"LEFT": "ArrowLeft", "RIGHT": "ArrowRight", "SHIFT_L": "ShiftLeft", "SHIFT_R": "ShiftRight"})
KEYS = [("Key" + c.upper(), c) for c in "etaoinshrdlu" * 3 + "ETA"] + 5 * [("Space", " ")] + [("Digit1", "1")]
KEYS += 2 * [("ShiftLeft", "Shift"), ("ShiftRight", "Shift")]
KEYS += [(code, code) for code in "Backspace Delete ArrowUp ArrowDown ArrowLeft ArrowRight PageUp PageDown".split()]
START = 1709283600000  # 2024-03-01 09:00:00 UTC
DOWN, UP = 0, 1


def simulate(seed, n=120, start=START, loses_releases=False):
    """With overlaps, ties, pauses around the threshold and stuck keys. The first two type letters."""
    random, presses, now, busy = Random(seed), [], start, {}
    while len(presses) < n:
        code, name = random.choice(KEYS if len(presses) > 1 else KEYS[:12])
        hold = 10 * (random.randint(201, 900) if random.random() < 0.02 else random.randint(3, 25))
        if busy.get(code, 0) >= now:
            continue
        is_lost = loses_releases and random.random() < 0.05
        busy[code] = now + (1200 if is_lost else hold)
        presses.append((now, None if is_lost else now + hold, code, name))
        now += random.choice([hold + 3000, hold + 3010]) if random.random() < 0.04 else 10 * random.randint(0, 30)
    return presses


def write_events(path, sessions):
    """A row for each down and each up, of {(writer, session): presses}."""
    rows = []
    for (writer, session), presses in sessions.items():
        events = [(p[edge], edge, p) for p in presses for edge in (DOWN, UP) if p[edge] is not None]
        events.sort(key=lambda event: event[0])
        rows += [[writer, session, t, ["KeyDown", "KeyUp"][edge], *p[2:]] for t, edge, p in events]
    return write_table(path, rows, ["participant", "probe", "timestamp", "eventType", "code", "key"])


def write_presses(path, sessions):
    rows = [[*names, *press] for names, presses in sessions.items() for press in presses]
    return write_table(path, rows, ["participant", "probe", "press_time", "release_time", "code", "key"])


def run_features(path, *options, status=0):
    """What was printed, and the rows."""
    printed = cli("features", path, "--read-as", "events", *options, "--out", "out", "--overwrite", status=status)
    return printed, read_csv("out/features.csv") if status == 0 else None


def split(presses, idle):
    segments = []
    for before, press in zip([None, *presses], presses):
        if before is None or press[DOWN] - (before[UP] or before[DOWN]) > idle:
            segments.append([])
        segments[-1].append(press)
    return segments


def expect(*sessions, idle=3000, cap=math.inf):
    """Over all the sessions together. None is missing."""
    sessions = [[(d, u and min(u, d + cap), *rest) for d, u, *rest in presses] for presses in sessions]
    observed, values, time = {}, {}, 0

    def observe(prefix, **measures):
        for name, value in measures.items():
            observed.setdefault(prefix + name.lstrip("_"), []).append(value)

    for presses in sessions:
        events = [t for press in presses for t in press[:2] if t is not None]
        for segment in split(presses, idle):
            time += max(t for press in segment for t in press[:2] if t is not None) - segment[0][DOWN]
            for size, prefix in (2, "di_"), (3, "tri_"):
                for graph in zip(*(segment[i:] for i in range(size))):
                    if any(press[UP] is None for press in graph):
                        continue
                    a, b, c = graph[0], graph[1], graph[-1]
                    shared = dict(_1D2D=b[DOWN] - a[DOWN], Dur=c[UP] - a[DOWN])
                    observe(prefix, **shared, _1Dur=a[UP] - a[DOWN], _2Dur=b[UP] - b[DOWN], _1KeyLat=b[DOWN] - a[UP])
                    observe(prefix, NumEvents=sum(a[DOWN] <= t <= c[UP] for t in events))
                    if size == 3:
                        observe(prefix, _2D3D=c[DOWN] - b[DOWN], _2KeyLat=c[DOWN] - b[UP], _3Dur=c[UP] - c[DOWN])
                    elif a[3] == "Shift":
                        observe(a[2][5] + "_di_", **shared)
                        observe(a[2][5] + "_", first_shift_up=100 * (a[UP] < b[UP]))
    names = "1D2D 1Dur 1KeyLat 2Dur Dur NumEvents".split()
    names = ["di_" + n for n in names] + ["tri_" + n for n in names + ["2D3D", "2KeyLat", "3Dur"]]
    for name in names + ["L_di_1D2D", "L_di_Dur", "R_di_1D2D", "R_di_Dur"]:
        seen = observed.get(name, [])
        values[name + "[0]"] = mean(seen) if seen else None
        values[name + "[1]"] = stdev(seen) if len(seen) > 1 else None
    for name in "L_first_shift_up", "R_first_shift_up":
        values[name] = mean(observed[name]) if name in observed else None
    presses = [press for session in sessions for press in session]
    for name, code in SHARES.items():
        values[name] = mean(press[2] == code for press in presses)
    values["CAPS"] = mean(press[3].isupper() for press in presses if press[2].startswith("Key"))
    values["SPEED"] = 1000 * len(presses) / time
    assert len(values) == 51
    return values


def subtract(own, baseline):
    return {name: None if value is None else value - baseline[name] for name, value in own.items()}


def list_differences(row, expected, tolerance=1e-9):
    def agrees(cell, value):
        if cell == "" or value is None:
            return cell == "" and value is None
        return math.isclose(float(cell), value, rel_tol=tolerance, abs_tol=1e-9)

    return {name: (row[name], value) for name, value in expected.items() if not agrees(row[name], value)}


def assert_equal(row, expected):
    assert not list_differences(row, expected), (row["session"], list_differences(row, expected))
