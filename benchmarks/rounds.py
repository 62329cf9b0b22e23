"""One ordinary round, with one battle, of each published system. Ann coordinates, and plays too.

Each function sets its campaign up by typed commands, which are not counted, and returns the round's visits.
"""

from benchmarks.phones import Act, Phones
from tests.numbers.positions import GARRISONS, MAP

ANNOUNCE = Act("Announce")
OBJECTIVES = b"""name,value,region
North Farm,50,North
East Farm,50,East
West Farm,50,West
Dam,150,
Mine,150,
Bridge,100,
Refinery,500,
"""


async def nb(cogs):
    ann, bob, cat = players = cogs.players[:3]
    await cogs.set_up("nb", players=players, first_offensive="Ann")
    await ann.do("gm start")
    return [
        (bob, Act("Pass")),
        (cat, Act("Pass")),
        (ann, Act("Invade", target="Bob", budget=15), Act("Pass"), Act("Attack", target="Bob")),
        (bob, Act("FieldArmy", fortification="3x1, 1x2", cost=11)),
        (ann, Act("FieldArmy", cost=15)),
        (cat, Act("FieldArmy", cost=12)),
        (ann, Act("ResultWithTally", winners="Ann", survivors=6, loot=2)),
        (bob, Act("Count", survivors=2, bennies=3, loot=1)),
        (cat, Act("Count", survivors=0)),
        (bob, Act("Pass")),
        (ann, Act("Train", specialty="Medic", number=2), Act("Pass"), ANNOUNCE),
    ]


async def frontline(cogs):
    ann, bob, cat, dee = cogs.players
    await cogs.set_up("frontline")
    await ann.do("gm start")
    await ann.do("frontline move", to="Glass Plain")
    await bob.do("frontline move", to="Salt Marsh")
    await ann.do("gm resolve")
    await ann.do("gm announce")
    return [
        (ann, Act("Move", to="Salt Marsh")),
        (bob, Act("DigIn")),
        (cat, Act("Move", to="Vigil")),
        (dee, Act("Hold HoldTheRest")),
        (ann, Act("Bonus", bonus="Airstrike")),
        (bob, Act("Bonus", bonus="Preliminary")),
        (ann, Act("ResultWithLosses", winner="Red", destroyed=["Veterans"])),
        (bob, Act("AgreeWithLosses", destroyed=["Battle Tank", "Veterans"])),
        (ann, ANNOUNCE),
    ]


async def battlefields(cogs):
    ann, bob = players = cogs.players[:2]
    await cogs.set_up("battlefields", players=players, starting_glory=4)
    await ann.do("gm start")
    setting_up = [
        (ann, Act("Recruit", number=12), Act("Done")),
        (bob, Act("Recruit", number=10), Act("Introduce", name="Mill", suggestion="Sawmill"), Act("Done")),
    ]
    await Phones(cogs).play(setting_up)
    report = Act("Result", winner="Ann", attackers=["2 × Minifig lost"], defenders=["4 × Minifig lost"])
    return [
        (ann, Act("Assault", target="Mill")),
        (bob, Act("SendAll")),
        (ann, Act("SendAll")),
        (ann, report),
        (bob, Act("Agree"), Act("Recruit", number=3), Act("Done")),
        (ann, Act("Recruit", number=2), Act("Fortify", ":1", card="Mill"), Act("Done"), ANNOUNCE),
    ]


async def numbers(cogs):
    ann, bob, cat = players = cogs.players[:3]
    await cogs.set_up("numbers", players=players)
    await ann.do("gm import", kind="locations", file=("map.csv", MAP))
    await ann.do("gm start")
    for player, garrisons in zip(players, GARRISONS.values(), strict=True):
        for location, points in garrisons.items():
            await player.do("numbers allocate", location=location, points=points)
        await player.do("numbers done")
    return [
        (ann, Act("AllocateAll", **{"at Mill": 10})),
        (bob, Act("AllocateAll", **{"at Bastion": 5})),
        (cat, Act("Spread")),
        (bob, Act("QueueAndFinish", build=["Bastion"], investigate=["Port"])),
        (cat, Act("QueueAndFinish", mobilise=["Citadel"], chill_out=["Farm"])),
        (ann, Act("March", route="Mill → Ford", points=25), Act("QueueAndFinish", build=["Keep"])),
        (bob, Act("React", "Confront", reaction="Confront", to="Port")),
        (ann, Act("Result", destroyed=20, survivors=18)),
        (bob, Act("Agree")),
        (ann, ANNOUNCE),
    ]


async def brushwar(cogs):
    ann, bob, cat = players = cogs.players[:3]
    await cogs.set_up("brushwar", players=players)
    await ann.do("gm import", kind="objectives", file=("map.csv", OBJECTIVES))
    await ann.do("gm start")
    shopping = Act("FillList", units=["T-55", "Technical"], number_t55=2, number_technical=3)
    losses = Act("Losses", units=["1x T-55"])
    return [
        *((player, shopping) for player in players),
        (
            ann,
            Act("TakeBriefing"),
            Act("ReportBattle", captured_1=["Dam"], captured_2=["Mine"], captured_3=["Bridge"]),
            losses,
        ),
        (bob, losses),
        (cat, losses),
        *((player, Act("Learn", once=["ENGINEER"])) for player in players),
        (ann, ANNOUNCE),
    ]
