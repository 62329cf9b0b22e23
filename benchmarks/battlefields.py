"""each /battlefields command: a change up to its synced commit, and a view up to its finished reply."""

import sqlite3
from time import perf_counter

from benchmarks.timing import Floor, medians, show
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import ChangeSetting, Resolve, Start
from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.catalogue import STARTERS
from tests.support.service_harness import GM, ServiceHarness, is_refusal, open_service

TARGET = 8
USUAL, LARGE = {"factions": 4, "cards": 4, "designs": 6}, {"factions": 16, "cards": 10, "designs": 15}
DRAWN = "card, with its picture"
REPORT = c.Result(
    "Faction 1",
    ("3 Unit 1, 1 Unit 2 damaged 1",),
    ("2 Unit 1",),
    ("Walls breached",),
    ("1 loot from Command Center, 1 treasure destroyed",),
)
# Who does what, in order. The steps with a name are timed, and an aside does not carry the script on.
SCRIPT = [
    ("headquarters", 1, c.NameHeadquarters("Castle", "Queen")),
    (None, GM, Resolve()),
    ("pass", 1, c.Pass(), "aside"),
    ("escapade", 1, c.Escapade("Site 2.1", "Robin"), "aside"),
    ("quest", 1, c.Quest("Lost Tomb", "Faction 2", "Robin"), "aside"),
    ("assault", 1, c.Assault("Faction 2 HQ")),
    ("deploy", 1, c.Deploy(("Unit 1, 2 Unit 2, Unit 3",))),
    ("deploy, and post the sheet", 2, c.Deploy(("Unit 1, Unit 2",))),
    ("sheet", 1, c.ShowSheet()),
    ("result", 1, REPORT),
    ("dispute", 2, c.Dispute(), "aside"),
    ("agree, and conquer an HQ", 2, c.Agree(1)),
    ("leader", 2, c.Refound("Site 2.1")),
    ("introduce", 1, c.Introduce("Mill", facility="Sawmill")),
    ("produce", 1, c.Produce("Mill", facility="Stable")),
    ("fortify", 1, c.Fortify("Mill")),
    ("walls", 1, c.BuildWalls("Castle", "Wood")),
    ("recruit", 1, c.Design("Chariot", 2, 3, 2, ("Wood 1, Horses, Minifigs",))),
    ("upgrade", 1, c.Upgrade("Unit 3", name="Veteran", value=3)),
    ("repair", 1, c.Repair("Unit 2")),
    ("disband", 1, c.Disband("Unit 4")),
    ("give", 1, c.Give("Unit 5", "Faction 3")),
    ("takeback", 1, c.TakeBack()),
    ("resources", 1, c.ShowResources()),
    ("army", 1, c.ShowArmy()),
    (DRAWN, 1, c.ShowCard("Mill")),
    ("done", 1, c.Done()),
]


async def set_up(service, factions, cards, designs):
    """Start a campaign in which every faction holds developed cards and an Army, with faction 1 still developing."""
    await service.do(GM, Create("battlefields", "Benchmark"))
    for user in range(1, factions + 1):
        await service.do(user, Join(f"Faction {user}"))
    for setting in {"alert": "20", "budget": "500", "starting_glory": "200", "starting_sacrifice": "50"}.items():
        await service.do(GM, ChangeSetting(*setting))
    await service.do(GM, Start())
    for user in range(1, factions + 1):
        for place in range(1, cards):
            first, second = (STARTERS[(user + 2 * place + n) % len(STARTERS)].name for n in (0, 1))
            name = f"Site {user}.{place}"
            for command in (c.Introduce(name, facility=first), c.Produce(name, facility=second), c.Fortify(name)):
                await service.do(user, command)
        for design in range(1, designs + 1):
            await service.do(user, c.Design(f"Unit {design}", 5, min(design, 2)))
        if user > 1:
            await service.do(user, c.Done())


async def frozen(service, channel, eraser, user, command):
    """Return a case that gives a command to a copy of the campaign as it stands, and erases its revisions after."""
    campaign, copy = await service.campaign(), ServiceHarness(service.store, channel)
    newest = (await service.store.revisions(campaign.id))[-1:]
    copied = await service.store.create(campaign.listing._replace(channel=channel), newest, {}, None)
    commits = []
    copy.campaigns.writer.on_commit = lambda *_: commits.append(perf_counter())

    async def case():
        reply = await copy.campaigns.send(copy.caller(user), command)
        finished = perf_counter()
        assert not is_refusal(reply)
        if isinstance(command, c.Query):
            return finished
        eraser.execute("DELETE FROM revisions WHERE campaign_id = ? AND number > ?", (copied, campaign.number))
        return commits.pop()

    return case


async def cases_of(service, path, size):
    await set_up(service, **size)
    eraser, cases = sqlite3.connect(path, isolation_level=None), {}
    for channel, (name, user, command, *aside) in enumerate(SCRIPT, 2):
        if name:
            cases[name] = await frozen(service, channel, eraser, user, command)
        if not aside:
            await service.do(user, command)
    return cases


async def run(folder):
    met, floor = [], Floor(folder)
    for size, target in ((USUAL, TARGET), (LARGE, None)):
        path = f"{folder}/{size['factions']}.db"
        async with open_service(f"sqlite:///{path}") as service:
            took = await medians({"the floor": floor} | await cases_of(service, path, size), rounds=10, each=20)
        print("{factions} factions, each with {cards} cards and {designs} kinds of unit".format(**size))
        for name, seconds in took.items():
            met.append(show(name, seconds, took["the floor"], target=None if name in ("the floor", DRAWN) else target))
    return met
