"""Frontline through the real cogs."""

import pytest

MAP = b"""name,neighbours,kind,owner
Hive,"Moor, Mill",base,Imperium
Mill,Moor,factory,Imperium
Moor,Camp,,
Camp,,base,Orks
"""
ROSTER = b"name,points,slot,moves\nWarboss,200,HQ,\nTrukk Boyz,400,Troops,vehicle\n"


@pytest.fixture(autouse=True)
def fours(monkeypatch):
    """Every d6 is a 4, so the skies are clear, and every smaller die is a 1."""
    monkeypatch.setattr("engine.dice.Dice.draw", lambda dice, name, sides: 4 if sides == 6 else 1)


async def correct(club, label, **values):
    assert "✅" in await (await club.ann.do("gm correct")).tap(label, **values, reason="On paper")


def maps_posted(club):
    return sum(len(message.attachments) for message in club.messages())


async def test_a_three_week_campaign_by_tapping_alone(club):
    ann, bob, cat, dee = club.players
    await club.ann.do("gm create", ruleset="frontline", name="Meridian")
    for player in club.players:
        await player.status().tap("Join", faction=player.actor.name)
    await ann.do("gm set", setting="weeks", value="3")
    await cat.tap("Take a ready army", kind="airborne", name="Hawks")
    await dee.tap("Type my roster", units="Boyz, 600, Troops\nLootas, 200, Heavy, foot, 2")
    assert "Red · Ann and Cat" in club.status()
    await ann.status().tap("Start")
    assert maps_posted(club) == 1
    assert "In reserve: 100 HQ, 500 Troops and 500 Heavy Support" in bob.inbox()[-1]

    assert "Fort Aquila → Cinder Road → Glass Plain" in await ann.tap("Move", to="Glass Plain")
    assert "Glass Plain" in await cat.choices()
    assert "Glass Plain" not in await bob.choices()
    await bob.tap("Move", to="Salt Marsh")
    await cat.tap("Move", to="Necropolis")
    await dee.tap("Reinforce", units="Nobz, 300, Troops")
    assert "Hawks: Fort Aquila → Vigil → Long Moor → Necropolis" in club.posts()[-1]
    await ann.status().tap("Announce", story="The guns are still.")
    assert maps_posted(club) == 2

    await ann.tap("Move", to="Salt Marsh")
    await bob.tap("Dig in")
    await cat.tap("Clear an LZ")
    await dee.tap("Hold")
    assert "Salt Marsh: Blue defends against Red" in club.posts()[-1]
    assert 'Works, held by Blue: 8" and 8" of tank traps' in ann.inbox()[-1]
    await ann.tap("Choose a bonus", bonus="Airstrike")
    await bob.tap("Choose a bonus", bonus="Preliminary Bombardment")
    assert "1 hit, on unit 2" in await bob.tap("Bombard", units=3, dice="1 6 2")
    await club.restart()
    await ann.tap("Report the result", winner="Red")
    await bob.tap("Agree: Red wins")
    await ann.tap("Losses")
    await bob.tap("Losses", destroyed=["Battle Tank", "Veterans"])
    await bob.tap("Retreat", to="Ice Road")
    await ann.status().tap("Announce", story="")
    assert "Red takes Salt Marsh" in club.posts()[-1]
    assert "Bob Army: Salt Marsh → Ice Road" in club.posts()[-1]

    assert "reinforce with Battle Tank (200)" in await bob.tap("Reinforce", replace=["Battle Tank"])
    await ann.tap("Move", to="Oracle")
    await cat.tap("Expand the LZ")
    await ann.do("gm resolve")
    await ann.do("gm announce")
    assert "Ann and Cat share the victory" in club.posts()[-1]
    assert await club.figures("strongpoints") == {"Ann": 5, "Bob": 3, "Cat": 5, "Dee": 3}
    assert await club.figures("territories") == {"Ann": 8, "Bob": 4, "Cat": 8, "Dee": 4}
    assert await club.figures("victories") == {"Ann": 1, "Bob": 0, "Cat": 0, "Dee": 0}


