"""each command of The Numbers' Game, to its last synced commit, with whatever step it closes."""

from time import perf_counter

from benchmarks.timing import Floor, medians, show
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Adjust, Announce, ChangeSetting, Resolve, Start
from engine.game import COORDINATOR
from engine.rulesets.numbers import commands as numbers
from tests.support.service_harness import GM, is_refusal, open_service

NATIONS = 4
ROUNDS, EACH = 10, 10


def sheet(size):
    """Return a ring of locations, on which nations 1 and 2 meet between L0 and L1."""
    rows = ["name,neighbours,type,eco,inc,def,cmd,all,owner,capital,secrets"]
    for n in range(size):
        owner, capital = f"Nation {n % NATIONS + 1}", "yes" * (NATIONS <= n < 2 * NATIONS)
        rows.append(f'L{n},"L{(n + 1) % size}, L{(n + 4) % size}",civilian,6,10,1,12,10/40/75,{owner},{capital},A ruin')
    return "\n".join(rows).encode()


class Replays:
    """Keeps copies of a campaign as it stood before each command, so that every timing starts from the same state."""

    def __init__(self, service):
        self.service, self.cases, self.channels = service, {}, iter(range(2, 10**9))

    async def time(self, name, user, command, actor=None):
        """Add a case for a command, and then play it."""
        service, campaign = self.service, await self.service.campaign()
        newest, files = (await service.store.revisions(campaign.id))[-1:], await service.store.files(campaign.id)
        copies = [next(self.channels) for _ in range(ROUNDS * EACH + 1)]
        for channel in copies:
            await service.store.create(campaign.listing._replace(channel=channel), newest, files, None)
        commits = []

        async def case():
            service.channel = copies.pop()
            service.campaigns.writer.on_commit = lambda *_: commits.append(perf_counter())
            assert not is_refusal(await service.ask(user, command, actor))
            finished = perf_counter() if isinstance(command, numbers.Inspect) else commits.pop()
            # A campaign in play has its map at hand, so the next copy is read once, untimed.
            service.channel = copies[-1]
            await service.campaign()
            return finished

        self.cases[name] = case
        await service.do(user, command, actor)


async def stage(service, size):
    """Play into round 2 and through a fight, and return a case for each command on the way."""
    replays = Replays(service)
    await service.do(GM, Create("numbers", "Benchmark"))
    for user in range(1, NATIONS + 1):
        await service.do(user, Join(f"Nation {user}"))
    await service.do(GM, ChangeSetting("table_dice", "on"))
    for order in (ChangeSetting("starting_pool", str(5 * size)), Import("locations", sheet(size)), Start(), Resolve()):
        await service.do(GM, order)
    for user in range(1, NATIONS + 1):
        for name in ("Vex", "Marrow"):
            await service.do(user, numbers.Enlist(f"{name} {user}", True))
        await service.do(user, numbers.Enlist("Scout"))
    for order in (Resolve(), Resolve(), Announce(), Adjust("Nation 1", "pool", 50, "Benchmark")):
        await service.do(GM, order)
    own = {user: [f"L{n}" for n in range(user - 1, size, NATIONS)] for user in range(1, NATIONS + 1)}

    await replays.time("allocate", 1, numbers.Allocate("L0", 5))
    await replays.time("character", 1, numbers.Enlist("Cook"))
    await replays.time("dismiss", 1, numbers.Dismiss("Cook"))
    await replays.time("deploy", 1, numbers.Deploy(("Vex 1", "Marrow 1", "Scout"), "L0"))
    await service.do(2, numbers.Deploy(("Vex 2", "Marrow 2", "Scout"), "L5"))
    await replays.time("spread", 2, numbers.Spread())
    await replays.time("done", 1, numbers.Done())
    await replays.time("location", 1, numbers.Inspect("L1"))
    await replays.time("calamity", GM, numbers.Calamity("L2", "A flood"), COORDINATOR)
    await replays.time("secret", GM, numbers.PlaceSecret("L2", "A vault"), COORDINATOR)
    await service.do(GM, Resolve())
    await replays.time("order", 1, numbers.GiveOrder("L0", "Move Points", "L1", 15, ("Vex 1",)))
    for user in range(2, NATIONS + 1):
        await service.do(user, numbers.Queue(extort=tuple(own[user][1::2]), mobilise=tuple(own[user][::2])))
    await replays.time("queue", 1, numbers.Queue(build=(", ".join(own[1][1:]),)))
    await service.do(GM, Resolve())
    await replays.time("react, opening the battle", 2, numbers.React("Confront"))
    await replays.time("result", 1, numbers.Result(3, 9, ("Vex 1",)))
    await replays.time("dispute", 2, numbers.Dispute())
    await replays.time("agree, resolving the conflict", 2, numbers.Agree())
    await replays.time("casualty", 1, numbers.Casualty(dice="5 5"))
    await replays.time("ransom, playing all queues", 1, numbers.Ransom(True))
    return replays.cases


async def run(folder):
    met, floor = [], Floor(folder)
    for size, target in ((20, 8), (200, None)):
        async with open_service(f"sqlite:///{folder}/{size}.db") as service:
            cases = await stage(service, size)
            took = await medians({"floor": floor, **cases}, ROUNDS, EACH)
        met.append(show("the floor", took["floor"], took["floor"]))
        met += [show(f"{size} locations: {name}", took[name], took["floor"], target=target) for name in cases]
    return met
