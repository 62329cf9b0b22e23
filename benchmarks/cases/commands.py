"""Every command, form, view and autocomplete of every rule set, at a usual size and at ten times that."""

from benchmarks import common
from benchmarks.completers import completers
from benchmarks.survey import Survey
from benchmarks.tables import Row
from engine.rulesets import rule_sets

MOST_CAMPAIGNS, FEW_CAMPAIGNS, LAST_ROUND, FEW_ROUNDS = 60, 8, 50, 6


async def surveys(bench, key, tree):
    """Play campaigns until one has lasted, and short ones until every command is timed. Then play one large one."""
    usual, large = Survey(key, bench, tree), Survey(key, bench, tree, scale=10)
    for played in range(MOST_CAMPAIGNS):
        if not usual.lasted:
            await usual.play(bench.size(LAST_ROUND, 2), long=True)
        elif usual.unreached() and not bench.tiny and (played < FEW_CAMPAIGNS or not usual.rules.rulebook):
            await usual.play(FEW_ROUNDS, meddling=True)
    assert usual.lasted, f"No campaign of {key} reached its last round"
    if bench.tiny:
        await usual.play(1, meddling=True)
        return usual, usual
    await large.play(1)
    return usual, large


def worst(work, figures, unit, target):
    timed = max(figures, key=figures.get)
    over = sum(figure > target for figure in figures.values())
    return Row(work, figures[timed], unit, target, f"The worst of {len(figures):,} is {timed}. Over the target: {over}")


async def run(bench):
    tree, growth, untimed = await completers(), {}, {}
    for key in bench.size(rule_sets(), ["nb"]):
        usual, large = await surveys(bench, key, tree)
        bench.timings |= (timings := usual.timings())
        growth |= {timed: floors / timings[timed] for timed, floors in large.timings().items() if timed in timings}
        # No one rulebook has a use for all of the club's commands, so it is enough that one of them times each.
        missing, state = set(usual.unreached()), usual.rules.state.__name__
        untimed[state] = untimed.get(state, missing) & missing
    unreached = [f"{state}.{name}" for state, names in untimed.items() for name in sorted(names)]
    unreached += sorted(common.names() - {timed.name for timed in bench.timings if timed.kind != "form"})

    def of_kind(*kinds):
        return {timed: floors for timed, floors in bench.timings.items() if timed.kind in kinds}

    yield worst("Any sealed order, to its commit", of_kind("sealed order"), "× floor", 8)
    reading = of_kind("view", "form", "autocomplete")
    yield worst("A view, form or autocomplete without a picture, in round 1 or 50", reading, "× floor", 20)
    yield worst("Ten times the size: time", growth, "×", 10)
    if unreached:
        yield Row("Commands that were never timed", len(unreached), "commands", 0, ", ".join(unreached))
