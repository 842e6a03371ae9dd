"""Simulated tables of features."""

from random import Random

from support import write_table


def simulate(n_writers=24, n_each=4, n_features=6, effect=1.0, classes=("high", "low"), shares=None,
             by_writer=False, writer_sd=0.7, missing=0.0, seed=1):  # fmt: skip
    """Rows of writer, mood and features. Class i raises feature i, and the last is on its own scale.

    With `shares`, classes are drawn; otherwise they take turns."""
    random = Random(seed)
    rows = []
    for writer in range(n_writers):
        habits = [random.gauss(0, writer_sd) for _ in range(n_features)]
        for session in range(n_each):
            place = (writer if by_writer else session) % len(classes)
            place = random.choices(range(len(classes)), shares)[0] if shares else place
            values = [random.gauss(habit, 1) for habit in habits]
            values[place] += effect
            values[-1] = 200 + 50 * values[-1]
            cells = ["" if random.random() < missing else round(value, 6) for value in values]
            rows.append([f"w{writer:04}", classes[place], *cells])
    return rows


def write(path, rows, *more):
    """`more` names the columns that follow the features."""
    features = [f"f{i}" for i in range(len(rows[0]) - 2 - len(more))]
    return write_table(path, rows, ["writer", "mood", *features, *more])


def awkward():
    """Three unequal classes, with holes, a constant, a near copy and a feature that is nearly constant."""
    rows = simulate(30, 5, 6, 1.6, ("calm", "glad", "sad"), (3, 2, 1), missing=0.04, seed=5)
    random = Random(5)
    for i, row in enumerate(rows):
        row += [7, "" if row[2] == "" else round(random.gauss(3 * row[2], 0.1), 6), int(i == 9)]
    return rows
