"""a Brush War purchase list, from the command to its verdicts, and autocomplete over the price list."""

from itertools import cycle
from random import Random
from time import perf_counter

from benchmarks.timing import Floor, medians, show
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import ChangeSetting, Start
from engine.maps.gazetteer import place_names
from engine.rulesets.brushwar.commands import Basket, Buy
from engine.rulesets.brushwar.prices import CATEGORIES, SAMPLE
from tests.support.service_harness import GM, open_service, text_of

FORMS = ("{number}x {name}", "{name} x{number}", "{number} {name}", "{name}")


def price_list(items, random, with_samples=False):
    """Return so many names, and the file that prices them."""
    names = [f"{name} {random.choice('TMB')}-{random.randint(1, 99)}" for name in place_names(items)]
    rows = [f"{name},{random.randint(5, 150)},{random.choice(list(CATEGORIES))}" for name in names]
    rows += [f"{item.name},{item.price},{item.category}" for item in SAMPLE.items if with_samples]
    return names, "\n".join(["name,price,category", *rows]).encode()


async def stock(service, items):
    """Start a campaign of six with a price list of so many items, and return their names."""
    names, file = price_list(items, Random(items))
    await service.do(GM, Create("brushwar", "Benchmark"))
    for user in range(1, 7):
        await service.do(user, Join(f"Faction {user}"))
    await service.do(GM, Import("prices", file))
    await service.do(GM, ChangeSetting("starting_points", "10000"))
    await service.do(GM, Start())
    return names


async def buyer(service, names, lines, spell=str, until_commit=False):
    """Send a list that has not been seen lately, so that its text is in no cache."""
    random = Random(lines)

    def line(name):
        return random.choice(FORMS).format(number=random.randint(1, 9), name=spell(name))

    lists = cycle([Buy("\n".join(map(line, random.sample(names, lines)))) for _ in range(200)])
    unread = text_of(await service.do(1, next(lists))).count("❓")
    assert unread == (0 if spell is str else lines)
    commits = []

    async def buy():
        service.campaigns.writer.on_commit = lambda *_: commits.append(perf_counter())
        await service.campaigns.send(service.caller(1), next(lists))
        return commits.pop() if until_commit else None

    return buy


def typist(service, typed):
    keystrokes = cycle(typed)
    return lambda: service.campaigns.suggest(service.caller(2), Basket, "unit", next(keystrokes), {})


async def run(folder):
    async with (
        open_service(f"sqlite:///{folder}/usual.db") as usual,
        open_service(f"sqlite:///{folder}/large.db") as large,
    ):
        few, many = await stock(usual, 200), await stock(large, 2000)
        cases = {
            "floor": Floor(folder),
            "usual": await buyer(usual, few, 20),
            "sealed": await buyer(usual, few, 20, until_commit=True),
            "large": await buyer(large, many, 200),
            "misspelt": await buyer(large, many, 200, lambda name: f"Q{name}"),
            "usual typing": typist(usual, [name[:n] for name in few[:20] for n in range(6)]),
            "typing": typist(large, [name[:n] for name in many[:20] for n in range(6)]),
            "second word": typist(large, [name.split()[1] for name in many[:20]]),
            "mistyping": typist(large, [f"Q{name[:8]}" for name in many[:20]]),
        }
        took = await medians(cases, rounds=10, each=10)
    floor = took["floor"]
    return [
        show("the floor", floor, floor),
        show("list: 20 lines, 200 items", took["usual"], floor),
        show("list: the same, only as far as its commit", took["sealed"], floor, target=8),
        show("list: 200 lines, 2,000 items", took["large"], floor, target=50),
        show("list: the same, every name misspelt", took["misspelt"], floor),
        show("autocomplete: 200 items", took["usual typing"], floor),
        show("autocomplete: 2,000 items", took["typing"], floor, target=20),
        show("autocomplete: the same, by a later word", took["second word"], floor, target=20),
        show("autocomplete: the same, misspelt", took["mistyping"], floor, target=20),
    ]
