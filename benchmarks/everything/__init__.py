"""every command, button, autocomplete and picture, on fresh seeds: at a usual size, at ten times that, and late."""

from random import Random, randrange

from benchmarks.everything import desk
from benchmarks.everything.completers import completers
from benchmarks.everything.sizes import set_up
from benchmarks.everything.survey import LATE_ROUND, Survey
from benchmarks.timing import Floor, medians
from bot.campaigns.commands.progress import Start
from engine.rulesets import rule_sets
from tests.support.service_harness import GM, open_service

MOST_CAMPAIGNS = {1: 150, 10: 100}
SHORT_CAMPAIGNS = 5
FEW_ROUNDS = 6
LARGE, LATE = 12, 1.5
FLOORS = {"sealed": 8, "view": 20, "form": 20, "autocomplete": 20}
NB_SEALED = 5
NOT_COMMANDS = ("form", "form sent", "autocomplete")


async def warm_up(service):
    """Grow a new database's log to its full size, as the floor's is. Until then a commit takes twice as long."""
    for size in (5 * 2**20, 0):
        await service.store.save_draft(0, 0, 0, bytes(size))


async def survey_of(folder, key, scale, floor, tree):
    """Play fresh campaigns: at the usual size until one has lasted, then short ones until every command is timed."""
    survey = Survey(rule_sets()[key], floor, tree)
    for attempt in range(MOST_CAMPAIGNS[scale]):
        long = scale == 1 and not survey.late
        if not long and not survey.unreached():
            break
        path, random = f"{folder}/{key}-{scale}-{attempt}.db", Random(randrange(10**9))
        async with open_service(f"sqlite:///{path}") as service:
            await warm_up(service)
            await set_up(service, key, scale, LATE_ROUND if long else FEW_ROUNDS, random)
            await survey.play(service, random, meddling=not long and attempt > 0)
    for attempt in range(SHORT_CAMPAIGNS):
        async with open_service(f"sqlite:///{folder}/{key}-{scale}-short-{attempt}.db") as service:
            await set_up(service, key, scale, FEW_ROUNDS, Random(randrange(10**9)))
            await service.send(GM, Start())
            await survey.time_lasting_orders(service)
    return survey


def cell(time, base, target):
    """Return a ratio as text, and whether it meets its target, if it has one."""
    if time is None or base is None:
        return " " * 10, None
    met = target and time / base <= target
    return f"{time / base:8.1f}{' !' if met is False else '  '}", met


def table(key, usual, large, floor):
    """Print a row for each thing timed, and yield whether each of its targets is met."""
    print(f"\n{key:<44}{'ms':>9}{'× floor':>10}{'10 × size':>10}{f'round {LATE_ROUND}':>10}")
    for case in sorted({*usual.early, *usual.late, *large.early}):
        # What came up only late is held to the floor's targets all the same.
        (kind, name), floors = case, usual.early.median(case) or usual.late.median(case)
        late_target = None if kind in NOT_COMMANDS or name in desk.WHOLE_HISTORY else LATE
        cells = [
            cell(floors, 1, NB_SEALED if (key, kind) == ("nb", "sealed") else FLOORS.get(kind)),
            cell(large.early.median(case), floors, LARGE),
            cell(usual.late.median(case), usual.early.median(case), late_target),
        ]
        shown = f"{floors * floor * 1000:9.2f}" if floors else " " * 9
        print(f"{kind:<14}{name:<30}{shown}{''.join(text for text, _ in cells)}")
        yield from (met for _, met in cells if met is not None)
    for size, survey in (("usual", usual), ("large", large)):
        if unreached := survey.unreached():
            print(f"Not reached at the {size} size: {', '.join(unreached)}")
    if unreached := usual.desk_unreached():
        print(f"Desk orders that were refused, or had no occasion: {', '.join(unreached)}")
    yield bool(usual.late) and not usual.unreached()


async def run(folder, *keys):
    met, floor, tree = [], Floor(folder), await completers()
    print("A ! marks a missed target. The last two columns are ratios to the first.")
    for key in keys or rule_sets():
        usual, large = [await survey_of(folder, key, scale, floor, tree) for scale in (1, 10)]
        met += table(key, usual, large, (await medians({"floor": floor}))["floor"])
    print(f"\n{sum(met)} of {len(met)} targets are met.")
    return met