async def test_every_typed_command_on_an_imported_map(club):
    ann, bob = club.ann, club.bob
    await club.set_up("frontline", players=[ann, bob])
    assert "Imperium starts with 2" in await ann.do("gm import", kind="map", file=("map.csv", MAP))
    assert await bob.complete("frontline side", "side") == ["Imperium", "Orks"]
    await bob.do("frontline side", side="orks")
    assert "row 2" in (await bob.refusal("frontline muster", file=("r.csv", ROSTER.replace(b"200", b"lots")))).lower()
    assert "Waaagh: mechanized, 600" in await bob.do("frontline muster", file=("r.csv", ROSTER), name="Waaagh")
    await ann.do("frontline muster", kind="airborne", troops=1000)
    await ann.do("frontline armies add", kind="infantry", name="Guard")
    await ann.do("frontline armies add", kind="infantry", name="Spare")
    await ann.do("frontline armies drop", army="Spare")
    await ann.do("gm start")
    assert "fixed once the campaign starts" in await ann.refusal("gm import", kind="map", file=("map.csv", MAP))

    assert "Clear skies" in await club.eve.do("frontline weather")
    assert "500 Heavy Support · Mill" in await ann.do("frontline reserve")
    assert "not on one" in await club.eve.refusal("frontline reserve")
    assert "Trukk Boyz" in await bob.do("frontline army")
    assert "Trukk Boyz" not in await ann.do("frontline army", army="Waaagh")
    await ann.do("frontline landing-zone", army="Ann")
    await ann.do("frontline reinforce", army="Ann", heavy_support=300)
    assert await ann.complete("frontline move", "to", army="Guard") == ["Moor", "Mill"]
    assert await ann.complete("frontline move", "to", "ca") == ["Camp"]
    await ann.do("frontline dig-in", army="Guard")
    await ann.do("frontline hold", army="Guard")
    orders = await ann.do("frontline orders")
    assert ("reinforce with Heavy Support (300)" in orders, orders.message.ephemeral) == (True, True)
    assert (await orders.file()).startswith(b"\x89PNG")
    await bob.do("frontline move", to="Hive", via="Moor")

    await correct(club, "Set weeks cut off", army="Waaagh", weeks=4)
    assert "Imperium defends" in await club.eve.do("frontline briefing")
    await bob.do("frontline bonus", bonus="recon")
    await ann.do("frontline bonus", bonus="prelim")
    assert "4, 4: 0 hits" in await ann.do("frontline bombard", units=2)
    assert "Trukk Boyz · Immobilized" in await bob.do("frontline deployed")
    await ann.do("frontline result", winner="Imperium")
    await bob.do("frontline result", winner="draw")
    await bob.do("frontline defer")
    await ann.do("frontline result", winner="Imperium", settle=True)
    assert await bob.complete("frontline losses", "destroyed", "war") == ["Warboss"]
    assert "destroyed for good" in await bob.ask("frontline losses", destroyed="Warboss, Trukk")
    await bob.do("frontline losses", destroyed="Warboss, Trukk")
    await bob.do("frontline retreat", to="Moor")
    await ann.do("frontline losses", army="Ann", troops=250)
    await ann.do("gm announce")
    assert "Waaagh is wiped out at Hive" in club.posts()[-1]
    assert "airborne, 1050 points" in await ann.do("frontline army", army="Ann")

    await correct(club, "Adjust a reserve", side="Orks", slot="Troops", amount=200)
    await bob.do("frontline armies raise", units="Grots, 200, Troops", name="Last Mob")
    await ann.do("frontline hold", rest=True)
    assert "Bob raises Last Mob at Camp" in club.posts()[-1]


async def test_the_coordinators_desk_by_tapping(club):
    ann, bob = club.ann, club.bob
    await club.set_up("frontline", players=[ann, bob])
    await ann.do("gm start")
    await correct(club, "Move an army", place="Cinder Road", army="Bob Army")
    await club.eve.do("campaign join", faction="Eve")
    await ann.tap("Let Eve found")
    await ann.tap("Move", to="Cinder Road")
    await bob.tap("Hold")
    await ann.do("battle date", when="in 2 days")
    await bob.tap("Accept the date")
    await bob.do("battle forfeit")
    await ann.do("gm announce")
    assert "Red holds Cinder Road by forfeit" in club.posts()[-1]
    await ann.tap("Give Eve a side", side="Blue")
    assert "Eve Army will dig in at Wolf Keep" in await club.eve.tap("Dig in")
    await ann.do("gm undo", reason="Wrong side")
    assert "Eve" in club.status()
