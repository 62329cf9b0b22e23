"""The results, and their tables in Markdown."""

from typing import NamedTuple


class Row(NamedTuple):
    """A figure, and the most that it should be. A figure of None could not be taken, and the note says why."""

    work: str
    figure: float | None
    unit: str
    target: float
    note: str = ""

    @property
    def missed(self):
        return self.figure is not None and self.figure > self.target


class Timed(NamedTuple):
    """Something that the survey of a rule set timed."""

    ruleset: str
    kind: str
    name: str
    late: bool = False

    def __str__(self):
        return f"`{self.ruleset}` {self.kind} `{self.name}`{', in the last round' * self.late}"


def targets(rows):
    def result(row):
        if row.figure is None:
            return "Not taken"
        return f"{row.figure:.3g} {row.unit}{': **missed**' * row.missed}"

    cells = [(row.work, result(row), f"{row.target:g}", row.note) for row in rows]
    return _table(("Work", "Result", "Target", "Note"), cells)


def slowest(timings, floor, most):
    """List the slowest first. A short list has each name only once, where it is slowest."""
    order = sorted(timings, key=timings.get, reverse=True)
    if most:
        firsts = {timed.name: timed for timed in reversed(order)}
        order = [timed for timed in order if firsts[timed.name] == timed][:most]
    cells = [(str(timed), f"{timings[timed] * floor * 1000:.2f}", f"{timings[timed]:.1f}") for timed in order]
    return _table((f"The slowest of {len(timings):,} timed", "ms", "× floor"), cells)


def _table(heads, rows):
    lines = [f"| {' | '.join(cells)} |" for cells in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])
