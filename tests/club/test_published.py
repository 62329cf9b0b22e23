"""Two clubs' published campaigns, through the real cogs. docs/club.md says what of them a rulebook cannot say."""

import pytest

from tests.club.test_in_discord import fight

pytestmark = pytest.mark.usefixtures("undrawn")


async def take_in(cogs, **tabs):
    for kind, text in tabs.items():
        await cogs.ann.do("gm import", kind=kind, file=(f"{kind}.csv", text.encode()))


async def test_the_wasa_league(cogs):
    """Wasa Wargames Club's Warmachine and Hordes leagues, posted by Pake on sotavasara.net (topic 113399).

    A game is worth 2, a win 1 more, and a caster's first outing 1. Four games a week count, for four weeks.
    """
    ann, bob, cat, dee = cogs.players
    await cogs.set_up("club", rounds=4, extra_games=4)
    await take_in(cogs, awards="when,figure,amount,name\nplayed,Points,2\nwin,Points,1\ntick,Points,1,New caster")
    await ann.do("gm start")

    await fight(bob, cat, ticks="New caster", theirs="New caster")
    await fight(bob, dee, "loss")
    await fight(bob, ann, "draw", ticks="New caster")
    await fight(cat, dee)
    await fight(bob, cat)
    await fight(bob, dee, ticks="New caster", theirs="New caster")
    # Bob has 4 + 2 + 3 + 3, and nothing for his fifth, which is Dee's third: 3 + 2 + 3. Cat has 3 + 3 + 2.
    assert await cogs.figures("points") == {"Ann": 2, "Bob": 12, "Cat": 8, "Dee": 8}
    await ann.do("gm announce")

    # A win over somebody outside the league is entered by hand, and a repeat of the last opponent is voided.
    await ann.do("gm adjust", faction="Cat", figure="points", amount=3, reason="Beat a visitor")
    await fight(bob, dee)
    await ann.do("club change", round="2", game="Bob v Dee", result="void", reason="The same opponent twice running")
    for _ in range(3):
        await fight(cat, ann)
        await fight(cat, dee, "loss")
        await ann.do("gm announce")
    # In each of three weeks Cat has 3 + 2, Ann 2 and Dee 3.
    assert await cogs.figures("points") == {"Ann": 8, "Bob": 12, "Cat": 26, "Dee": 17}
    assert "Cat wins the campaign" in "".join(cogs.posts())


ZONES = """name,owner,figure,income,neighbours
West Gate,Bob,VPs,1,Market
Market,,VPs,2,"Tanneries, Bridge"
Tanneries,Dee,VPs,1,
Bridge,,VPs,1,Palace
Palace,Cat,VPs,2,East Gate
East Gate,Cat,VPs,1,
"""


async def test_the_vlasas_campaign(cogs, monkeypatch):
    """The Gathering, Limerick: its Warmachine campaign of 2016, on thegatheringlimerick.squarespace.com.

    Each turn a zone pays 1 VP for good, and a special one 2. A win is a try at a zone beside one's own: a neutral
    one falls at once, and one of the beaten faction's on 4 or more. A zone falls once a turn. The map is our own.
    """
    ann, bob, cat, dee = cogs.players
    die = 6
    monkeypatch.setattr("engine.dice.Dice.draw", lambda self, name, sides: die)
    claims = {"stakes": "claim", "claim_roll": "d6", "claim_near": 4, "claim_far": 7, "claim_step": 0}
    await cogs.set_up("club", players=[bob, cat, dee], rounds=4, extra_games=20, **claims)
    await take_in(cogs, awards="when", figures="name,rank\nVPs,1", holdings=ZONES)
    await ann.do("gm start")

    async def turn(*wins):
        for winner, loser, _ in wins:
            await fight(winner, loser)
        await ann.do("gm resolve")
        for winner, _, zone in wins:
            await winner.do("club take", holding=zone)

    await turn((bob, dee, "Market"), (dee, cat, "Palace"))
    assert "Dee fails to take Palace, rolling 6 and needing 7" in cogs.posts()[-1]
    await ann.do("gm announce")
    assert await cogs.figures("vps") == {"Bob": 3, "Cat": 3, "Dee": 1}

    die = 3
    await turn((cat, dee, "Bridge"), (dee, bob, "Market"))
    # The rulebook has one roll for every zone, so the neutral one that should have fallen is handed over.
    await (
        await (await ann.do("gm correct")).tap("Move a holding", holding="Bridge", owner="Cat", reason="Neutral")
    ).confirmed()
    await ann.do("gm announce")
    assert await cogs.figures("vps") == {"Bob": 6, "Cat": 7, "Dee": 2}

    die = 4
    await turn((cat, bob, "Market"), (dee, bob, "Market"))
    assert "Dee fails to take Market, which another try has already won" in cogs.posts()[-1]
    await ann.do("gm announce")
    # Income comes as a round opens, so a fourth with no games pays for the third turn.
    await ann.do("gm announce")
    assert await cogs.figures("vps") == {"Bob": 7, "Cat": 13, "Dee": 3}
    assert "Cat wins the campaign" in "".join(cogs.posts())
